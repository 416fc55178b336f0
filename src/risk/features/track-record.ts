import { changesBehaviour, type PastEdit } from '../past.ts';
import { daysSince, originsOf, type Subject } from '../subject.ts';
import { distinct, maxOf, meanOf, sumOf } from '../tally.ts';
import type { Features } from './features.ts';

const HALF_LIFE_DAYS = 180;
const RECENT_COMMITS = 200;

/** The history of the very lines, methods and files that a change alters. */
export function trackRecord({ review, lineage }: Subject): Features {
  if (!lineage) return {};
  const { record, past, time, author } = lineage;
  const methods = review.methods.map(({ index }) => {
    const { id, source } = record.touches.elements[index]!;
    return past.ofMember(id).length > 0 ? past.ofMember(id) : past.ofMember(source);
  });
  const files = review.files.map((file) => past.ofFile(record.fileIds[file]!).filter(({ lines }) => lines > 0));
  const origins = originsOf(lineage, review.deleted).filter((origin) => origin !== undefined);
  const heat = (edits: readonly PastEdit[]) => sumOf(edits, (edit) => 2 ** (-daysSince(edit, time) / HALF_LIFE_DAYS));
  const focus = (edits: readonly PastEdit[]) =>
    sumOf(edits, ({ lines, commit }) => lines / Math.max(1, commit.reviewAdded + commit.reviewDeleted));
  const fixes = (edits: readonly PastEdit[]) => edits.filter(({ fix }) => fix);
  const age = (edits: readonly PastEdit[]) => (edits[0] ? Math.log1p(daysSince(edits[0], time)) : 0);
  const rest = (edits: readonly PastEdit[]) => age(edits.slice(-1));
  const recent = past.commits.slice(-RECENT_COMMITS).filter(({ commit }) => changesBehaviour(commit));
  const own = past.ofAuthor(author).slice(-50);
  return {
    methodChanges: maxOf(methods, (edits) => edits.length),
    methodChangesSum: sumOf(methods, (edits) => edits.length),
    methodFixes: maxOf(methods, (edits) => fixes(edits).length),
    methodFixesSum: sumOf(methods, (edits) => focus(fixes(edits))),
    methodHeat: maxOf(methods, heat),
    methodFixHeat: maxOf(methods, (edits) => heat(fixes(edits))),
    methodAge: meanOf(methods, age),
    methodRest: meanOf(methods, rest),
    methodAuthors: maxOf(methods, (edits) => distinct(edits, ({ commit }) => commit.authorId)),
    fileChanges: maxOf(files, (edits) => edits.length),
    fileFocus: meanOf(files, focus),
    fileFixes: maxOf(files, (edits) => focus(fixes(edits))),
    fileFixShare: meanOf(files, (edits) => fixes(edits).length / (edits.length + 2)),
    fileHeat: maxOf(files, heat),
    fileMeanHeat: meanOf(files, heat),
    fileFixHeat: maxOf(files, (edits) => heat(fixes(edits))),
    fileAge: meanOf(files, age),
    fileRest: meanOf(files, rest),
    fileAuthors: meanOf(files, (edits) => distinct(edits, ({ commit }) => commit.authorId)),
    fileOwnership: meanOf(files, (edits) => meanOf(edits, ({ commit }) => commit.authorId === author)),
    lineAge: meanOf(origins, (origin) => Math.log1p(daysSince(origin, time))),
    lineOrigins: distinct(origins, ({ commit }) => commit),
    fixLines: sumOf(origins, ({ fix }) => fix),
    othersLines: meanOf(origins, ({ commit }) => commit.authorId !== author),
    projectFixShare: meanOf(recent, ({ fix }) => fix),
    projectBehaviourShare: recent.length / Math.max(1, Math.min(RECENT_COMMITS, past.commits.length)),
    projectSize: meanOf(recent, ({ commit }) => Math.log1p(commit.reviewAdded)),
    projectAuthors: distinct(recent, ({ commit }) => commit.authorId),
    projectPace: recent[0] ? recent.length / (1 + daysSince(recent[0], time)) : 0,
    sinceOwn: own.length > 0 ? daysSince(own.at(-1)!, time) : 1000,
    ownToday: sumOf(own, (each) => daysSince(each, time) < 1),
    ownSize: meanOf(own, ({ commit }) => Math.log1p(commit.reviewAdded)),
  };
}
