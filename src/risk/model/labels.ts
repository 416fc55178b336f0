import type { Fix } from '../../history/bugs/types.ts';
import { DAY, YEAR } from '../../history/evidence/subject.ts';
import type { IndexedCommit } from '../../history/types.ts';

const YOUNGEST_EXAMPLE_DAYS = 90;

/** The commits that fixes were traced to. */
export function buggyCommits(fixes: readonly Fix[]): Set<string> {
  return new Set(fixes.flatMap(({ inducing }) => inducing.map(({ commit }) => commit)));
}

/**
 * What a commit is worth as an example. One that is too recent is none, clean or buggy, since keeping only its bugs
 * would inflate every rate. An older clean one counts for the share of bugs that would have been fixed by its age: in
 * the training projects, half after three months and four fifths after two years.
 */
export function exampleWeight(commit: IndexedCommit, buggy: boolean, now: number): number {
  const days = (now - commit.committedAt) / DAY;
  if (days < YOUNGEST_EXAMPLE_DAYS) return 0;
  return buggy ? 1 : 1 - Math.exp(-((days / 230) ** 0.42));
}

/** Rates that are reported as observed rest only on commits a year old. */
export function isMature(commit: IndexedCommit, now: number): boolean {
  return now - commit.committedAt >= YEAR;
}
