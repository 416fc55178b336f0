import { deserialize, serialize } from 'node:v8';
import type { IndexedCommit } from '../history/types.ts';
import { commitSubject, type RiskContext, remembered } from './context.ts';
import { featuresOf } from './features/features.ts';
import { rowOf, shippedProbabilities } from './shipped-model.ts';

/** A commit's features, and what the shipped model makes of them. Neither depends on labels, so neither goes stale. */
export interface ScoredRow {
  row: number[];
  shipped: number;
}

/** Fewer new rows than this are quicker to compute again than to save. */
const WORTH_SAVING = 50;

/** The rows of commits that change behaviour, kept in the index. Parents first is the quickest order. */
export async function rowsOf(context: RiskContext, commits: readonly IndexedCommit[]) {
  const { history, shipped } = context;
  const name = `risk-rows-${context.id}`;
  const store = remembered(history, name, () => {
    const saved = history.derived.read(name);
    const rows = saved ? unpack(saved) : new Map<string, ScoredRow>();
    return { rows, saved: rows.size };
  });
  const missing = commits.filter(({ id }) => !store.rows.has(id));
  const rows: number[][] = [];
  for (const commit of missing) rows.push(rowOf(shipped, featuresOf(await commitSubject(context, commit))));
  for (const [at, probability] of shippedProbabilities(shipped, rows).entries()) {
    store.rows.set(missing[at]!.id, { row: rows[at]!, shipped: probability });
  }
  // Saving rewrites every row, so a long replay does it ever more rarely.
  if (store.rows.size - store.saved >= Math.max(WORTH_SAVING, store.saved / 50)) {
    history.derived.write(name, pack(store.rows));
    store.saved = store.rows.size;
  }
  return commits.map(({ id }): ScoredRow => store.rows.get(id)!);
}

function pack(rows: Map<string, ScoredRow>): Buffer {
  const all = [...rows.values()];
  const width = all[0]!.row.length;
  const values = new Float32Array(all.length * width);
  for (const [at, { row }] of all.entries()) values.set(row, at * width);
  return serialize([[...rows.keys()], all.map(({ shipped }) => shipped), values]);
}

function unpack(saved: Buffer): Map<string, ScoredRow> {
  const [ids, probabilities, values] = deserialize(saved) as [string[], number[], Float32Array];
  const width = values.length / ids.length;
  const rowAt = (at: number) => Array.from(values.subarray(at * width, (at + 1) * width));
  return new Map(ids.map((id, at) => [id, { row: rowAt(at), shipped: probabilities[at]! }]));
}
