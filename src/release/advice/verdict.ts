import { median } from 'simple-statistics';
import { count, number, quoted } from '../../words.ts';
import type { Release, ReleaseTotals, Verdict } from '../types.ts';

/** How a release's amount of change compares with the project's earlier releases. */
export type Comparison = Pick<Verdict, 'level' | 'reasons' | 'rule'>;

export const MIN_PEERS = 3;
const MARGIN = 1.5;
/** Less than one faulty commit more than usual is no news, whatever the ratio. */
const MIN_EXCESS = 1;
/** A commit counts once however large it is, so a great deal of code in a few commits is judged by its lines. */
const MANY_LINES = 1000;

/** A verdict on less of the changed code than this would mislead. */
const MIN_ANALYSED = 0.25;

const RULE =
  'A release has more risk than usual when the commits expected to need a fix, in all or in its last two weeks, are ' +
  'over 1.5 times the median of earlier releases of its kind, and at least one more. It is high when that total also ' +
  'exceeds each of theirs. Changing twice the lines of the largest, and 1,000 more, is also more risk than usual.';

/** `peers` are earlier releases of the same kind, and `kind` names them, such as `patch releases`. */
export function verdictOf(
  own: ReleaseTotals & { changedMethods: number },
  peers: ReleaseTotals[],
  kind: string,
  { changedFiles, notAnalysed }: Pick<Release, 'changedFiles' | 'notAnalysed'>,
): Comparison {
  const changes =
    own.commits === 0
      ? 'No commit changed the behaviour of Java code.'
      : `${count(own.commits, 'commit')} changed the behaviour of ${count(own.changedMethods, 'method')}; ` +
        `${about(own.risk)} of those commits can be expected to need a fix.`;
  const obstacle =
    notAnalysed.length > (1 - MIN_ANALYSED) * changedFiles
      ? 'Most of the changed production files are not Java, or could not be read.'
      : peers.length < MIN_PEERS && `A verdict needs ${MIN_PEERS + 1} earlier releases to compare with.`;
  if (obstacle) return { level: 'unknown', reasons: [obstacle, changes], rule: RULE };
  const usual = (measure: 'risk' | 'lateRisk'): number => median(peers.map((peer) => peer[measure]));
  const unusual = (measure: 'risk' | 'lateRisk'): boolean =>
    own[measure] > MARGIN * usual(measure) && own[measure] >= usual(measure) + MIN_EXCESS;
  const worst = peers.reduce((a, b) => (b.risk > a.risk ? b : a));
  const reasons = [
    changes,
    `The last ${peers.length} ${kind} had a median of ${figure(usual('risk'))}, and at most ${figure(worst.risk)} (${quoted(worst.tag)}).`,
  ];
  if (unusual('lateRisk')) {
    reasons.push(
      `The last two weeks account for ${figure(own.lateRisk)}, against a usual ${figure(usual('lateRisk'))}, so they have had little use yet.`,
    );
  }
  const mostLines = Math.max(...peers.map((peer) => peer.lines));
  const large = own.lines >= 2 * mostLines + MANY_LINES;
  if (large)
    reasons.push(`It changes ${count(own.lines, 'line')}; none of them changed more than ${number(mostLines)}.`);
  const elevated = unusual('risk') || unusual('lateRisk') || large;
  return {
    level: unusual('risk') && own.risk > worst.risk ? 'high' : elevated ? 'elevated' : 'usual',
    reasons,
    rule: RULE,
  };
}

function about(value: number): string {
  return value < 0.05 ? 'none' : `about ${figure(value)}`;
}

function figure(value: number): string {
  return value < 9.95 ? value.toFixed(1) : number(value);
}
