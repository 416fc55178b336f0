import { ruleOf } from '../checks/catalogue.ts';
import type { Annotation, Assessment, Warning } from './types.ts';

/** The one annotation that comes from a reason, and not from a warning. */
export const RISKY_LINES = {
  id: 'risky-lines',
  title: 'Review closely',
  help: 'A later fix is most likely to be traced to these lines. Review and test them first.',
};

/** Warnings first; then, for a high risk only, the places that its reasons point at. One to a line. */
export function annotationsOf({ level, reasons }: Pick<Assessment, 'level' | 'reasons'>, warnings: Warning[]) {
  const raised = level === 'medium' || level === 'high';
  const all: Annotation[] = warnings.flatMap(({ line, ...warning }) =>
    line !== null && (raised || ruleOf(warning.kind).annotatesLowRisk)
      ? [{ ...warning, line, title: ruleOf(warning.kind).title }]
      : [],
  );
  for (const { kind, place, message, nextStep } of level === 'high' ? reasons : []) {
    if (!place) continue;
    all.push({
      id: `${kind}:${place.path}`,
      kind: 'risky-lines',
      title: RISKY_LINES.title,
      ...place,
      message,
      nextStep,
    });
  }
  return all.filter((each, at) => all.findIndex(({ path, line }) => path === each.path && line === each.line) === at);
}
