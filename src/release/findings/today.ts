import { count, quoted, shortHash } from '../../words.ts';
import type { BlockerCheck } from '../advice/blockers.ts';
import type { ReleaseContext } from '../context.ts';
import type { MissingBackport, Readiness, Unchecked, Verdict } from '../types.ts';
import { finding, findingSentences, openFindings, withAcceptances } from './findings.ts';

interface Today {
  blockers: BlockerCheck;
  backports: MissingBackport[];
  /** Each method, with its riskiest commit. */
  untested: { name: string; commit: string }[];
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
      ...untested.map(({ name, commit }) =>
        finding('untested', name, `${quoted(name)}, in ${quoted(shortHash(commit))}`),
      ),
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
  const unchecked = new Map(verdict.unchecked.map(({ kind, reason }) => [kind, reason]));
  const today = [
    sentence,
    unchecked.has('contract') && `Contracts were not checked in full: ${unchecked.get('contract')}.`,
    unchecked.has('backport') && backports.length === 0
      ? `Backports were not checked: ${unchecked.get('backport')}.`
      : backportSentence(backports),
  ]
    .filter(Boolean)
    .join(' ');
  return {
    level: open.has('blocker') || open.has('backport') ? 'hold' : verdict.level,
    findings,
    unchecked: [...verdict.unchecked, ...doubts.flatMap(([kind, reason]) => (reason ? { kind, reason } : []))],
    reasons: [...findingSentences(findings), ...evidence, today],
    rule: `${verdict.rule} A release is held while a blocker is open, or the fix of a severe bug is missing.`,
  };
}

/** Almost every old release has bugs that were fixed later. Only those that it brought in are news. */
function backportSentence(backports: MissingBackport[]): string {
  const known = backports.filter(({ later }) => !later).length;
  const regressions = backports.filter(({ later, regression }) => later && regression).length;
  const lacks = known > 0 ? `It lacks ${count(known, 'fix', 'fixes')} that another branch had by then.` : '';
  const since = regressions > 0 ? `${count(regressions, 'bug')} that it brought in got a fix afterwards.` : '';
  const none =
    backports.length > 0
      ? 'No fix that another branch had by then was found missing.'
      : 'No missing backport was found.';
  return [lacks, since].filter(Boolean).join(' ') || none;
}
