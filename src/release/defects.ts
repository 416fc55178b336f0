import type { Cause, Fix, Identities } from '../history/bugs/types.ts';
import type { Ancestry, History } from '../history/types.ts';

/** A bug that a release shipped with. */
export interface Defect extends Identities {
  fix: Fix;
  /** Null when the fix could not be traced. */
  cause: Cause | null;
}

/** Whether a release has a commit, itself or as a cherry-pick. */
export function shippedIn(history: History, ancestry: Ancestry): (commit: string) => boolean {
  const patches = new Set(ancestry.commits.map((commit) => commit.patchId));
  patches.delete(null);
  return (commit) => ancestry.has(commit) || patches.has(history.commit(commit).patchId);
}

/**
 * The fixes that a release lacks although it has their cause. The likeliest suspect stands in where no cause is
 * asserted, and a fix without any counts against the code that it changed.
 */
export function defectsIn(history: History, ancestry: Ancestry, fixes: readonly Fix[]): Defect[] {
  const shipped = shippedIn(history, ancestry);
  return fixes.flatMap((fix) => {
    if (shipped(fix.commit) || fix.related.some((commit) => ancestry.has(commit))) return [];
    const causes = fix.inducing.length > 0 ? fix.inducing : fix.candidates.slice(0, 1);
    const cause = causes.find(({ commit }) => shipped(commit)) ?? null;
    return cause || causes.length === 0
      ? [{ fix, cause, files: fix.files, classes: fix.classes, methods: fix.methods }]
      : [];
  });
}

/** The commits for one bug share this. */
export function bugOf(fix: Fix): string {
  return fix.bug?.key ?? [fix.commit, ...fix.related].sort()[0]!;
}

/** A message that only names a ticket is a coin toss: enough for a feature, but not to tell users of a bug. */
export function isCertain(fix: Fix): boolean {
  return fix.certainty > 0.7;
}

export function isSevere({ bug }: Fix): boolean {
  return bug?.severity === 'critical' || bug?.severity === 'blocker';
}

/** The number of distinct bugs in each identity. */
export function bugCounts(defects: readonly Defect[], level: keyof Identities): Map<number, number> {
  const bugs = new Map<number, Set<string>>();
  for (const defect of defects) {
    for (const id of defect[level]) bugs.set(id, (bugs.get(id) ?? new Set()).add(bugOf(defect.fix)));
  }
  return new Map([...bugs].map(([id, keys]) => [id, keys.size]));
}
