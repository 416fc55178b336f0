import type { Annotation, Assessment, Warning, WarningKind } from './types.ts';

const TITLES: Record<WarningKind, string> = {
  'hidden-edit': 'Edit inside a refactoring',
  'api-break': 'Released API changed',
  'undone-fix': 'Undoes a fix',
  'missing-co-change': 'A usual companion is unchanged',
};

const AT_ANY_LEVEL: readonly WarningKind[] = ['hidden-edit', 'api-break'];

/** Warnings first; then, for a high risk only, the places that its reasons point at. One to a line. */
export function annotationsOf({ level, reasons }: Pick<Assessment, 'level' | 'reasons'>, warnings: Warning[]) {
  const raised = level === 'medium' || level === 'high';
  const all: Annotation[] = warnings.flatMap(({ line, ...warning }) =>
    line !== null && (raised || AT_ANY_LEVEL.includes(warning.kind))
      ? [{ ...warning, line, title: TITLES[warning.kind] }]
      : [],
  );
  for (const { kind, place, message, nextStep } of level === 'high' ? reasons : []) {
    if (!place) continue;
    all.push({
      id: `${kind}:${place.path}`,
      kind: 'risky-lines',
      title: 'Review closely',
      ...place,
      message,
      nextStep,
    });
  }
  return all.filter((each, at) => all.findIndex(({ path, line }) => path === each.path && line === each.line) === at);
}
