import type { PackedFile } from './packed.ts';
import { Vocabulary } from './vocabulary.ts';

export interface Summaries {
  vocabulary: Vocabulary;
  files: Map<string, PackedFile>;
}

type Contents = [words: string[], files: [key: string, numbers: number, ids: number][]];

/** A line of JSON with the words and each file's lengths, and then the integers. Words that no file holds are left out. */
export function encode({ vocabulary, files }: Summaries): Buffer {
  const contents: Contents = [[], []];
  const renumbered = new Int32Array(vocabulary.words.length).fill(-1);
  function renumber(id: number): number {
    if (renumbered[id]! < 0) renumbered[id] = contents[0].push(vocabulary.words[id]!) - 1;
    return renumbered[id]!;
  }
  const arrays = [...files].flatMap(([key, { numbers, ids }]) => {
    contents[1].push([key, numbers.length, ids.length]);
    return [numbers, ids.map(renumber)];
  });
  return Buffer.concat([
    Buffer.from(`${JSON.stringify(contents)}\n`),
    ...arrays.map(({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength)),
  ]);
}

export function decode(bytes: Buffer): Summaries {
  const lineEnd = bytes.indexOf('\n');
  const [words, lengths]: Contents = JSON.parse(bytes.toString('utf8', 0, lineEnd));
  // Copied, since integers must start at a multiple of four.
  const integers = new Int32Array(new Uint8Array(bytes.subarray(lineEnd + 1)).buffer);
  const files = new Map<string, PackedFile>();
  let at = 0;
  for (const { 0: key, 1: numbers, 2: ids } of lengths) {
    const middle = at + numbers;
    files.set(key, { numbers: integers.subarray(at, middle), ids: integers.subarray(middle, middle + ids) });
    at = middle + ids;
  }
  return { vocabulary: new Vocabulary(words), files };
}
