import { groupBy } from '../../collections.ts';
import type { PastCommit } from '../../history/evidence/past.ts';
import { daysSince, type Subject } from '../../history/evidence/subject.ts';
import { meanOf, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';
import { fileHistories, methodHistories } from './track-record.ts';

/** The origins of a file's lines have to be loaded. */
const MOST_FILES = 10;
const SETTLED_DAYS = 90;

type Dated = Pick<PastCommit, 'commit'>;

/** How long the edited lines, methods and files had stood. Code that has stood for long is relied on. */
export function age({ review, lineage }: Subject): Features {
  if (!lineage) return {};
  const { record, time, author, history } = lineage;
  const origins = [...groupBy(review.deleted, ({ file }) => file)].slice(0, MOST_FILES).flatMap(([file, lines]) => {
    const before = record.before(file);
    return before ? lines.map(({ line }) => ({ commit: history.commit(before.origin(line).commit) })) : [];
  });
  const methods = methodHistories(review, lineage);
  const ageOf = (birth?: Dated) => (birth ? Math.log1p(daysSince(birth, time)) : 0);
  const isSettled = (birth?: Dated) => !!birth && daysSince(birth, time) > SETTLED_DAYS;
  return {
    lineAge: meanOf(origins, ageOf),
    settledLines: sumOf(origins, isSettled),
    othersLines: meanOf(origins, ({ commit }) => commit.authorId !== author),
    methodAge: meanOf(methods, ({ edits }) => ageOf(edits[0])),
    settledMethodLines: sumOf(methods, ({ edits, editedLines }) => isSettled(edits[0]) && editedLines),
    fileAge: meanOf(fileHistories(review, lineage), (edits) => ageOf(edits[0])),
  };
}
