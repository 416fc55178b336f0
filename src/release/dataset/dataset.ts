import type { ReleaseContext } from '../context.ts';
import { type Span, spanOf } from '../timeline/span.ts';
import type { Line, Point, Timeline } from '../timeline/timeline.ts';
import { type Defect, defectsIn } from './defects.ts';
import { openSurveyor, type Survey, type Surveyor } from './snapshot.ts';

/** An earlier release, with the bugs that have come to light in it. */
export interface Lesson extends Survey {
  defects: Defect[];
  /** The release before it, which sets its threshold for surprises. */
  before: { span: Span; defects: Defect[] } | null;
}

/** All that the scores of a release may use. */
export interface Study extends Omit<Surveyor, 'survey'> {
  target: Survey;
  /** Newest first. */
  lessons: Lesson[];
}

const MAX_LESSONS = 3;

export async function studyRelease(
  context: ReleaseContext,
  timeline: Timeline,
  point: Point,
  previous: Point | null,
): Promise<Study> {
  const earlier = await timeline.spaced(point, MAX_LESSONS);
  const lines = await Promise.all(earlier.map((each) => timeline.line(each)));
  const surveyor = await openSurveyor(context, [point, previous, ...lines.flat()], point.time);
  const lessons: Lesson[] = [];
  for (const line of lines) lessons.push(await lessonOf(context, surveyor, line));
  const { fixes, outlines, survey } = surveyor;
  return { target: await survey(spanOf(context.history, point, previous)), lessons, outlines, fixes };
}

export async function lessonOf(
  { history }: ReleaseContext,
  { fixes, survey }: Surveyor,
  [own, before, beforeThat]: Line,
): Promise<Lesson> {
  const labelled = (point: Point, previous: Point | null): { span: Span; defects: Defect[] } => {
    const span = spanOf(history, point, previous);
    return { span, defects: defectsIn(history, span.ancestry, fixes) };
  };
  const { span, defects } = labelled(own, before);
  return { ...(await survey(span)), defects, before: before && labelled(before, beforeThat) };
}
