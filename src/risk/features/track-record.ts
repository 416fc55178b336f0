import type { LinesToReview } from '../../changes/review-lines.ts';
import type { PastEdit } from '../../history/evidence/past.ts';
import { daysSince, type Lineage, type Subject } from '../../history/evidence/subject.ts';
import { maxOf, meanOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

const HALF_LIFE_DAYS = 180;
/** Keeps a young repository's first files from seeming to be all that it ever changes. */
const PRIOR_COMMITS = 20;

/**
 * The history of the very methods and files that a change alters. Fixes are those that say so in their message,
 * so that a score depends on git alone and can be kept for good.
 */
export function trackRecord({ review, lineage }: Subject): Features {
  if (!lineage) return {};
  const methods = methodHistories(review, lineage);
  const files = fileHistories(review, lineage);
  const heat = (edit: PastEdit) => 2 ** (-daysSince(edit, lineage.time) / HALF_LIFE_DAYS);
  return {
    methodChanges: maxOf(methods, ({ edits }) => edits.length),
    methodFixes: maxOf(methods, ({ edits }) => sumOf(edits, isFix)),
    methodChurn: sumOf(methods, ({ edits, editedLines }) => Math.sqrt(editedLines * edits.length)),
    fixedMethodLines: sumOf(methods, ({ edits, editedLines }) => edits.some(isFix) && editedLines),
    fileFixes: maxOf(files, (edits) => sumOf(edits.filter(isFix), shareOfCommit)),
    fileFixRate: meanOf(files, (edits) => sumOf(edits, isFix) / (edits.length + 2)),
    fileShare: maxOf(files, (edits) => edits.length) / (lineage.past.commits.length + PRIOR_COMMITS),
    fileHeat: meanOf(files, (edits) => sumOf(edits, heat)),
  };
}

/** A new method has the past of the one that it was taken from. `editedLines` are added to one with a past of its own. */
export function methodHistories({ methods }: LinesToReview, { record, past }: Lineage) {
  return methods.map(({ index, added, after }) => {
    const { id, source } = record.touches.elements[index]!;
    const own = past.ofMethod(id);
    return own.length > 0
      ? { edits: own, editedLines: after ? added.length : 0 }
      : { edits: past.ofMethod(source), editedLines: 0 };
  });
}

export function fileHistories({ files }: LinesToReview, { record, past }: Lineage): PastEdit[][] {
  return files.map((file) => past.ofFile(record.fileIds[file]!).filter(({ lines }) => lines > 0));
}

function isFix({ by }: PastEdit): boolean {
  return by.fix;
}

/** So that a sweep counts for little. */
function shareOfCommit({ lines, commit }: PastEdit): number {
  return lines / Math.max(1, commit.reviewAdded + commit.reviewDeleted);
}
