import type { IndexedCommit } from '../../history/types.ts';
import { sumOf } from '../../totals.ts';
import { type Shipment, shipmentOf } from '../code/shipment.ts';
import type { ReleaseContext } from '../context.ts';
import { risksOf } from '../dataset/snapshot.ts';
import { DAY } from '../time.ts';
import { isPatch, type Numbering } from '../timeline/numbering.ts';
import { type Span, spanOf } from '../timeline/span.ts';
import type { Point, Timeline } from '../timeline/timeline.ts';
import type { ReleaseTotals } from '../types.ts';
import { MIN_PEERS } from './verdict.ts';

const MAX_PEERS = 6;
/** How far back the search for releases of a kind goes. */
const MAX_SEARCHED = 80;
const FEATURE_RELEASES = 'feature releases';
const LATE = 14 * DAY;

/** Earlier releases of the same kind, oldest first; of any kind where those are too few. */
export async function peersOf(
  context: ReleaseContext,
  timeline: Timeline,
  span: Span,
): Promise<{ kind: string; peers: ReleaseTotals[] }> {
  const { point } = span;
  const numbering = timeline.numbering(point.tag ?? span.previous?.tag);
  const kind = point.tag ? kindOf(point, numbering) : likelyKind(span, numbering);
  const earlier: Point[] = [];
  const alike = (): Point[] => earlier.filter((other) => kindOf(other, numbering) === kind);
  // One more than needed, because a first release has nothing before it and is no peer.
  for await (const other of timeline.earlier(point)) {
    if (earlier.push(other) === MAX_SEARCHED || alike().length > MAX_PEERS) break;
  }
  const followers = async (points: Point[]): Promise<[Point, Point][]> => {
    const previous = await Promise.all(points.slice(0, MAX_PEERS).map((other) => timeline.previous(other)));
    return previous.flatMap((before, place) => (before ? [[points[place]!, before] as [Point, Point]] : []));
  };
  const same = await followers(alike());
  const pairs = same.length >= MIN_PEERS ? same : await followers(earlier);
  await context.history.index(pairs.flat().map((each) => each.code));
  const peers: ReleaseTotals[] = [];
  for (const [own, before] of pairs.toReversed()) {
    const theirs = spanOf(context.history, own, before);
    const risks = await risksOf(context, theirs.commits);
    peers.push(totalsOf(context, theirs, risks, await shipmentOf(context.history, own.commit)));
  }
  return { kind: pairs === same ? kind : 'releases', peers };
}

/** Counts only the production code that ships and is not ignored. */
export function totalsOf(
  { risk }: ReleaseContext,
  { point, commits }: Span,
  risks: Map<IndexedCommit, number>,
  shipment: Shipment,
): ReleaseTotals {
  const linesOf = (commit: IndexedCommit): number =>
    sumOf(risk.production(commit), (file) => (shipment.ships(file.path) ? file.reviewAdded + file.reviewDeleted : 0));
  const riskOf = (commit: IndexedCommit): number => risks.get(commit)!;
  const scored = [...commits].filter((commit) => risks.has(commit) && linesOf(commit) > 0);
  const late = scored.filter((commit) => commit.committedAt > point.time - LATE);
  return {
    tag: point.name,
    time: point.time,
    commits: scored.length,
    lines: sumOf(scored, linesOf),
    risk: sumOf(scored, riskOf),
    lateRisk: sumOf(late, riskOf),
  };
}

function kindOf({ tag }: Point, numbering: Numbering): string {
  if (tag?.version.stage === 'preview') return 'previews';
  return tag && isPatch(tag.version.numbers, numbering) ? 'patch releases' : FEATURE_RELEASES;
}

/** An untagged branch that carries on from a patch release or a preview is taken for another one. */
function likelyKind({ previous, ancestry }: Span, numbering: Numbering): string {
  return previous && ancestry.has(previous.code) ? kindOf(previous, numbering) : FEATURE_RELEASES;
}
