import { hash } from 'node:crypto';
import { fileKind } from '../../builds/file-kinds.ts';
import { cached } from '../../collections.ts';
import { isLfsPointer } from '../../git/lfs.ts';
import type { Repository } from '../../git/repository.ts';
import { entryOf, type OutlineEntry } from '../../java/outline.ts';
import { type Element, LARGEST_SOURCE_BYTES, readSourceFile } from '../../java/source-file.ts';
import { readable } from '../../java/tokens.ts';
import { classNamesIn } from '../../references/names.ts';

/** How many different things some code does. Of two methods of one length, the more repetitive has fewer bugs. */
export interface Variety {
  /** Distinct names and keywords. */
  words: number;
  /** Those of them that stand before a parenthesis. */
  calls: number;
}

/** A tuple, because a release has tens of thousands and they are stored. */
export type Entry = [
  kind: OutlineEntry['kind'],
  key: string,
  name: string,
  visibility: OutlineEntry['visibility'],
  startLine: number,
  endLine: number,
  size: number,
  complexity: number,
  words: number,
  calls: number,
  digest: number,
  overrides: boolean,
];

export interface FileOutline extends Variety {
  /** Of its imports and its members' digests. */
  digest: number;
  generated: boolean;
  /** Git holds only a pointer to it. */
  inLfs: boolean;
  packageName: string;
  imports: number;
  /** Its capitalised words, among which are the classes that it uses. */
  types: string[];
  /** In source order, each class before its members. */
  entries: Entry[];
}

type Vocabulary = Record<keyof Variety, Set<string>>;
type Content = Vocabulary & { digest: number };

const NO_SOURCE = Buffer.alloc(0);

/** Gives a Java blob's outline, or null when the clone lacks it. */
export type Outlines = (blob: string) => Promise<FileOutline | null>;

/** Reads each blob once: neighbouring releases share most of their files. */
export function openOutlines(repository: Repository): Outlines {
  return cached((blob: string) => repository.readBlob(blob).then(outlineFile));
}

function outlineFile(source: Buffer | null): FileOutline | null {
  if (!source) return null;
  const generated = fileKind('Any.java', source) === 'generated';
  const file = readSourceFile('', generated || source.length > LARGEST_SOURCE_BYTES ? NO_SOURCE : source);
  const entries: Entry[] = [];

  /** Adds the entries of some members, and gives their words together with those of `tokens`. */
  function visit(tokens: readonly string[], members: Element[]): Content {
    const all = vocabularyOf(tokens);
    let text = tokens.join(' ');
    for (const member of members) {
      const { kind, key, name, visibility, startLine, endLine, size, complexity } = entryOf(member);
      const overrides = member.header.annotations.some((annotation) => annotation.name === 'Override');
      const place = entries.length++;
      const { words, calls, digest } = visit(member.tokens, member.members);
      entries[place] = [
        kind,
        key,
        name,
        visibility,
        startLine,
        endLine,
        size,
        complexity,
        words.size,
        calls.size,
        digest,
        overrides,
      ];
      text += ` ${digest}`;
      for (const word of words) all.words.add(word);
      for (const call of calls) all.calls.add(call);
    }
    return { ...all, digest: digestOf(text) };
  }

  const { words, calls, digest } = visit([], file.members);
  return {
    generated,
    inLfs: isLfsPointer(source),
    packageName: readable(file.packageName),
    digest: digestOf(`${file.imports.map(({ name }) => name)} ${digest}`),
    imports: file.imports.length,
    words: words.size,
    calls: calls.size,
    types: classNamesIn(file),
    entries,
  };
}

function digestOf(text: string): number {
  return Number.parseInt(hash('sha1', text).slice(0, 12), 16);
}

function vocabularyOf(tokens: readonly string[]): Vocabulary {
  const [words, calls] = [new Set<string>(), new Set<string>()];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    const letter = token.charCodeAt(0) | 32;
    if (letter < 97 || letter > 122) continue;
    words.add(token);
    if (tokens[at + 1] === '(') calls.add(token);
  }
  return { words, calls };
}
