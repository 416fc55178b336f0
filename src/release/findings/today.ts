import { count, quoted, shortHash } from '../../words.ts';
import type { BlockerCheck } from '../advice/blockers.ts';
import type { ReleaseContext } from '../context.ts';
import type { MissingBackport, RankedElement, Readiness, Unchecked, Verdict } from '../types.ts';
import { finding, findingSentences, openFindings, withAcceptances } from './findings.ts';

interface Today {
  blockers: BlockerCheck;
  backports: MissingBackport[];
  untested: RankedElement[];
  /** A file in which a test may hide. */
  unread: string | undefined;
}

/** Adds today's findings to a release's verdict. It says when none was found or checked, since silence reads as all clear. */
export function todaysVerdict(
  { config }: ReleaseContext,
  verdict: Verdict,
  evidence: string[],
  { blockers: { blockers, doubt, sentence }, backports, untested, unread }: Today,
): Readiness['verdict'] {
  const severe = backports.filter((each) => each.severe).map(({ bug, fix }) => bug ?? shortHash(fix));
  const findings = withAcceptances(
    [
      ...verdict.findings,
      ...(blockers ?? []).map(({ key }) => finding('blocker', key, quoted(key))),
      ...severe.map((name) => finding('backport', name, quoted(name))),
      ...untested.map(({ name }) => finding('untested', name, quoted(name))),
    ],
    config.acceptedFindings,
  );
  const doubts: [Unchecked['kind'], string | null | false | undefined][] = [
    ['blocker', doubt],
    // Only a tracker can say that a missing fix is not severe.
    ['backport', backports.length > severe.length && doubt],
    ['untested', unread && `${quoted(unread)} could not be read`],
  ];
  const open = openFindings(findings);
  const today = [sentence, backportSentence(backports)].filter(Boolean).join(' ');
  return {
    level: open.has('blocker') || open.has('backport') ? 'hold' : verdict.level,
    findings,
    unchecked: [...verdict.unchecked, ...doubts.flatMap(([kind, reason]) => (reason ? { kind, reason } : []))],
    reasons: [...findingSentences(findings), ...evidence, today],
    rule: `${verdict.rule} It is held while a blocker is open, or the fix of a severe bug is missing.`,
  };
}

function backportSentence(backports: MissingBackport[]): string {
  if (backports.length === 0) return 'No missing backport was found.';
  return `It lacks ${count(backports.length, 'fix', 'fixes')} that another branch has.`;
}
