import type { BugRecord } from '../../trackers/types.ts';
import { subjectLine } from '../../words.ts';
import type { IndexedCommit } from '../types.ts';
import type { ChangelogView } from './changelog-reader.ts';
import { keysOfMessage, type Link } from './links.ts';
import { fixProbability, isHousekeeping, mentionsIssue } from './message.ts';
import type { BugReport, FixSource } from './types.ts';

/** A larger change that only calls itself a fix is mostly something else. */
const LARGEST_UNCONFIRMED_FIX = 1000;
/** A commit that adds more keys than this to a changelog is writing release notes. */
const MOST_OWN_ENTRIES = 2;
/** A message without any cue lies above this. */
const PLAINLY_NO_FIX = 0.2;
/** A feature's description mentions failures too, so only a subject, or a brief note on an issue, is more certain. */
const BODY_ONLY = 0.6;
const LONG_MESSAGE = 500;

/** What was known at one time. */
export interface KnownBugs {
  time: number;
  /** Only those reported by then. */
  records: ReadonlyMap<string, BugRecord>;
  /** By Jira project, the highest number among the records. */
  highest: ReadonlyMap<string, number>;
  changelog: ChangelogView;
  pullRequests: ReadonlyMap<string, Link>;
}

/** What a message says by itself. It never changes, so it is stored. */
export interface MessageCues {
  keys: string[];
  housekeeping: boolean;
  probability: number;
}

export interface Verdict {
  source: FixSource;
  certainty: number;
  knownAt: number;
  bug: BugReport | null;
}

export function readMessage(message: string): MessageCues {
  return { keys: keysOfMessage(message), housekeeping: isHousekeeping(message), probability: fixProbability(message) };
}

export function recordsAt(all: readonly BugRecord[], time: number): Pick<KnownBugs, 'records' | 'highest'> {
  const records = new Map<string, BugRecord>();
  const highest = new Map<string, number>();
  for (const record of all) {
    if ((record.reported ?? 0) > time) continue;
    records.set(record.key, record);
    const [project, number] = record.key.split('-');
    if (number) highest.set(project!, Math.max(highest.get(project!) ?? 0, Number(number)));
  }
  return { records, highest };
}

/** Whether a commit that changes production behaviour fixes a bug. A tracker outranks a changelog, and that a message. */
export function verdictOn(commit: IndexedCommit, cues: MessageCues, known: KnownBugs): Verdict | null {
  if (cues.housekeeping) return null;
  const links = linksOf(commit, cues, known);
  function confirmed(source: FixSource, { key, since }: Link, told: number): Verdict {
    return { source, certainty: 1, knownAt: Math.max(commit.committedAt, since, told), bug: reportOf(key, known) };
  }

  const classified = links.filter(({ key }) => typeof known.records.get(key)?.bug === 'boolean');
  for (const link of classified) {
    const { bug, state, reported, resolved } = known.records.get(link.key)!;
    // A duplicate or "not a bug" verdict counts only once it was given.
    if (bug && (state !== 'rejected' || (resolved ?? 0) > known.time)) return confirmed('tracker', link, reported ?? 0);
  }
  if (classified.length > 0) return null;

  const listed = links.flatMap((link) => {
    const entry = known.changelog.entries.get(link.key);
    return entry && entry.since <= known.time ? [{ link, ...entry }] : [];
  });
  const entry = listed.find(({ fix }) => fix);
  const certainty = certaintyOf(commit, cues, known);
  if (entry) {
    const verdict = confirmed('changelog', entry.link, entry.since);
    if (certainty >= 0.5) return { ...verdict, knownAt: commit.committedAt };
    // Some changelogs file speed-ups and clean-ups under "fix".
    return certainty < PLAINLY_NO_FIX ? { ...verdict, certainty: 0.5 } : verdict;
  }
  if (listed.length > 0 || certainty < 0.5) return null;
  // Beside a Jira key, a number is the pull request's.
  const link = links.find(({ key }) => !key.startsWith('#')) ?? links[0];
  const brief = commit.message.length <= LONG_MESSAGE && mentionsIssue(commit.message);
  const plain = brief || fixProbability(subjectLine(commit), true) > BODY_ONLY;
  return {
    source: 'message',
    certainty: plain ? certainty : Math.min(certainty, BODY_ONLY),
    knownAt: commit.committedAt,
    bug: link ? reportOf(link.key, known) : null,
  };
}

function certaintyOf(commit: IndexedCommit, { keys, probability }: MessageCues, known: KnownBugs): number {
  if (commit.reviewAdded + commit.reviewDeleted > LARGEST_UNCONFIRMED_FIX) return 0;
  // Exports often hold bugs only, so an issue that one skips is probably none. But the export may just be partial.
  const skipped = keys.some((key) => {
    const [project, number] = key.split('-');
    return Number(number) < (known.highest.get(project!) ?? 0) && !known.records.has(key);
  });
  return skipped ? fixProbability(commit.message, false) : probability;
}

/** Issues first, then the pull requests that closed them. */
export function linksOf(commit: IndexedCommit, { keys }: MessageCues, known: KnownBugs): Link[] {
  const entries = known.changelog.addedBy.get(commit.id) ?? [];
  const own = keys.length === 0 && entries.length <= MOST_OWN_ENTRIES ? entries : keys;
  const links = own.map((key) => ({ key, since: commit.committedAt }));
  const merged = known.pullRequests.get(commit.id);
  if (merged && merged.since <= known.time) links.push(merged);
  const closed = links.flatMap(
    ({ key, since }) => known.records.get(key)?.closes.map((issue) => ({ key: issue, since })) ?? [],
  );
  return [...closed, ...links];
}

export function reportOf(key: string, known: KnownBugs): BugReport {
  const { url = null, severity = null, reported = null, affectedVersions = [] } = known.records.get(key) ?? {};
  return { key, url, severity, reportedAt: reported, affectedVersions };
}
