import type { Place } from '../../changes/types.ts';
import { highest } from '../../totals.ts';
import type { LineRisk } from './reasons.ts';

export function riskiestPlace(lines: readonly Place[], risk: LineRisk): Place | null {
  const found = highest(lines, risk);
  return found ? { path: found.path, line: found.line } : null;
}
