import { median } from 'simple-statistics';
import { count, number, quoted } from '../words.ts';
import type { ReleaseTotals, Verdict } from './types.ts';

export const MIN_PEERS = 3;
const MARGIN = 1.5;
/** Half a faulty commit more than usual is no news, whatever the ratio. */
const MIN_EXCESS = 0.5;

const RULE =
  'More risk than usual: the commits expected to need a fix, in all or in the last two weeks, are over 1.5 times ' +
  'the median of earlier releases of its kind, and at least 0.5 more. High: the total also exceeds each of theirs.';

/** `peers` are earlier releases of the same kind, and `kind` names them, such as `patch releases`. */
export function judge(own: ReleaseTotals, peers: ReleaseTotals[], kind: string): Verdict {
  const changes = `${count(own.commits, 'commit')} changed the behaviour of ${count(own.changedMethods, 'method')}`;
  const expected = `${about(own.risk)} of those commits can be expected to need a fix`;
  if (peers.length < MIN_PEERS) {
    const rule = `A verdict needs ${MIN_PEERS} earlier releases to compare with, and there ${peers.length === 1 ? 'is' : 'are'} ${peers.length}.`;
    return { level: 'unknown', reasons: [`${changes}; ${expected}.`], rule };
  }
  const usual = (measure: 'risk' | 'lateRisk'): number => median(peers.map((peer) => peer[measure]));
  const unusual = (measure: 'risk' | 'lateRisk'): boolean =>
    own[measure] > MARGIN * usual(measure) && own[measure] >= usual(measure) + MIN_EXCESS;
  const worst = peers.reduce((a, b) => (b.risk > a.risk ? b : a));
  const reasons = [
    `${changes}; ${expected}.`,
    `The last ${peers.length} ${kind} had a median of ${figure(usual('risk'))}, and at most ${figure(worst.risk)} (${quoted(worst.tag)}).`,
  ];
  if (unusual('lateRisk')) {
    reasons.push(
      `The last two weeks account for ${figure(own.lateRisk)}, against a usual ${figure(usual('lateRisk'))}, so they have had little use yet.`,
    );
  }
  const elevated = unusual('risk') || unusual('lateRisk');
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
