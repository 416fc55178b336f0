import type { Fix } from '../history/bugs/types.ts';
import type { IndexedCommit } from '../history/types.ts';
import { YEAR } from './subject.ts';

/** The commits that fixes were traced to. */
export function buggyCommits(fixes: readonly Fix[]): Set<string> {
  return new Set(fixes.flatMap(({ inducing }) => inducing.map(({ commit }) => commit)));
}

/** A younger commit is no example, clean or buggy: keeping only its bugs would inflate every rate. */
export function oldEnoughToJudge(commit: IndexedCommit, now: number): boolean {
  return now - commit.committedAt >= YEAR;
}
