import { ruleOf } from '../checks/catalogue.ts';
import type { Annotation, Level, Warning } from './types.ts';

/** Only warnings are annotated, one to a line. */
export function annotationsOf(level: Level, warnings: Warning[]): Annotation[] {
  const raised = level === 'medium' || level === 'high';
  const byPlace = new Map<string, Annotation>();
  for (const { line, ...warning } of warnings) {
    const { title, annotatesLowRisk } = ruleOf(warning.kind);
    const place = `${line} ${warning.path}`;
    if (line !== null && (raised || annotatesLowRisk) && !byPlace.has(place))
      byPlace.set(place, { ...warning, line, title });
  }
  return [...byPlace.values()];
}
