import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { settle } from '../../src/java/pending.ts';
import { FilterCache } from '../../src/references/filter-cache.ts';
import { wordFilter } from '../../src/references/word-filter.ts';
import { WordIndex } from '../../src/references/word-index.ts';

function keptFile(bytes = null) {
  const file = {
    writes: 0,
    read: () => bytes,
    write(written) {
      // A buffer need not start its memory.
      bytes = Buffer.concat([Buffer.of(0), written]).subarray(1);
      file.writes++;
    },
  };
  return file;
}

/** Searches a tree of the files numbered from `first`, and counts the blobs that were read. */
async function search(filters, word: string, first = 0) {
  let reads = 0;
  async function readBlob(blob) {
    reads++;
    return Buffer.from(`class Named${blob} {}`);
  }
  const index = new WordIndex({ readBlob }, filters);
  for (let at = first; at < first + 400; at++) index.add({ path: `${at}.java`, blob: `${at}` });
  return { found: (await settle(() => index.search(word))).map(({ path }) => path), reads };
}

test('another process reads only the files that are new to it, and finds the same', async () => {
  const file = keptFile();
  expect(await search(new FilterCache(file), 'Named7')).toEqual({ found: ['7.java'], reads: 400 });
  expect(await search(new FilterCache(file), 'Named7', 5)).toEqual({ found: ['7.java'], reads: 5 });
  expect(await search(new FilterCache(file), 'Named2', 5)).toEqual({ found: [], reads: 5 });
  expect(file.writes).toBe(1);
});

test('a new process brings the file up to date sooner than one that lives on', async () => {
  const file = keptFile();
  const filters = new FilterCache(file);
  await search(filters, 'Named7');
  expect([(await search(filters, 'Named7', 30)).reads, file.writes]).toEqual([30, 1]);
  await search(new FilterCache(file), 'Named7', 30);
  expect((await search(new FilterCache(file), 'Named7', 30)).reads).toBe(0);
});

test('filters of another version are made again', async () => {
  expect((await search(new FilterCache(keptFile(Buffer.from('0\n[["7",0,1]]\n\0'))), 'Named7')).found).toEqual([
    '7.java',
  ]);
});

// A stored filter that lacks what a search now looks for would hide uses, and so prove what is not safe.
test('the same bytes give the same stored filter, or else the header must be raised', () => {
  const file = keptFile();
  const filters = new FilterCache(file);
  const words = wordFilter(Buffer.from('class Größe<T> extends a.Base implements One, Two { int x$1 = "b-c"; }'), true);
  for (let at = 0; at < 30; at++) filters.add(`${at}`, words);
  filters.keep(new Map([['A.java', { blob: '0', words }]]));
  expect([file.read().toString('latin1', 0, 2), hash('sha1', file.read())]).toMatchInlineSnapshot(`
    [
      "2
    ",
      "f2557126fc84aef23c0d000f2d3fc7ec28518838",
    ]
  `);
});
