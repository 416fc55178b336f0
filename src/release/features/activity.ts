import type { Fix } from '../../history/bugs/types.ts';
import type { IndexedCommit } from '../../history/types.ts';
import { isCertain } from '../dataset/defects.ts';
import type { Edit } from '../dataset/edits.ts';
import { DAY } from '../time.ts';
import type { Span } from '../timeline/span.ts';

/** What was known about the commits at a release. */
export interface KnownCommits {
  span: Span;
  fixes: Map<string, Fix>;
  /** The risks of the release's commits. */
  risks: Map<IndexedCommit, number>;
  /** The identities whose code is the same as in the previous release, even if it was changed and changed back. */
  same: Set<number>;
}

/** The history of a method, class or file, summed. */
export interface Activity {
  /** The edits that changed its behaviour, parents first. */
  edits: Edit[];
  /** Those of this release. */
  releaseEdits: Edit[];
  fixes: Fix[];
  /** Days since it first appeared, and since its behaviour last changed. */
  age: number;
  quiet: number;
  /** Edits, and fixes, each divided by the root of its commit's files, with a half-life of two years. */
  heat: number;
  fixHeat: number;
  maxC: number;
  sumC: number;
}

const HALF_LIFE_DAYS = 720;

export function activityOf(id: number, all: readonly Edit[], { span, fixes, risks, same }: KnownCommits): Activity {
  const activity: Activity = {
    edits: [],
    releaseEdits: [],
    fixes: [],
    age: 0,
    quiet: Infinity,
    heat: 0,
    fixHeat: 0,
    maxC: 0,
    sumC: 0,
  };
  for (const edit of all) {
    const { commit } = edit;
    if (!span.ancestry.has(commit.id)) continue;
    const days = Math.max(0, span.point.time - commit.committedAt) / DAY;
    activity.age = Math.max(activity.age, days);
    if (!edit.behaviour) continue;
    const heat = Math.exp((-Math.LN2 * days) / HALF_LIFE_DAYS) / Math.sqrt(Math.max(1, commit.files));
    activity.edits.push(edit);
    activity.quiet = Math.min(activity.quiet, days);
    activity.heat += heat;
    // Unchanged text rules an edit out, unless the edit had no lines: then it changed what that text means.
    if (span.commits.has(commit) && !(same.has(id) && edit.added + edit.deleted > 0)) {
      const risk = risks.get(commit) ?? 0;
      activity.releaseEdits.push(edit);
      activity.maxC = Math.max(activity.maxC, risk);
      activity.sumC += risk;
    }
    const fix = fixes.get(commit.id);
    if (fix) activity.fixHeat += heat * fix.certainty;
    if (fix && isCertain(fix)) activity.fixes.push(fix);
  }
  activity.quiet = Math.min(activity.quiet, activity.age);
  return activity;
}
