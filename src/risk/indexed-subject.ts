import { linesToReview } from '../changes/review-lines.ts';
import type { Change } from '../changes/types.ts';
import type { Repository } from '../git/repository.ts';
import type { Commit } from '../git/types.ts';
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

/** Keyed by the table of commits: a cursor holds commits' numbers, which change when that table is loaded again. */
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
  const brought = commit.parents.length > 1 ? await commitsBrought(history.repository, commit.id, base!) : [];
  const messages = brought.map(({ message }) => message);
  return subjectOf(context, record, base, { ...authorshipOf([commit]), ...(messages.length > 0 && { messages }) });
}

/** The commits, merges aside, that `head` brings to `target`, oldest first. */
export async function commitsBrought(repository: Repository, head: string, target: string): Promise<Commit[]> {
  return (await repository.commits([head], [target])).filter(({ parents }) => parents.length < 2);
}

/** Of one or more commits, oldest first. */
export function authorshipOf(commits: readonly IndexedCommit[]): Authorship {
  const { committedAt, authorId } = commits.at(-1)!;
  return { messages: commits.map(({ message }) => message), time: committedAt, author: authorId };
}
