import type { IndexedCommit } from '../../history/types.ts';
import type { RiskContext } from '../context.ts';
import { featuresOf } from '../features/features.ts';
import { commitSubject } from '../indexed-subject.ts';
import { remembered } from '../memory.ts';
import { rowOf, shippedProbabilities } from './shipped-model.ts';

/** Fewer new scores than this are quicker to compute again than to save. */
const WORTH_SAVING = 50;
/** Rows that are held at once. */
const BATCH = 1000;

/**
 * What the shipped model makes of commits that change behaviour. It depends on no label, so it never goes stale, and is
 * kept in the index. Parents first is the quickest order.
 */
export async function shippedScores(context: RiskContext, commits: readonly IndexedCommit[]): Promise<number[]> {
  const { history, shipped } = context;
  const name = `risk-scores-${context.id}`;
  const store = remembered(history, name, () => {
    const scores = new Map<string, number>(JSON.parse(history.derived.read(name)?.toString() ?? '[]'));
    return { scores, saved: scores.size };
  });
  const missing = commits.filter(({ id }) => !store.scores.has(id));
  for (let start = 0; start < missing.length; start += BATCH) {
    const batch = missing.slice(start, start + BATCH);
    const rows: number[][] = [];
    for (const commit of batch) rows.push(rowOf(shipped, featuresOf(await commitSubject(context, commit))));
    for (const [at, score] of shippedProbabilities(shipped, rows).entries()) store.scores.set(batch[at]!.id, score);
  }
  if (store.scores.size - store.saved >= WORTH_SAVING) {
    history.derived.write(name, JSON.stringify([...store.scores]));
    store.saved = store.scores.size;
  }
  return commits.map(({ id }) => store.scores.get(id)!);
}
