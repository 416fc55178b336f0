import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { CATEGORIES } from '../../changes/categories.ts';
import type { Change, ChangedLine, FileChange } from '../../changes/types.ts';

type PackedFile = Omit<FileChange, 'added' | 'deleted'> & { added: number[]; deleted: number[] };
type PackedChange = Omit<Change, 'files'> & { files: PackedFile[]; paths: string[] };

const CATEGORY_CODES = new Map(CATEGORIES.map((category, code) => [category, code]));

/** Lines are most of a change, so they become flat lists of small numbers. */
export function packChange(change: Change): Uint8Array {
  const paths = new Map<string, number>();
  const files = change.files.map((file) => ({
    ...file,
    added: packLines(file.added, paths),
    deleted: packLines(file.deleted, paths),
  }));
  const packed: PackedChange = { ...change, files, paths: [...paths.keys()] };
  // The copy leaves behind the rest of zlib's buffer, which would otherwise travel between threads.
  return new Uint8Array(deflateRawSync(JSON.stringify(packed), { level: 1, memLevel: 5, chunkSize: 2048 }));
}

export function unpackChange(bytes: Uint8Array): Change {
  const { paths, ...packed }: PackedChange = JSON.parse(inflateRawSync(bytes).toString());
  const files = packed.files.map((file) => ({
    ...file,
    added: unpackLines(file.added, paths),
    deleted: unpackLines(file.deleted, paths),
  }));
  return { ...packed, files };
}

function packLines(lines: ChangedLine[], paths: Map<string, number>): number[] {
  const numbers: number[] = [];
  let previous = 0;
  for (const { line, category, counterpart, traits, element, tokens, depth } of lines) {
    numbers.push(line - previous, CATEGORY_CODES.get(category)!, traits, element, tokens, depth);
    previous = line;
    if (!counterpart) numbers.push(0);
    else {
      if (!paths.has(counterpart.path)) paths.set(counterpart.path, paths.size);
      numbers.push(paths.get(counterpart.path)! + 1, counterpart.line - line);
    }
  }
  return numbers;
}

function unpackLines(numbers: number[], paths: string[]): ChangedLine[] {
  const lines: ChangedLine[] = [];
  let line = 0;
  for (let at = 0; at < numbers.length; ) {
    line += numbers[at++]!;
    const category = CATEGORIES[numbers[at++]!]!;
    const traits = numbers[at++]!;
    const element = numbers[at++]!;
    const tokens = numbers[at++]!;
    const depth = numbers[at++]!;
    const path = numbers[at++]!;
    const counterpart = path ? { path: paths[path - 1]!, line: line + numbers[at++]! } : null;
    lines.push({ line, category, counterpart, traits, element, tokens, depth });
  }
  return lines;
}
