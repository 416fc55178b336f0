import { median } from 'simple-statistics';
import type { Fix } from '../../history/bugs/types.ts';
import type { TrainingRelease } from '../dataset/dataset.ts';
import { bugCounts, type Defect, isSevere } from '../dataset/defects.ts';
import { DAY, YEAR } from '../time.ts';
import type { Span } from '../timeline/span.ts';

const FIRST_MONTH = 30 * DAY;

/** A file has a breakage if it has a severe bug, and an earlier release shipped the file. */
export function breakageLabels(
  { files, span, defects }: TrainingRelease,
  counts: (fix: Fix) => boolean = isSevere,
): number[] {
  const bugs = bugCounts(
    postRelease(span, defects, YEAR).filter(({ fix }) => counts(fix)),
    'files',
  );
  return files.map(({ unit, activity }) =>
    Number(bugs.has(unit.id) && activity.edits.length > activity.releaseEdits.length),
  );
}

/** Null when the release before had no bug in its first month, which leaves no threshold. */
export function surpriseLabels(
  { files, span, defects, before }: TrainingRelease,
  fixes: readonly Fix[],
): number[] | null {
  const early = before ? [...bugCounts(postRelease(before.span, before.defects, FIRST_MONTH), 'files').keys()] : [];
  if (!before || early.length === 0) return null;
  const threshold = median(early.map(surpriseRatio(before.span, before.defects, fixes)));
  const ratio = surpriseRatio(span, defects, fixes);
  return files.map(({ unit }) => Number(ratio(unit.id) > threshold));
}

/** Post-release ÷ pre-release defects, or twice the former for a file that had none before. */
function surpriseRatio(span: Span, defects: readonly Defect[], fixes: readonly Fix[]): (file: number) => number {
  const own = new Set([...span.commits].map((commit) => commit.id));
  const pre = bugCounts(
    fixes.filter((fix) => own.has(fix.commit)).map((fix) => ({ ...fix, fix, cause: null })),
    'files',
  );
  const post = bugCounts(postRelease(span, defects, YEAR), 'files');
  return (file) => (post.get(file) ?? 0) / (pre.get(file) ?? 0.5);
}

/** The defects reported within some time of the release. A fix's own date stands in for a missing report. */
function postRelease({ point }: Span, defects: readonly Defect[], within: number): Defect[] {
  return defects.filter(({ fix }) => {
    const reported = fix.bug?.reportedAt ?? fix.time;
    return reported > point.time && reported <= point.time + within;
  });
}
