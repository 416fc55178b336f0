import type { Bugs } from '../history/bugs/types.ts';
import type { ChangeRecord, History, IndexedCommit } from '../history/types.ts';
import { Ledger } from './past.ts';
import { reviewOf } from './review.ts';
import { type ShippedModel, shippedModel } from './shipped-model.ts';
import type { Subject } from './subject.ts';

/** Cheap to make: what is worth keeping is remembered for as long as the history is open. */
export interface RiskContext {
  history: History;
  bugs: Bugs;
  shipped: ShippedModel;
}

export function riskContext(history: History, bugs: Bugs, shipped: ShippedModel = shippedModel()): RiskContext {
  return { history, bugs, shipped };
}

const memories = new WeakMap<History, { epoch: string; values: Map<string, unknown> }>();

/** Keeps a value derived from a history until that history is rebuilt. */
export function remembered<Value>(history: History, name: string, make: () => Value): Value {
  if (memories.get(history)?.epoch !== history.epoch)
    memories.set(history, { epoch: history.epoch, values: new Map() });
  const { values } = memories.get(history)!;
  if (!values.has(name)) values.set(name, make());
  return values.get(name) as Value;
}

export interface Authorship {
  messages: readonly string[];
  time: number;
  author: string;
}

/** A change on top of `base`, which sees that commit's ancestors and nothing else. */
export function subjectOf(history: History, record: ChangeRecord, base: string | null, by: Authorship): Subject {
  const lineage = {
    record,
    time: by.time,
    author: by.author,
    // Overlapping calls share the ledger, so each use moves it back into place.
    get past() {
      return ledgerOf(history).moveTo(base);
    },
  };
  return { change: record.change, review: reviewOf(record.change), messages: by.messages, lineage };
}

export function ledgerOf(history: History): Ledger {
  return remembered(history, 'ledger', () => new Ledger(history));
}

/** A merge is judged by all that it brings to its first parent. */
export async function commitSubject(history: History, commit: IndexedCommit): Promise<Subject> {
  const base = commit.parents[0] ?? null;
  const record = await (commit.parents.length > 1 ? history.overlay(base, commit.id) : history.record(commit.id));
  return subjectOf(history, record, base, authorshipOf([commit]));
}

/** Of one or more commits, oldest first. */
export function authorshipOf(commits: readonly IndexedCommit[]): Authorship {
  const { committedAt, authorId } = commits.at(-1)!;
  return { messages: commits.map(({ message }) => message), time: committedAt, author: authorId };
}
