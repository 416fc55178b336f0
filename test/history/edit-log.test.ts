import { expect, test } from 'vitest';
import { EditLog } from '../../src/history/evidence/edit-log.ts';

const LARGE_ID = 2 ** 51 + 5;

/** Commit `n` edits file 5 and, if `n` is even, a file and a method whose id falls into the same bucket. */
function historyOf(ids: string[], stored = new Map()) {
  const history = {
    reads: 0,
    commits: ids.map((id) => ({ id })),
    derived: { read: (name) => stored.get(name) ?? null, write: (name, bytes) => stored.set(name, bytes) },
    touches(commit) {
      history.reads++;
      const lines = { reviewAdded: Number(commit), reviewDeleted: 1 };
      const other = Number(commit) % 2 === 0 ? [{ id: LARGE_ID, ...lines }] : [];
      const method = { kind: 'method', file: { kind: 'production' }, behaviour: true };
      return { files: [{ id: 5, ...lines }, ...other], elements: other.map((each) => ({ ...each, ...method })) };
    },
  };
  return history;
}

function read(ids: string[], stored = new Map()) {
  const history = historyOf(ids, stored);
  const log = new EditLog(history);
  log.catchUp();
  return {
    reads: history.reads,
    edits: [log.ofFile(5), log.ofFile(LARGE_ID), log.ofMethod(LARGE_ID), log.ofMethod(5)],
  };
}

const numbered = (count) => Array.from({ length: count }, (_, at) => `${at}`);

test('another process reads only the commits that were indexed since', () => {
  const stored = new Map();
  const { edits } = read(numbered(3000), stored);
  expect(edits.map(({ length }) => length)).toEqual([3000, 1500, 1500, 0]);
  expect(edits[2].at(-1)).toEqual({ number: 2998, lines: 2999 });
  expect(read(numbered(3010), stored)).toEqual({ ...read(numbered(3010)), reads: 10 });
});

test.each([
  ['fewer commits', numbered(250)],
  ['commits in another order', ['1', '0', ...numbered(300).slice(2)]],
])('a log is not used for an index of %s', (_, ids) => {
  const stored = new Map();
  read(numbered(300), stored);
  expect(read(ids, stored)).toEqual(read(ids));
});
