import { readFile } from 'node:fs/promises';
import type { Config } from '../config/schema.ts';
import { UserError } from '../errors.ts';
import type { History } from '../history/types.ts';
import type { BugRecord, TrackerSnapshot } from '../trackers/types.ts';
import { readHeadFile } from './settings.ts';

const SNAPSHOT = 'tracker-1.json';

/** The records of a CSV or JSON export from Jira or GitHub. */
export async function readBugExport(file: string, config: Config): Promise<BugRecord[]> {
  const bytes = await readFile(file).catch((cause) => {
    const advice = 'Name a CSV or JSON export from Jira or GitHub.';
    throw new UserError('unreadable-file', `Cannot read ${file} (${cause.code}).`, advice, { cause });
  });
  return (await import('../trackers/export.ts')).readExport(bytes, config);
}

/** The records of the configured tracker, reached as the environment allows. When it fails, those read so far serve. */
export async function syncBugRecords(
  history: History,
  config: Config,
  notify: (notice: string) => void,
): Promise<{ records: BugRecord[]; incomplete: boolean }> {
  if (!config.tracker) return { records: [], incomplete: false };
  const { syncTracker } = await import('../trackers/sync.ts');
  const stored = history.derived.read(SNAPSHOT);
  const previous: TrackerSnapshot | null = stored && JSON.parse(stored.toString());
  const access = { environment: process.env, readFile: (path: string) => readHeadFile(history.repository, path) };
  const { snapshot, problem } = await syncTracker(config, access, previous);
  history.derived.write(SNAPSHOT, JSON.stringify(snapshot));
  if (problem) {
    const instead = snapshot.records.length > 0 ? 'the issues read so far' : 'commit messages and changelogs alone';
    notify(`${problem.message} ${problem.advice} For now, fixes are found from ${instead}.`);
  }
  return { records: snapshot.records, incomplete: problem !== null };
}
