import type { Fix } from '../../history/bugs/types.ts';
import { fixName, worthCiting } from '../../history/evidence/evidence.ts';
import { distinct } from '../../totals.ts';
import { count, day, percent, quoted, shortHash } from '../../words.ts';
import { bugOf } from '../dataset/defects.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { isNew, type Profile } from '../features/profiles.ts';
import { YEAR } from '../time.ts';

const MAX_REASONS = 3;
const MANY_BRANCHES = 10;
const MANY_FIXES = 3;
const FORGOTTEN = 5 * YEAR;
/** A commit with less is not worth a mention. */
export const NOTABLE_RISK = 0.1;

/** Strongest first. */
const REASONS = { releaseChanges, pastFixes, branches, recentChanges, neighbours };

export type Reason = [kind: keyof typeof REASONS | 'size', sentence: string];

/** The facts behind a rank. They describe code, never people. */
export function reasonsWithKinds(profile: Profile, snapshot: ReleaseSnapshot): Reason[] {
  const reasons = Object.entries(REASONS)
    .map(([kind, reason]) => [kind, reason(profile, snapshot)])
    .filter((reason): reason is Reason => reason[1] !== false);
  if (reasons.length === 0) return [['size', `${count(profile.unit.size, 'line')}, with no recent change or fix.`]];
  return reasons.slice(0, MAX_REASONS);
}

export function reasonsFor(profile: Profile, snapshot: ReleaseSnapshot): string[] {
  return reasonsWithKinds(profile, snapshot).map(([, sentence]) => sentence);
}

/** For one fix or more. */
export function fixesSentence(fixes: Fix[]): string {
  const last = fixes.reduce((a, b) => (b.time >= a.time ? b : a));
  return `${count(distinct(fixes, bugOf), 'bug')} fixed here, last ${fixName(last)} on ${day(last.time)}.`;
}

function releaseChanges(profile: Profile, { risks, span }: ReleaseSnapshot): string | false {
  const { releaseEdits, maxC } = profile.activity;
  if (releaseEdits.length === 0) return false;
  const lines = releaseEdits.reduce((sum, edit) => sum + Math.max(edit.added, edit.deleted), 0);
  // A class's own lines leave out those of the classes inside it.
  const changed = lines > 0 ? `${count(lines, 'line')} changed` : 'Changed';
  const commits = count(releaseEdits.length, 'commit');
  const change = `${span.previous && isNew(profile) ? 'New,' : changed} in ${commits}`;
  if (maxC < NOTABLE_RISK) return `${change}.`;
  const { commit } = releaseEdits.find((edit) => risks.get(edit.commit) === maxC)!;
  return `${change} (${quoted(shortHash(commit.id))}: ${percent(maxC)} risk).`;
}

function pastFixes({ activity, time }: Profile): string | false {
  const fixes = activity.fixes.filter(worthCiting);
  if (fixes.length < MANY_FIXES && fixes.every((fix) => fix.time < time - FORGOTTEN)) return false;
  return fixesSentence(fixes);
}

function branches({ unit }: Profile): string | false {
  return unit.key.includes('#') && unit.complexity > MANY_BRANCHES && `${unit.complexity - 1} conditions.`;
}

function recentChanges({ activity, time }: Profile): string | false {
  const recent = activity.edits.filter(({ commit }) => commit.committedAt > time - YEAR).length;
  return recent > activity.releaseEdits.length && `${count(recent, 'change')} in the last year.`;
}

function neighbours({ activity, enclosing, time }: Profile): string | false {
  const nearby = enclosing.activity.fixes.filter(
    (fix) => worthCiting(fix) && fix.time > time - 2 * YEAR && !activity.fixes.includes(fix),
  );
  return nearby.length > 0 && `${count(distinct(nearby, bugOf), 'bug')} fixed elsewhere in its file in two years.`;
}
