import type { History, IndexedCommit } from '../../history/types.ts';
import { lineShares } from '../../risk/lines/ranking.ts';

/** The other commits of a large release carry little of its risk, and their changes are slow to load. */
const RISKIEST = 100;

/** Shares each commit's risk out among the methods, classes and files that hold its risky lines. */
export async function shareOutRisk(history: History, risks: Map<IndexedCommit, number>): Promise<Map<number, number>> {
  const shares = new Map<number, number>();
  const riskiest = [...risks.keys()]
    .filter((commit) => risks.get(commit))
    .sort((a, b) => risks.get(b)! - risks.get(a)!);
  for (const commit of riskiest.slice(0, RISKIEST)) {
    const { change, touches } = await history.record(commit.id);
    for (const { element, share } of lineShares(change)) {
      const touch = touches.elements[element];
      if (!touch) continue;
      for (const id of [touch.id, touch.owner, touch.file.id]) {
        shares.set(id, (shares.get(id) ?? 0) + share * risks.get(commit)!);
      }
    }
  }
  return shares;
}
