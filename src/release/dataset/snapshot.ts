import type { Fix } from '../../history/bugs/types.ts';
import type { IndexedCommit } from '../../history/types.ts';
import { commitRisks } from '../../risk/model/commit-scores.ts';
import { type Code, type Level, readCode } from '../code/code.ts';
import { Outlines } from '../code/outlines.ts';
import type { ReleaseContext } from '../context.ts';
import type { KnownCommits } from '../features/activity.ts';
import { shareOutRisk } from '../features/line-risk.ts';
import { type Profile, profilesOf } from '../features/profiles.ts';
import type { Span } from '../timeline/span.ts';
import type { Point } from '../timeline/timeline.ts';
import { editsById } from './edits.ts';

/** A release's code and its history, as of that release. */
export interface ReleaseSnapshot extends KnownCommits, Record<Level, Profile[]> {
  code: Code;
}

export interface SnapshotReader {
  /** The fixes known by `until`, on the branches that lead to the releases. */
  fixes: Fix[];
  outlines: Outlines;
  snapshot(span: Span): Promise<ReleaseSnapshot>;
}

/** Indexes some releases, and does the work that their snapshots share. The first point supplies the changelog. */
export async function openSnapshotReader(
  context: ReleaseContext,
  points: (Point | null)[],
  until: number,
  outlines = new Outlines(context.history),
): Promise<SnapshotReader> {
  const { history } = context;
  const tips = [...new Set(points.flatMap((point) => point?.code ?? []))];
  await history.index(tips);
  const fixes = await context.bugs.fixesBy(tips, until);
  const edits = editsById(history, history.ancestry(...tips).commits);

  async function snapshot(span: Span): Promise<ReleaseSnapshot> {
    const { time } = span.point;
    const [code, risks] = await Promise.all([readCode(context, outlines, span.point), risksOf(context, span.commits)]);
    const known = fixes.filter((fix) => fix.knownAt <= time && span.ancestry.has(fix.commit));
    const knowledge = { span, risks, fixes: new Map(known.map((fix) => [fix.commit, fix])) };
    return {
      ...knowledge,
      code,
      ...profilesOf(code, edits, await shareOutRisk(history, risks), knowledge),
    };
  }
  return { fixes, outlines, snapshot };
}

/** The risk of each commit that changed production behaviour, as it was scored at the time. */
export async function risksOf(
  { risk }: ReleaseContext,
  commits: Iterable<IndexedCommit>,
): Promise<Map<IndexedCommit, number>> {
  const scored = [...commits].filter((commit) => commit.reviewAdded + commit.reviewDeleted > 0);
  const risks = await commitRisks(
    risk,
    scored.map((commit) => commit.id),
  );
  return new Map(scored.map((commit, place) => [commit, risks[place]!]));
}
