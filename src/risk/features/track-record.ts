import type { PastEdit } from '../../history/evidence/past.ts';
import { daysSince, type Subject } from '../../history/evidence/subject.ts';
import { distinct, maxOf, meanOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

const HALF_LIFE_DAYS = 180;

/**
 * The history of the very methods and files that a change alters. Fixes are those that say so in their message,
 * so that a score depends on git alone and can be kept for good.
 */
export function trackRecord({ review, lineage }: Subject): Features {
  if (!lineage) return {};
  const { record, past, time } = lineage;
  const methods = review.methods.map(({ index }) => {
    const { id, source } = record.touches.elements[index]!;
    return past.ofMethod(past.ofMethod(id).length > 0 ? id : source);
  });
  const files = review.files.map((file) => past.ofFile(record.fileIds[file]!).filter(({ lines }) => lines > 0));
  const [methodFixes, fileFixes] = [methods.map(fixesAmong), files.map(fixesAmong)];
  const heat = (edits: readonly PastEdit[]) => sumOf(edits, (edit) => 2 ** (-daysSince(edit, time) / HALF_LIFE_DAYS));
  const age = (edit?: PastEdit) => (edit ? Math.log1p(daysSince(edit, time)) : 0);
  return {
    methodChanges: maxOf(methods, (edits) => edits.length),
    methodFixes: maxOf(methodFixes, (edits) => edits.length),
    methodFixShares: sumOf(methodFixes, shares),
    methodHeat: maxOf(methods, heat),
    methodAge: meanOf(methods, (edits) => age(edits[0])),
    fileChanges: meanOf(files, shares),
    fileFixes: maxOf(fileFixes, shares),
    fileFixRate: meanOf(files, (edits) => sumOf(edits, ({ by }) => by.fix) / (edits.length + 2)),
    fileHeat: meanOf(files, heat),
    fileFixHeat: maxOf(fileFixes, heat),
    fileAge: meanOf(files, (edits) => age(edits[0])),
    fileRest: meanOf(files, (edits) => age(edits.at(-1))),
    fileAuthors: meanOf(files, (edits) => distinct(edits, ({ commit }) => commit.authorId)),
  };
}

function fixesAmong(edits: readonly PastEdit[]): PastEdit[] {
  return edits.filter(({ by }) => by.fix);
}

/** Counts each edit by its share of its commit, so that a sweep counts for little. */
function shares(edits: readonly PastEdit[]): number {
  return sumOf(edits, ({ lines, commit }) => lines / Math.max(1, commit.reviewAdded + commit.reviewDeleted));
}
