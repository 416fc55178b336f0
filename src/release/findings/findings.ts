import { groupBy } from '../../collections.ts';
import { FINDING_KINDS, type FindingKind } from '../../config/finding-kinds.ts';
import type { Config } from '../../config/schema.ts';
import { count, number, quoted } from '../../words.ts';
import type { Finding, Verdict } from '../types.ts';

/** A commit from this risk up is risky: about one in four needs a fix. */
export const RISKY = 0.25;
export const LATE_DAYS = 3;
/** How many findings of each kind the verdict names. */
export const NAMED = 3;

const OPENINGS: Record<FindingKind, (size: number) => string> = {
  blocker: (size) => `${count(size, 'blocker is', 'blockers are')} open`,
  backport: (size) => `It lacks the fix of ${count(size, 'severe bug')}`,
  api: (size) => `It breaks public API in ${count(size, 'place')}`,
  contract: (size) => `It changes ${count(size, 'name or form', 'names or forms')} that others depend on`,
  jdk: () => 'It needs a newer Java',
  dependency: (size) => `${count(size, 'dependency takes', 'dependencies take')} a major upgrade`,
  untested: (size) => `No Java test reaches ${count(size, 'method')} that a risky commit changed`,
  late: (size) => `${count(size, 'risky commit')} came in its last ${LATE_DAYS} days`,
};

export function finding(kind: FindingKind, subject: string, message: string): Finding {
  return { kind, id: `${kind}:${subject}`, message, accepted: null };
}

/** Sorts the findings, and gives each the reason for which the configuration accepts it. */
export function withAcceptances(findings: Finding[], acceptances: Config['acceptedFindings']): Finding[] {
  const covers = (pattern: string, id: string): boolean =>
    pattern.endsWith('*') ? id.startsWith(pattern.slice(0, -1)) : id === pattern;
  return findings
    .map((each) => ({ ...each, accepted: acceptances.find(({ finding }) => covers(finding, each.id))?.reason ?? null }))
    .sort((a, b) => FINDING_KINDS.indexOf(a.kind) - FINDING_KINDS.indexOf(b.kind));
}

export function openFindings(findings: Finding[]): Map<FindingKind, Finding[]> {
  return groupBy(
    findings.filter(({ accepted }) => accepted === null),
    ({ kind }) => kind,
  );
}

/** One for each kind that has findings which are not accepted. */
export function findingSentences(findings: Finding[]): string[] {
  return [...openFindings(findings)].map(
    ([kind, some]) => `${OPENINGS[kind](some.length)}: ${firstOf(some.map(({ message }) => message))}.`,
  );
}

/** Why a gate on these kinds refuses a release, as clauses. What could not be checked does not pass. */
export function refusals(
  { findings, unchecked }: Pick<Verdict, 'findings' | 'unchecked'>,
  kinds: readonly FindingKind[],
): string[] {
  const open = [...openFindings(findings)].filter(([kind]) => kinds.includes(kind));
  return [
    ...open.map(([, some]) => `not accepted: ${firstOf(some.map(({ id }) => quoted(id)))}`),
    ...unchecked
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ kind, reason }) => `${quoted(kind)} could not be checked: ${reason}`),
  ];
}

function firstOf(phrases: string[]): string {
  const rest = phrases.length > NAMED ? [`and ${number(phrases.length - NAMED)} more`] : [];
  return [...phrases.slice(0, NAMED), ...rest].join('; ');
}
