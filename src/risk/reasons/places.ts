import type { Place } from '../../changes/types.ts';
import { highest } from '../tally.ts';

export function riskiestPlace(lines: readonly Place[], risk: (line: Place) => number): Place | null {
  const found = highest(lines, risk);
  return found ? { path: found.path, line: found.line } : null;
}
