/** What can stand in a release's way, the weightiest first. Apart from the schema, so that the CLI starts without zod. */
export const FINDING_KINDS = [
  'blocker',
  'backport',
  'api',
  'contract',
  'jdk',
  'dependency',
  'untested',
  'late',
] as const;

export type FindingKind = (typeof FINDING_KINDS)[number];

/** From a list such as `api, jdk`, or `all`. Null if it is empty or has another word. */
export function parseFindingKinds(text: string): FindingKind[] | null {
  const words = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const kinds = words.flatMap((word) => (word === 'all' ? FINDING_KINDS : FINDING_KINDS.find((kind) => kind === word)));
  return kinds.length > 0 && kinds.every((kind) => kind !== undefined) ? kinds : null;
}

export const KINDS_ADVICE = `Use all, or some of ${FINDING_KINDS.join(', ')}, separated by commas.`;
