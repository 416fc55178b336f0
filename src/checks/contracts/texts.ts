// Where a name can stand without the compiler's knowledge. Look-ups may throw `Pending`.
import { fileKind } from '../../builds/file-kinds.ts';
import type { ChangeModel } from '../../changes/model.ts';
import { resourceKind } from '../../conventions/resources.ts';
import { lineOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { type Mention, stringsOf, type Text } from '../../references/mentions/occurrences.ts';

/** The new version's resources that hold the word, and the strings of its Java files that do. */
export function textsWith({ surroundings, after }: ChangeModel, word: string): Text[] {
  const resources = surroundings
    .resources(word)
    .filter(({ path }) => !['style', 'tooling'].includes(resourceKind(path)));
  return [...resources, ...(after.sources.mentioning(word) ?? []).flatMap(stringsOf)];
}

/** All that the files of production code with this word declare. */
export function declarationsNear({ sources }: Program, word: string): Element[] {
  return (sources.mentioning(word) ?? []).flatMap(({ path, elements }) => (fileKind(path) === 'test' ? [] : elements));
}

export function mentionAt(element: Element, token: number, spelling: string): Mention {
  return { path: element.file.path, line: lineOf(element, token), spelling };
}
