import type { Cause, Fix, Identities } from '../../history/bugs/types.ts';
import type { Ancestry, History } from '../../history/types.ts';

/** A wider fix is mostly propagation or tidying. */
const FOCUSED_FILES = 10;

/** A bug that a release shipped with. */
export interface Defect extends Identities {
  fix: Fix;
  /** Null when the fix could not be traced. */
  cause: Cause | null;
}

/** Whether a release has a commit, itself or as a cherry-pick. */
function shippedIn(history: History, ancestry: Ancestry): (commit: string) => boolean {
  const patches = new Set(ancestry.commits.map((commit) => commit.patchId));
  patches.delete(null);
  return (commit) => ancestry.has(commit) || patches.has(history.commit(commit).patchId);
}

/**
 * The fixes that a release lacks although it has their cause; the likeliest suspect stands in where no cause is
 * asserted. A method or class is defective if it leads to that cause, and a file if a focused fix changed it.
 */
export function defectsIn(history: History, ancestry: Ancestry, fixes: readonly Fix[]): Defect[] {
  const shipped = shippedIn(history, ancestry);
  return fixes.flatMap((fix) => {
    if (!isCertain(fix) || shipped(fix.commit) || fix.related.some((commit) => ancestry.has(commit))) return [];
    const suspects = fix.inducing.length > 0 ? fix.inducing : fix.candidates.slice(0, 1);
    const causes = suspects.filter(({ commit }) => shipped(commit));
    if (causes.length === 0 && suspects.length > 0) return [];
    const [classes, methods] = [causes.flatMap((cause) => cause.classes), causes.flatMap((cause) => cause.methods)];
    const files = fix.files.length <= FOCUSED_FILES ? fix.files : causes.flatMap((cause) => cause.files);
    return [{ fix, cause: causes[0] ?? null, files, classes, methods }];
  });
}

/** The commits for one bug share this. */
export function bugOf(fix: Fix): string {
  return fix.bug?.key ?? [fix.commit, ...fix.related].sort()[0]!;
}

/** About half of the messages that only name a ticket are fixes. That is sure enough for a feature, but not for a label. */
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
