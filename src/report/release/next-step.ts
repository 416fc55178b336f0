import type { FindingKind } from '../../config/finding-kinds.ts';
import { openFindings } from '../../release/findings/findings.ts';
import type { Readiness } from '../../release/types.ts';
import { list, quoted } from '../../words.ts';

const ACTIONS: Record<FindingKind, string> = {
  blocker: 'close the open blockers, or move them to a later version',
  backport: 'cherry-pick the missing severe fixes',
  api: 'restore the public API',
  contract: 'restore the names that others depend on',
  jdk: 'go back to the old JDK',
  dependency: "check that the major upgrade breaks nothing for the release's users",
  untested: 'test the changed methods that no test reaches',
  late: 'review and test the late commits',
};
const BREAKS: FindingKind[] = ['api', 'contract', 'jdk'];

/** Whether to ship, and what to do first. */
export function nextStep({ release, verdict, plan, backports }: Readiness): string {
  const kinds = [...openFindings(verdict.findings).keys()];
  const [first] = kinds;
  if (first && BREAKS.includes(first)) {
    const undo = kinds.filter((kind) => BREAKS.includes(kind)).map((kind) => ACTIONS[kind]);
    const number = release.version ? `number it ${quoted(release.version.suggested)}` : 'announce the break';
    return `Do not ship it as it is. First, either ${number}, or ${undo.join(' and ')}.`;
  }
  if (first) return `${verdict.level === 'hold' ? 'Do not ship yet' : 'Not ready yet'}. First, ${ACTIONS[first]}.`;
  const steps = [
    backports.some(({ later, regression }) => later && regression) && 'take the fixes that were made after it',
    backports.some(({ later }) => !later) && 'decide on the missing backports',
    plan.items.length > 0 ? 'work through the test plan' : 'run your usual tests',
    release.notAnalysed.length > 0 && 'test the changed files that have no score',
    verdict.unchecked.some(({ kind }) => kind === 'blocker') && 'look for open blockers in your tracker',
  ].filter((step) => step !== false);
  return `${isBlind(verdict) ? 'Not everything could be checked. ' : ''}Before you ship, ${list(steps)}.`;
}

/** No finding is open, and the code was analysed. */
export function isClear(verdict: Readiness['verdict']): boolean {
  return openFindings(verdict.findings).size === 0 && verdict.level !== 'unknown' && !isBlind(verdict);
}

/** What only a tracker knows is left to the reader, as a step. */
function isBlind({ unchecked }: Readiness['verdict']): boolean {
  return unchecked.some(({ kind }) => kind !== 'blocker' && kind !== 'backport');
}
