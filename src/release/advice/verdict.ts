import { median } from 'simple-statistics';
import { count, number, quoted } from '../../words.ts';
import type { Release, ReleaseTotals, Verdict } from '../types.ts';

/**
 * How a release's size compares with the project's earlier releases. The sum of its commits' risks tells releases with
 * a regression from quiet ones no better than lines do, so the verdict claims no more than size.
 */
export type Comparison = Pick<Verdict, 'level' | 'reasons' | 'rule'>;

export const MIN_PEERS = 3;
const MARGIN = 1.5;
/** Fewer lines more than usual are no news, whatever the ratio. */
const MIN_EXCESS = 100;

/** A verdict on less of the changed code than this would mislead. */
const MIN_ANALYSED = 0.25;

const RULE =
  `A release is larger than usual from ${MARGIN} times the median of its kind, and ${MIN_EXCESS} lines more. ` +
  'Larger releases ship more regressions.';

/** `peers` are earlier releases of the same kind, and `kind` names them, such as `patch releases`. */
export function verdictOf(
  own: Pick<ReleaseTotals, 'commits' | 'lines'> & { changedMethods: number },
  peers: Pick<ReleaseTotals, 'tag' | 'lines'>[],
  kind: string,
  { changedFiles, notAnalysed }: Pick<Release, 'changedFiles' | 'notAnalysed'>,
): Comparison {
  const size =
    own.commits === 0
      ? 'No commit changed the behaviour of Java code.'
      : `${count(own.commits, 'commit')} changed the behaviour of ${count(own.changedMethods, 'method')}, ` +
        `with ${count(own.lines, 'line')} added or deleted.`;
  const obstacle =
    notAnalysed.length > (1 - MIN_ANALYSED) * changedFiles
      ? 'Most of the changed production files are not Java, or could not be read.'
      : peers.length < MIN_PEERS && `Comparing its size takes ${MIN_PEERS + 1} earlier releases.`;
  if (obstacle) return { level: 'unknown', reasons: [size, obstacle], rule: RULE };
  const usual = median(peers.map(({ lines }) => lines));
  const largest = peers.reduce((a, b) => (b.lines > a.lines ? b : a));
  const earlier = `The last ${peers.length} ${kind} had a median of ${count(usual, 'line')}, and at most ${number(largest.lines)} (${quoted(largest.tag)}).`;
  const isLarge = own.lines >= Math.max(MARGIN * usual, usual + MIN_EXCESS);
  return {
    level: !isLarge ? 'usual' : own.lines > largest.lines ? 'high' : 'elevated',
    reasons: own.commits === 0 ? [size] : [size, earlier],
    rule: RULE,
  };
}
