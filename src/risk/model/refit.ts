import type { History } from '../../history/types.ts';
import { remembered } from '../memory.ts';

const FIRST_REFIT = 100;
const GROWTH = 1.25;
const LONGEST_GAP = 1000;

/** The last first-parent depth, up to the given one, at which the model is refitted; null before the first. */
export function refitDepth(depth: number): number | null {
  let last: number | null = null;
  for (let next = FIRST_REFIT; next <= depth; next = Math.min(Math.round(next * GROWTH), next + LONGEST_GAP))
    last = next;
  return last;
}

/** The commit at which the model for changes on top of `base` was fitted. Nothing later can move it. */
export function refitPoint(history: History, base: string | null): string | null {
  const depth = base === null ? null : refitDepth(history.commit(base).depth);
  if (base === null || depth === null) return null;
  const known = remembered(history, 'refit-points', () => new Map<string, string>());
  let at = history.commit(base);
  while (at.depth > depth && !known.has(at.id)) at = history.commit(at.parents[0]!);
  const point = known.get(at.id) ?? at.id;
  known.set(base, point);
  return point;
}
