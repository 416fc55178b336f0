import { densities } from '../../learning/effort.ts';
import type { Ranked } from '../types.ts';

/** The order in which testing finds most per line. */
export function byDensity<T extends Pick<Ranked, 'probability' | 'size'>>(entries: readonly T[]): T[] {
  const density = densities(
    entries.map(({ probability }) => probability),
    entries.map(({ size }) => size),
  );
  return [...entries.keys()].sort((a, b) => density[b]! - density[a]!).map((row) => entries[row]!);
}
