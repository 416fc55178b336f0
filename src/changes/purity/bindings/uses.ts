import { bodyOf } from '../../../java/body.ts';
import { visibilityOf } from '../../../java/elements.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';

/** Every place that may name the member, but for its declaration; null where they cannot all be found. */
export function usesOfMember(program: Program, member: Element): { element: Element; places: number[] }[] | null {
  const { name, file } = member;
  const files = visibilityOf(member) === 'private' ? [file] : program.sources.mentioning(name);
  if (!files) return null;
  return [...new Set([file, ...files])]
    .flatMap(({ elements }) => elements.filter((each) => each.kind !== 'class' && each.tokens.includes(name)))
    .map((element) => {
      const isUse = (at: number): boolean =>
        at !== (element.variable ?? element.header).token && !bodyOf(element).localAt[at];
      return { element, places: element.tokens.flatMap((token, at) => (token === name && isUse(at) ? at : [])) };
    })
    .filter(({ places }) => places.length > 0);
}
