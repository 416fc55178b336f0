import { createHash } from 'node:crypto';
import { configured } from '../changes/configured.ts';
import type { Change } from '../changes/types.ts';
import { pathMatcher } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import type { Bugs } from '../history/bugs/types.ts';
import type { ChangeRecord, FileTouch, History, IndexedCommit } from '../history/types.ts';
import { changesBehaviour, Ledger } from './past.ts';
import { reviewOf } from './review.ts';
import { type ShippedModel, shippedModel } from './shipped-model.ts';
import type { Subject } from './subject.ts';

/** Cheap to make: what is worth keeping is remembered for as long as the history is open. */
export interface RiskContext {
  history: History;
  bugs: Bugs;
  shipped: ShippedModel;
  /** Names what is cached: it differs whenever a stored row could. */
  id: string;
  /** Applies the `ignore` and `tests` settings, which the index knows nothing of. */
  configure(change: Change): Change;
  /** The production files that an indexed commit touched, under those settings. */
  production(commit: IndexedCommit): FileTouch[];
}

export interface RiskOptions {
  config?: Pick<Config, 'ignore' | 'tests'>;
  shipped?: ShippedModel;
}

export function riskContext(history: History, bugs: Bugs, options: RiskOptions = {}): RiskContext {
  const { config: { ignore, tests } = { ignore: [], tests: [] }, shipped = shippedModel() } = options;
  const excluded = pathMatcher([...ignore, ...tests]);
  return {
    history,
    bugs,
    shipped,
    id: fingerprint([shipped.id, ignore, tests]),
    configure: configured({ ignore, tests }),
    production: ({ id }) =>
      history.touches(id).files.filter(({ kind, path }) => kind === 'production' && !excluded(path)),
  };
}

/** Whether the model scores an indexed commit: some production line of it needs review. */
export function isModelled(context: RiskContext, commit: IndexedCommit): boolean {
  return changesBehaviour(commit) && context.production(commit).some(changesBehaviour);
}

export function fingerprint(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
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
export function subjectOf(context: RiskContext, record: ChangeRecord, base: string | null, by: Authorship): Subject {
  const lineage = {
    record,
    time: by.time,
    author: by.author,
    // Overlapping calls share the ledger, so each use moves it back into place.
    get past() {
      return ledgerOf(context.history).moveTo(base);
    },
  };
  const change = context.configure(record.change);
  return { change, review: reviewOf(change), messages: by.messages, lineage };
}

export function ledgerOf(history: History): Ledger {
  return remembered(history, 'ledger', () => new Ledger(history));
}

/** A merge is judged by all that it brings to its first parent. */
export async function commitSubject(context: RiskContext, commit: IndexedCommit): Promise<Subject> {
  const { history } = context;
  const base = commit.parents[0] ?? null;
  const record = await (commit.parents.length > 1 ? history.overlay(base, commit.id) : history.record(commit.id));
  return subjectOf(context, record, base, authorshipOf([commit]));
}

/** Of one or more commits, oldest first. */
export function authorshipOf(commits: readonly IndexedCommit[]): Authorship {
  const { committedAt, authorId } = commits.at(-1)!;
  return { messages: commits.map(({ message }) => message), time: committedAt, author: authorId };
}
