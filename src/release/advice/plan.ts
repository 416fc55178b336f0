import { byDensity } from '../ranking/effort.ts';
import type { RankedElement, TestPlan } from '../types.ts';

/** A longer checklist does not get done. */
const MAX_ITEMS = 20;

/** The changed methods that find most bugs within `budget`, a share of all methods' lines. Likeliest first. */
export function choosePlan(
  methods: RankedElement[],
  budget: number,
  most = MAX_ITEMS,
): Omit<TestPlan, 'items' | 'command'> & { methods: RankedElement[] } {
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
    return taken.sort((a, b) => b.probability - a.probability).slice(0, most);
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
