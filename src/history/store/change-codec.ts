import { CATEGORIES } from '../../changes/categories.ts';
import type { Change, ChangedLine, ElementChange, ElementVersion, FileChange } from '../../changes/types.ts';
import type { Hunk } from '../../git/types.ts';

type PackedVersion = [
  path: number,
  key: string,
  start: number,
  end: number,
  complexity: number,
  ElementVersion['visibility'],
];
type PackedElement = [
  ElementChange['kind'],
  before: PackedVersion | null,
  after: PackedVersion | null,
  ElementChange['aspects'],
  behaviour: number,
  sources: PackedVersion[],
];
type PackedFile = Omit<FileChange, 'added' | 'deleted' | 'hunks'> & {
  hunks: number[] | null;
  added: number[];
  deleted: number[];
};
type PackedChange = Omit<Change, 'files' | 'elements'> & {
  files: PackedFile[];
  elements: PackedElement[];
  paths: string[];
};
export type PackedFiles = Pick<PackedChange, 'files' | 'paths'>;
type Numbering = (path: string) => number;

const CATEGORY_CODES = new Map(CATEGORIES.map((category, code) => [category, code]));

/** Lines and elements are most of a change, so they become lists without names. */
export function packChange(change: Change): string {
  const numbers = new Map<string, number>();
  function number(path: string): number {
    if (!numbers.has(path)) numbers.set(path, numbers.size);
    return numbers.get(path)!;
  }
  function pack({ path, key, startLine, endLine, complexity, visibility }: ElementVersion): PackedVersion {
    return [number(path), key, startLine, endLine, complexity, visibility];
  }
  const files = change.files.map(
    ({ before, after, hunks, kind, added, deleted, linesBefore, linesAfter }): PackedFile => ({
      before,
      after,
      hunks: hunks && packHunks(hunks),
      kind,
      added: packLines(added, number),
      deleted: packLines(deleted, number),
      linesBefore,
      linesAfter,
    }),
  );
  const elements = change.elements.map(
    ({ kind, before, after, aspects, behaviour, sources }): PackedElement => [
      kind,
      before && pack(before),
      after && pack(after),
      aspects,
      Number(behaviour),
      sources.map(pack),
    ],
  );
  return JSON.stringify({ ...change, files, elements, paths: [...numbers.keys()] } satisfies PackedChange);
}

export function unpackChange(text: string): Change {
  const { files, elements, paths, ...plain }: PackedChange = JSON.parse(text);
  function unpack({
    0: path,
    1: key,
    2: startLine,
    3: endLine,
    4: complexity,
    5: visibility,
  }: PackedVersion): ElementVersion {
    return { path: paths[path]!, key, startLine, endLine, complexity, visibility };
  }
  return {
    ...plain,
    files: files.map((file) => unpackFile(file, paths)),
    elements: elements.map(({ 0: kind, 1: before, 2: after, 3: aspects, 4: behaviour, 5: sources }) => ({
      kind,
      before: before && unpack(before),
      after: after && unpack(after),
      aspects,
      behaviour: behaviour === 1,
      sources: sources.map(unpack),
    })),
  };
}

/** Only the files of a change, each still to be unpacked by `unpackFile`. */
export function packedFiles(text: string): PackedFiles {
  const { files, paths }: PackedChange = JSON.parse(text);
  return { files, paths };
}

export function unpackFile(file: PackedFile, paths: string[]): FileChange {
  const { before, after, hunks, kind, added, deleted, linesBefore, linesAfter } = file;
  return {
    before,
    after,
    hunks: hunks && unpackHunks(hunks),
    kind,
    added: unpackLines(added, paths),
    deleted: unpackLines(deleted, paths),
    linesBefore,
    linesAfter,
  };
}

function packHunks(hunks: readonly Hunk[]): number[] {
  const numbers: number[] = [];
  for (const { oldStart, oldCount, newStart, newCount } of hunks) numbers.push(oldStart, oldCount, newStart, newCount);
  return numbers;
}

function unpackHunks(numbers: number[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (let at = 0; at < numbers.length; )
    hunks.push({
      oldStart: numbers[at++]!,
      oldCount: numbers[at++]!,
      newStart: numbers[at++]!,
      newCount: numbers[at++]!,
    });
  return hunks;
}

/** A line starts with its distance from the last. In its place, -N stands for the next N lines of the same comment. */
function packLines(lines: ChangedLine[], number: Numbering): number[] {
  const numbers: number[] = [];
  for (let at = 0; at < lines.length; ) {
    const { line, category, counterpart, traits, element, tokens, depth } = lines[at]!;
    numbers.push(line - (at > 0 ? lines[at - 1]!.line : 0), CATEGORY_CODES.get(category)!, element, tokens);
    if (tokens > 0) numbers.push(traits, depth, counterpart ? number(counterpart.path) + 1 : 0);
    if (counterpart) numbers.push(counterpart.line - line);
    const next = ++at;
    while (at < lines.length && continuesComment(lines[at - 1]!, lines[at]!)) at++;
    if (at > next) numbers.push(next - at);
  }
  return numbers;
}

function continuesComment(last: ChangedLine, { line, category, element, tokens }: ChangedLine): boolean {
  return tokens + last.tokens === 0 && line === last.line + 1 && category === last.category && element === last.element;
}

function unpackLines(numbers: number[], paths: string[]): ChangedLine[] {
  const lines: ChangedLine[] = [];
  let line = 0;
  for (let at = 0; at < numbers.length; ) {
    line += numbers[at++]!;
    const category = CATEGORIES[numbers[at++]!]!;
    const element = numbers[at++]!;
    const tokens = numbers[at++]!;
    const traits = tokens && numbers[at++]!;
    const depth = tokens && numbers[at++]!;
    const path = tokens && numbers[at++]!;
    const counterpart = path ? { path: paths[path - 1]!, line: line + numbers[at++]! } : null;
    const last = at < numbers.length && numbers[at]! < 0 ? line - numbers[at++]! : line;
    for (; line <= last; line++) lines.push({ line, category, counterpart, traits, tokens, depth, element });
    line = last;
  }
  return lines;
}
