import { worthCiting } from '../../history/evidence/evidence.ts';
import { count, day, percent, quoted, shortHash } from '../../words.ts';
import { bugOf } from '../dataset/defects.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import type { Profile } from '../features/profiles.ts';
import { YEAR } from '../time.ts';

const MAX_REASONS = 3;
const MANY_BRANCHES = 10;
const MANY_FIXES = 3;
const FORGOTTEN = 5 * YEAR;
/** A commit with less is not worth a mention. */
export const NOTABLE_RISK = 0.1;

type Reason = (profile: Profile, snapshot: ReleaseSnapshot) => string | false;

const REASONS: Reason[] = [releaseChanges, pastFixes, branches, recentChanges, neighbours];

/** The facts behind a rank. They describe code, never people. */
export function reasonsFor(profile: Profile, snapshot: ReleaseSnapshot): string[] {
  const reasons = REASONS.flatMap((reason) => reason(profile, snapshot) || []).slice(0, MAX_REASONS);
  return reasons.length > 0 ? reasons : [`${count(profile.unit.size, 'line')}, with no recent change or fix.`];
}

function releaseChanges({ activity }: Profile, { risks, span }: ReleaseSnapshot): string | false {
  const { edits, releaseEdits, maxC } = activity;
  if (releaseEdits.length === 0) return false;
  const lines = releaseEdits.reduce((sum, edit) => sum + Math.max(edit.added, edit.deleted), 0);
  // A class's own lines leave out those of the classes inside it.
  const changed = lines > 0 ? `${count(lines, 'line')} changed` : 'Changed';
  const commits = count(releaseEdits.length, 'commit');
  const change = `${span.previous && edits.length === releaseEdits.length ? 'New,' : changed} in ${commits}`;
  if (maxC < NOTABLE_RISK) return `${change}.`;
  const { commit } = releaseEdits.find((edit) => risks.get(edit.commit) === maxC)!;
  return `${change} (${quoted(shortHash(commit.id))}: ${percent(maxC)} risk).`;
}

function pastFixes({ activity, time }: Profile): string | false {
  const fixes = activity.fixes.filter(worthCiting);
  if (fixes.length < MANY_FIXES && fixes.every((fix) => fix.time < time - FORGOTTEN)) return false;
  const last = fixes.reduce((a, b) => (b.time >= a.time ? b : a));
  const bugs = count(new Set(fixes.map(bugOf)).size, 'bug');
  return `${bugs} fixed here, last ${quoted(last.bug?.key ?? shortHash(last.commit))} on ${day(last.time)}.`;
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
  return (
    nearby.length > 0 && `${count(new Set(nearby.map(bugOf)).size, 'bug')} fixed elsewhere in its file in two years.`
  );
}
