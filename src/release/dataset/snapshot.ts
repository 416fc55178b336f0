import type { Fix } from '../../history/bugs/types.ts';
import type { IndexedCommit } from '../../history/types.ts';
import { commitRisks } from '../../risk/model/commit-scores.ts';
import { type Code, type Level, readCode, sameIn } from '../code/code.ts';
import { type Outlines, openOutlines } from '../code/outlines.ts';
import type { ReleaseContext } from '../context.ts';
import type { KnownCommits } from '../features/activity.ts';
import { type Profile, profilesOf } from '../features/profiles.ts';
import type { Span } from '../timeline/span.ts';
import type { Point } from '../timeline/timeline.ts';
import { editsById } from './edits.ts';

/** A release's code and its history, as of that release. */
export interface ReleaseSnapshot extends KnownCommits, Record<Level, Profile[]> {
  code: Code;
}

export interface Target extends ReleaseSnapshot {
  previousCode: Code | null;
}

export interface SnapshotReader {
  /** The fixes known by `until`, on the branches that lead to the releases. */
  fixes: Fix[];
  outlines: Outlines;
  /** An earlier release needs only its code and history. */
  snapshot(span: Span): Promise<ReleaseSnapshot>;
  /** The release in question also has its commits' risks, and the code of the one before. */
  target(span: Span): Promise<Target>;
}

/** Indexes some releases, and does the work that their snapshots share. The first point supplies the changelog. */
export async function openSnapshotReader(
  context: ReleaseContext,
  points: (Point | null)[],
  until: number,
  outlines = openOutlines(context.history.repository),
): Promise<SnapshotReader> {
  const { history } = context;
  const tips = [...new Set(points.flatMap((point) => point?.code ?? []))];
  await history.index(tips);
  const fixes = await context.bugs.fixesBy(tips, until);
  const edits = editsById(history, history.ancestry(...tips).commits);

  function snapshotOf(span: Span, code: Code, own: Pick<KnownCommits, 'risks' | 'same'>): ReleaseSnapshot {
    const known = fixes.filter((fix) => fix.knownAt <= span.point.time && span.ancestry.has(fix.commit));
    const knowledge = { span, fixes: new Map(known.map((fix) => [fix.commit, fix])), ...own };
    return { ...knowledge, code, ...profilesOf(code, edits, knowledge) };
  }

  async function snapshot(span: Span): Promise<ReleaseSnapshot> {
    return snapshotOf(span, await readCode(context, outlines, span.point), { risks: new Map(), same: new Set() });
  }

  async function target(span: Span): Promise<Target> {
    const [code, previousCode, risks] = await Promise.all([
      readCode(context, outlines, span.point),
      span.previous && readCode(context, outlines, span.previous),
      risksOf(context, span.commits),
    ]);
    const same = previousCode ? sameIn(previousCode, code) : new Set<number>();
    return { ...snapshotOf(span, code, { risks, same }), previousCode };
  }
  return { fixes, outlines, snapshot, target };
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
