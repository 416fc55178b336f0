import { sumOf } from '../../totals.ts';
import type { RankedMethod, TestPlan } from '../types.ts';

/** A longer checklist does not get done. */
const MAX_ITEMS = 20;

type Candidate = Pick<RankedMethod, 'changed' | 'size' | 'probability' | 'regression'>;

/** The changed methods that this release most likely broke, within `budget`, a share of all methods' lines. */
export function choosePlan<Method extends Candidate>(
  methods: Method[],
  budget: number,
  most = MAX_ITEMS,
): Omit<TestPlan, 'items' | 'command'> & { methods: Method[] } {
  const sum = (some: Method[], field: Exclude<keyof Candidate, 'changed'>): number =>
    sumOf(some, (each) => each[field]);
  const changed = methods.filter((method) => method.changed).sort((a, b) => b.regression - a.regression);

  function fill(order: Method[]): Method[] {
    let room = budget * sum(methods, 'size');
    const taken: Method[] = [];
    for (const method of order) {
      if (method.size > room) continue;
      room -= method.size;
      taken.push(method);
    }
    return taken.sort((a, b) => b.regression - a.regression).slice(0, most);
  }

  // Either limit may bind: the lines favour dense methods, and the length of the list likely ones.
  const dense = fill(changed.toSorted((a, b) => b.regression / b.size - a.regression / a.size));
  const likely = fill(changed);
  const best = sum(dense, 'regression') > sum(likely, 'regression') ? dense : likely;
  const chosen = best.length > 0 ? best : changed.slice(0, 1);
  return {
    methods: chosen,
    codeShare: sum(chosen, 'size') / sum(methods, 'size') || 0,
    bugShare: sum(chosen, 'probability') / sum(methods, 'probability') || 0,
    changedBugShare: sum(chosen, 'regression') / sum(changed, 'regression') || 0,
  };
}
