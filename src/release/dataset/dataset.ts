import type { ReleaseContext } from '../context.ts';
import { type Span, spanOf } from '../timeline/span.ts';
import type { Line, Point, Timeline } from '../timeline/timeline.ts';
import { type Defect, defectsIn } from './defects.ts';
import { openSnapshotReader, type ReleaseSnapshot, type SnapshotReader, type Target } from './snapshot.ts';

/** An earlier release, with the bugs that have come to light in it. */
export interface TrainingRelease extends ReleaseSnapshot {
  defects: Defect[];
  /** The release before it, which sets its threshold for surprises. */
  before: { span: Span; defects: Defect[] } | null;
}

/** All that the scores of a release may use. */
export interface Dataset extends Pick<SnapshotReader, 'fixes' | 'outlines'> {
  target: Target;
  /** Newest first. */
  trainingReleases: TrainingRelease[];
}

const MAX_TRAINING_RELEASES = 3;

/** A dataset whose earlier releases are read only if they are needed. */
export interface OpenDataset extends Omit<Dataset, 'trainingReleases'> {
  /** Each training release, with the two releases before it. */
  lines: Line[];
  whole(): Promise<Dataset>;
}

export async function openDataset(
  context: ReleaseContext,
  timeline: Timeline,
  point: Point,
  previous: Point | null,
): Promise<OpenDataset> {
  const earlier = await timeline.spaced(point, MAX_TRAINING_RELEASES);
  const lines = await Promise.all(earlier.map((each) => timeline.line(each)));
  const reader = await openSnapshotReader(context, [point, previous, ...lines.flat()], point.time);
  const { fixes, outlines } = reader;
  const target = await reader.target(spanOf(context.history, point, previous));
  async function read(): Promise<Dataset> {
    const trainingReleases: TrainingRelease[] = [];
    for (const line of lines) trainingReleases.push(await trainingReleaseOf(context, reader, line));
    return { target, trainingReleases, outlines, fixes };
  }
  let whole: Promise<Dataset> | undefined;
  return { target, outlines, fixes, lines, whole: () => (whole ??= read()) };
}

export async function buildDataset(...what: Parameters<typeof openDataset>): Promise<Dataset> {
  return (await openDataset(...what)).whole();
}

export async function trainingReleaseOf(
  { history }: ReleaseContext,
  { fixes, snapshot }: SnapshotReader,
  [own, before, beforeThat]: Line,
): Promise<TrainingRelease> {
  const labelled = (point: Point, previous: Point | null): { span: Span; defects: Defect[] } => {
    const span = spanOf(history, point, previous);
    return { span, defects: defectsIn(history, span.ancestry, fixes) };
  };
  const { span, defects } = labelled(own, before);
  return { ...(await snapshot(span)), defects, before: before && labelled(before, beforeThat) };
}
