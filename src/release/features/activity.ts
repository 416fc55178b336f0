import type { Fix } from '../../history/bugs/types.ts';
import type { IndexedCommit } from '../../history/types.ts';
import { isCertain } from '../defects.ts';
import type { Edit } from '../edits.ts';
import type { Span } from '../span.ts';
import { DAY, YEAR } from '../time.ts';

/** What was known about the commits at a release. */
export interface Knowledge {
  span: Span;
  fixes: Map<string, Fix>;
  /** The risks of the release's commits, and of other recent ones. */
  risks: Map<IndexedCommit, number>;
}

/** The history of a method, class or file, summed. */
export interface Activity {
  /** The edits that changed its behaviour, parents first. */
  edits: Edit[];
  /** Those of this release. */
  releaseEdits: Edit[];
  fixes: Fix[];
  authors: number;
  recentAuthors: number;
  /** Days since it first appeared, and since its behaviour last changed. */
  age: number;
  quiet: number;
  /** Edits, each divided by the root of its commit's files, with half-lives of 45, 180 and 720 days. */
  heat45: number;
  heat180: number;
  heat720: number;
  fixHeat180: number;
  fixHeat720: number;
  /** Lines changed, refactorings and other harmless edits, and its shares of commit risks; half-life 180 days. */
  churnHeat: number;
  upkeepHeat: number;
  riskHeat: number;
  maxC: number;
  sumC: number;
}

export function activityOf(all: readonly Edit[], { span, fixes, risks }: Knowledge): Activity {
  const activity: Activity = {
    edits: [],
    releaseEdits: [],
    fixes: [],
    authors: 0,
    recentAuthors: 0,
    age: 0,
    quiet: Infinity,
    heat45: 0,
    heat180: 0,
    heat720: 0,
    fixHeat180: 0,
    fixHeat720: 0,
    churnHeat: 0,
    upkeepHeat: 0,
    riskHeat: 0,
    maxC: 0,
    sumC: 0,
  };
  for (const edit of all) {
    const { commit } = edit;
    if (!span.ancestry.has(commit.id)) continue;
    const days = Math.max(0, span.point.time - commit.committedAt) / DAY;
    const slow = 2 ** (-days / 720);
    const fading = slow * slow * slow * slow;
    const focus = 1 / Math.sqrt(Math.max(1, commit.files));
    activity.age = Math.max(activity.age, days);
    if (!edit.behaviour) {
      activity.upkeepHeat += fading * focus;
      continue;
    }
    const churn = edit.added + edit.deleted;
    const risk = risks.get(commit) ?? 0;
    activity.edits.push(edit);
    activity.quiet = Math.min(activity.quiet, days);
    activity.heat45 += fading * fading * fading * fading * focus;
    activity.heat180 += fading * focus;
    activity.heat720 += slow * focus;
    activity.churnHeat += fading * churn;
    activity.riskHeat += (fading * risk * churn) / Math.max(1, churn, commit.reviewAdded + commit.reviewDeleted);
    if (span.commits.has(commit)) {
      activity.releaseEdits.push(edit);
      activity.maxC = Math.max(activity.maxC, risk);
      activity.sumC += risk;
    }
    const fix = fixes.get(commit.id);
    if (fix) {
      if (isCertain(fix)) activity.fixes.push(fix);
      activity.fixHeat180 += fading * focus * fix.certainty;
      activity.fixHeat720 += slow * focus * fix.certainty;
    }
  }
  activity.quiet = Math.min(activity.quiet, activity.age);
  activity.authors = authorsOf(activity.edits);
  activity.recentAuthors = authorsOf(
    activity.edits.filter(({ commit }) => commit.committedAt > span.point.time - YEAR),
  );
  return activity;
}

function authorsOf(edits: Edit[]): number {
  return edits.length < 2 ? edits.length : new Set(edits.map(({ commit }) => commit.authorId)).size;
}
