import { posix } from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { byDensity } from '../ranking/effort.ts';
import type { RankedElement, TestPlan } from '../types.ts';

/** A longer checklist does not get done. */
const MAX_ITEMS = 20;
/** Methods with less than this share of the likeliest one's risk only lengthen it. */
const MIN_RELATIVE_RISK = 0.15;
const MAX_TESTS = 2;
/** The names that build tools run. Benchmarks and helpers lie among the tests too. */
const TEST_AFFIX = /^Test(?=[A-Z])|(Tests?|TestCase|IT|Spec)$/;

/** The changed methods that find most bugs within `budget`, a share of all methods' lines. Likeliest first. */
export function choosePlan(
  methods: RankedElement[],
  budget: number,
): Omit<TestPlan, 'items'> & { methods: RankedElement[] } {
  const sum = (some: RankedElement[], field: 'size' | 'probability'): number =>
    some.reduce((total, each) => total + each[field], 0);
  const changed = methods.filter((method) => method.changed);

  function fill(order: RankedElement[]): RankedElement[] {
    let room = budget * sum(methods, 'size');
    const taken: RankedElement[] = [];
    for (const method of order) {
      if (method.size > room) continue;
      room -= method.size;
      taken.push(method);
    }
    taken.sort((a, b) => b.probability - a.probability);
    return taken
      .slice(0, MAX_ITEMS)
      .filter(({ probability }) => probability >= MIN_RELATIVE_RISK * taken[0]!.probability);
  }

  // Either limit may bind: the lines favour dense methods, and the length of the list likely ones.
  const [dense, likely] = [fill(byDensity(changed)), fill(changed)];
  const best = sum(dense, 'probability') > sum(likely, 'probability') ? dense : likely;
  const chosen = best.length > 0 ? best : changed.slice(0, 1);
  const bugs = sum(chosen, 'probability');
  return {
    methods: chosen,
    codeShare: sum(chosen, 'size') / sum(methods, 'size') || 0,
    bugShare: bugs / sum(methods, 'probability') || 0,
    changedBugShare: bugs / sum(changed, 'probability') || 0,
  };
}

/** For each method, the tests that call it or are named after its class, best first. */
export async function testsMentioning(
  repository: Repository,
  tests: { path: string; blob: string }[],
  methods: RankedElement[],
): Promise<string[][]> {
  const wanted = methods.map(({ name, path }) => {
    const method = name.split('(', 1)[0]!.split('.').at(-1)!;
    return { owner: posix.parse(path).name, method, found: [] as { test: string; score: number }[] };
  });
  const runnable = tests
    .map(({ path, blob }) => ({ test: posix.parse(path).name, blob }))
    .filter(({ test }) => TEST_AFFIX.test(test));
  const sources = await Promise.all(runnable.map(({ blob }) => repository.readBlob(blob)));
  for (const [place, { test }] of runnable.entries()) {
    const text = sources[place]?.toString() ?? '';
    for (const { owner, method, found } of wanted) {
      const named = test.replace(TEST_AFFIX, '') === owner;
      const calls = hasWord(text, owner) && hasWord(text, `${method}(`);
      if (named || calls)
        found.push({ test, score: 2 * Number(calls) + Number(named) + Number(test.includes(owner)) / 2 });
    }
  }
  return wanted.map(({ found }) =>
    [...new Set(found.sort((a, b) => b.score - a.score).map(({ test }) => test))].slice(0, MAX_TESTS),
  );
}

function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const after = word.endsWith('(') ? '' : text.charAt(at + word.length);
    if (!/[\w$]/.test(text.charAt(at - 1) + after)) return true;
  }
  return false;
}
