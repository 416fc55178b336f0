import { UserError } from '../errors.ts';
import { LostPlace, type Page, type TrackerAccess } from './tracker.ts';
import { TRACKERS, type TrackerOptions } from './trackers.ts';
import type { Pass, TrackerSnapshot } from './types.ts';
import type { BugTerms } from './vocabulary.ts';

const MAX_UPDATES = 500_000;
/** No list of changes tells of an issue that was deleted or moved away, and it could block releases for ever. */
const REREAD_MS = 7 * 86_400_000;

export interface SyncOutcome {
  /** All that was read, also when the sync stopped early. Store it, and the next sync goes on from there. */
  snapshot: TrackerSnapshot;
  /** Why the records are incomplete or out of date. Show it, since silence would look like a project without bugs. */
  problem: UserError | null;
}

type Read = (since: number | null, bookmark: string | null) => AsyncIterable<Page> | Page[];

/**
 * Brings a snapshot up to date, asking only for what changed since. Once a week everything is read again, but never by
 * a sync that has a `deadline`.
 */
export async function syncTracker(
  { tracker = { type: 'github' }, bugLabels, bugTypes }: BugTerms & { tracker?: TrackerOptions },
  access: TrackerAccess,
  previous: TrackerSnapshot | null,
  deadline?: AbortSignal,
): Promise<SyncOutcome> {
  const source = JSON.stringify([tracker, access.environment.GITHUB_REPOSITORY, bugLabels, bugTypes]);
  const empty: TrackerSnapshot = { source, begun: Date.now(), cursor: null, records: [] };
  const reading = { ...access, terms: { bugLabels, bugTypes }, signal: deadline, spent: { requests: 0 } };
  const read: Read = (since, bookmark) => TRACKERS.get(tracker.type)!.read(tracker, { ...reading, since, bookmark });

  const { replacement, ...base } = previous?.source === source ? previous : empty;
  const outcome = await catchUp(base, read, deadline);
  // Whoever may no longer read a tracker must not go on seeing what it held.
  if (outcome.problem?.code === 'tracker-not-allowed') return { ...outcome, snapshot: empty };
  const isDue = Date.now() - outcome.snapshot.begun >= REREAD_MS;
  if (outcome.problem || deadline || !isDue) return { ...outcome, snapshot: { ...outcome.snapshot, replacement } };
  // The present records are up to date, and serve for as many syncs as their replacement takes.
  const { snapshot, problem } = await catchUp(replacement ?? empty, read);
  return { snapshot: problem ? { ...outcome.snapshot, replacement: snapshot } : snapshot, problem: null };
}

/** Finishes the pass that the last sync left, and then reads what has changed since that began. */
async function catchUp(start: TrackerSnapshot, read: Read, deadline?: AbortSignal): Promise<SyncOutcome> {
  if (!start.pass) return runPass(start, read, deadline);
  const { snapshot, problem } = await runPass(start, read, deadline);
  if (problem && !(problem instanceof LostPlace)) return { snapshot, problem };
  return runPass({ ...snapshot, pass: undefined }, read, deadline);
}

async function runPass(start: TrackerSnapshot, read: Read, deadline?: AbortSignal): Promise<SyncOutcome> {
  const isAfresh = start.cursor === null && !start.pass;
  const records = new Map((isAfresh ? [] : start.records).map((record) => [record.key, record]));
  const pass: Pass = { ...(start.pass ?? { begun: Date.now(), bookmark: null, newest: start.cursor }) };
  const begun = isAfresh ? pass.begun : start.begun;
  let count = 0;
  try {
    for await (const { updates, bookmark } of read(start.cursor, pass.bookmark)) {
      count += updates.length;
      if (Math.max(count, records.size) > MAX_UPDATES) throw tooLarge();
      for (const { record, updated } of updates) {
        records.set(record.key, record);
        if (updated !== null) pass.newest = Math.max(pass.newest ?? 0, updated);
      }
      pass.bookmark = bookmark ?? pass.bookmark;
    }
  } catch (error) {
    if (!(error instanceof UserError || deadline?.aborted)) throw error;
    // A list that was read to its end and then refused has nothing to go on with.
    const isRefused = error instanceof UserError && error.code === 'tracker-no-bugs';
    const snapshot =
      pass.bookmark === null || isRefused ? start : { ...start, begun, records: [...records.values()], pass };
    return { snapshot, problem: error instanceof UserError ? error : tooSlow() };
  }
  // An issue on an early page may have changed again while the later ones were read.
  const cursor = pass.newest && Math.min(pass.newest, Math.floor(pass.begun / 1000));
  return { snapshot: { source: start.source, begun, cursor, records: [...records.values()] }, problem: null };
}

function tooLarge(): UserError {
  const message = `The tracker lists more than ${MAX_UPDATES} issues.`;
  return new UserError('tracker-too-large', message, 'Name fewer projects, or use an export of the bugs alone.');
}

function tooSlow(): UserError {
  return new UserError('tracker-slow', 'The bug tracker did not answer in time.', 'Try again later.');
}
