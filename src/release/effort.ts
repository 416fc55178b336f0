import type { Ranked } from './types.ts';

/** The order in which testing finds most per line. */
export function byDensity<T extends Pick<Ranked, 'probability' | 'size'>>(entries: readonly T[]): T[] {
  const density = ({ probability, size }: T): number => probability / Math.max(1, size);
  return entries.toSorted((a, b) => density(b) - density(a));
}
