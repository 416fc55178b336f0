import { linesToReview } from '../changes/review-lines.ts';
import type { Change } from '../changes/types.ts';
import { PastCursor } from '../history/evidence/past.ts';
import type { Subject } from '../history/evidence/subject.ts';
import type { ChangeRecord, History, IndexedCommit } from '../history/types.ts';
import type { RiskContext } from './context.ts';

export interface Authorship {
  messages: readonly string[];
  time: number;
  author: string;
}

/** A change on top of `base`, which sees that commit's ancestors and nothing else. */
export function subjectOf(context: RiskContext, record: ChangeRecord, base: string | null, by: Authorship): Subject {
  const lineage = {
    record,
    history: context.history,
    time: by.time,
    author: by.author,
    // Overlapping calls share the cursor, so each use moves it back into place.
    get past() {
      return pastCursorOf(context.history).moveTo(base);
    },
  };
  const change = context.configure(record.change);
  return { change, review: linesToReview(change), messages: by.messages, lineage };
}

/** By the table of commits, since their numbers hold only until that is loaded again. */
const cursors = new WeakMap<History['commits'], PastCursor>();

export function pastCursorOf(history: History): PastCursor {
  if (!cursors.has(history.commits)) cursors.set(history.commits, new PastCursor(history));
  return cursors.get(history.commits)!;
}

/**
 * A merge is judged by all that it brings to its first parent. The index proves only production code, which is enough
 * for a score; a report passes the change as `analysed` in full.
 */
export async function commitSubject(context: RiskContext, commit: IndexedCommit, analysed?: Change): Promise<Subject> {
  const { history } = context;
  const base = commit.parents[0] ?? null;
  const record = await (analysed || commit.parents.length > 1
    ? history.overlay(base, commit.id, analysed)
    : history.record(commit.id));
  const brought = commit.parents.length > 1 ? await history.repository.commits([commit.id], [base!]) : [];
  const messages = brought.filter(({ parents }) => parents.length < 2).map(({ message }) => message);
  return subjectOf(context, record, base, { ...authorshipOf([commit]), ...(messages.length > 0 && { messages }) });
}

/** Of one or more commits, oldest first. */
export function authorshipOf(commits: readonly IndexedCommit[]): Authorship {
  const { committedAt, authorId } = commits.at(-1)!;
  return { messages: commits.map(({ message }) => message), time: committedAt, author: authorId };
}
