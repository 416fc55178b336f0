import { groupBy } from '../../collections.ts';
import { pullRequests } from '../../history/bugs/links.ts';
import type { History, IndexedCommit } from '../../history/types.ts';
import { subjectLine } from '../../words.ts';
import { titleOf } from '../code/code.ts';
import type { Shipment } from '../code/shipment.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { isChanged } from '../ranking/regressions.ts';
import type { PlanItem, RankedElement, RiskyCommit } from '../types.ts';

const SQUASHED = /\((#\d+)\)$/;

export function riskiest(
  { risks }: ReleaseSnapshot,
  shipment: Shipment,
  commits: Iterable<IndexedCommit>,
): RiskyCommit[] {
  return [...commits]
    .filter((commit) => risks.get(commit) && shipment.concerns(commit))
    .map((commit) => ({ commit: commit.id, subject: subjectLine(commit), probability: risks.get(commit)! }))
    .sort((a, b) => b.probability - a.probability);
}

/** For each changed method, its riskiest commit in the release, and the pull request that brought that in. */
export async function changesOf(
  history: History,
  { span, risks, methods: profiles }: ReleaseSnapshot,
  methods: RankedElement[],
): Promise<PlanItem['change'][]> {
  const riskOf = (commit: IndexedCommit): number => risks.get(commit) ?? 0;
  const changed = groupBy(profiles.filter(isChanged), ({ unit }) => unit.path);
  const commits = methods.map(({ path, startLine, name }) => {
    const own = changed.get(path)!.find(({ unit }) => unit.startLine === startLine && titleOf(unit) === name);
    return own!.activity.releaseEdits.map(({ commit }) => commit).reduce((a, b) => (riskOf(b) > riskOf(a) ? b : a));
  });
  // The last merge comes after the newest Java change.
  await history.index([span.point.commit]);
  const ancestry = history.ancestry(span.point.commit);
  const since = Math.min(...commits.map(({ committedAt }) => committedAt));
  const recent = ancestry.commits.filter(({ committedAt }) => committedAt >= since);
  const merged = pullRequests(history, { ...ancestry, commits: recent });
  return commits.map((commit) => {
    const subject = subjectLine(commit);
    const pullRequest = merged.get(commit.id)?.key ?? SQUASHED.exec(subject)?.[1] ?? null;
    return { commit: commit.id, subject, probability: riskOf(commit), pullRequest };
  });
}
