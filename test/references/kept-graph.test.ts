import { describe, expect, test } from 'vitest';
import { selectTests } from '../../src/changes/affected-tests.ts';
import { Analyser } from '../../src/changes/analyser.ts';
import { treesOf } from '../changes/support.ts';
import { project, select } from './select.ts';

const calling = (name, code) => `class ${name} { @Test void works() { ${code}; } }`;
/** Enough files for the summaries to be worth storing. */
const FILLERS = Array.from({ length: 25 }, (_, at) => `class Filler${at} { String größe = "a/b${at}"; }`);

/** Each bit of `state` changes one file in a way that alters what other files mean. */
function treeAt(state: number, value: number) {
  const on = (bit) => (state >> bit) & 1;
  const files = project(
    [
      `public class Pool ${on(0) ? 'implements Source' : ''} { public int borrow() { return ${value}; } }`,
      'interface Source { int borrow(); }',
      `class Factory { ${on(1) ? 'Pool' : 'Other'} make() { return null; } }`,
      `class Other ${on(2) ? 'extends Pool' : ''} { ${on(3) ? 'public int borrow() { return 0; }' : ''} }`,
      ...(on(4) ? ['class Added { int run(Source source) { return source.borrow(); } }'] : []),
      ...FILLERS,
    ],
    [
      calling('FactoryTest', 'new Factory().make().borrow()'),
      calling('AddedTest', 'new Added().run(null)'),
      `abstract class Base { ${on(5) ? '@Test' : ''} void shared() { new Pool().borrow(); } }`,
      'class HeirTest extends Base { @Test void own() {} }',
    ],
  );
  // The same blob at a second path.
  return on(6)
    ? { ...files, 'other/src/test/java/app/HeirTest.java': files['src/test/java/app/HeirTest.java'] }
    : files;
}

/** One analyser for any sequence of changes. */
function analyserOfMany() {
  const [trees, blobs] = [new Map(), new Map()];
  const analyser = new Analyser({
    readBlob: async (id) => blobs.get(id) ?? null,
    changedFiles: async (from, to) => treesOf(trees.get(from) ?? {}, trees.get(to)).diff.files,
  });
  return (state: number, options = {}) => {
    const [before, after] = [1, 2].map((value) => `${state} ${value}`);
    trees.set(before, treeAt(state, 1)).set(after, treeAt(state, 2));
    const change = treesOf(trees.get(before), trees.get(after));
    for (const [id, blob] of change.blobs) blobs.set(id, blob);
    return analyser.withModel({ ...change.diff, before, after }, (model) => selectTests(model, options));
  };
}

describe('a selection depends on its two trees alone', () => {
  const states = Array.from({ length: 24 }, (_, at) => (at * 53 + 7) % 128);

  test.each([false, true])('whatever was asked before (nearest: %s)', async (nearest) => {
    const kept = analyserOfMany();
    const answers = new Set();
    for (const state of states) {
      const fresh = await analyserOfMany()(state, { nearest });
      expect(await kept(state, { nearest })).toEqual(fresh);
      answers.add(JSON.stringify(fresh));
    }
    expect(answers.size).toBeGreaterThan(5);
  });

  test('whichever tree the stored summaries came from', async () => {
    let bytes = null;
    let writes = 0;
    const store = {
      read: () => bytes,
      write(written) {
        bytes = written;
        writes++;
      },
    };
    for (const state of states.slice(0, 8))
      expect(await analyserOfMany()(state, { store })).toEqual(await analyserOfMany()(state));
    expect(writes).toBe(1);
  });

  test('and summaries of another version are made again', async () => {
    const store = { read: () => Buffer.from('2\n[[],[]]'), write() {} };
    expect(await analyserOfMany()(127, { store })).toEqual(await analyserOfMany()(127));
  });
});

describe('following only the nearest uses', () => {
  const LENGTH = 200;
  const chain = Array.from({ length: LENGTH }, (_, at) => `int step${at + 1}() { return step${at}(); }`).join('\n');
  const files = project(
    [`class Chain {\nint step0() { return 700; }\n${chain}\nint unused() { return 700; }\n}`],
    [calling('NearTest', 'new Chain().step2()'), calling('FarTest', `new Chain().step${LENGTH}()`)],
  );

  test('leaves out the far tests', async () => {
    expect((await select(files, '700', '701')).names).toEqual(['NearTest', 'FarTest']);
    expect((await select(files, '700', '701', { nearest: true })).names).toEqual(['NearTest']);
  });

  test('does not call a method unreached that only a far test reaches', async () => {
    const { 'src/test/java/app/NearTest.java': _, ...far } = files;
    const { unreached } = await select(far, '700', '701', { nearest: true });
    expect(unreached.map(({ name }) => name)).toEqual(['Chain.unused()']);
  });
});
