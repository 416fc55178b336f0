import { CONFIG_PATH, type Config } from '../config/schema.ts';
import { UserError } from '../errors.ts';
import { readExport } from './export.ts';
import { type GitHubAccess, githubUpdates } from './github.ts';
import { jiraUpdates } from './jira.ts';
import { allowedSite, type JiraAccess } from './jira-access.ts';
import type { TrackerSnapshot, Update } from './types.ts';

/** Also ends a sync with a tracker whose pages go round in a circle. */
const MAX_UPDATES = 500_000;

/** Everything that a sync may reach. It comes from the operator; the configuration only chooses within it. */
export interface TrackerAccess {
  github?: GitHubAccess;
  jira: JiraAccess;
  /** Reads from the default branch's tree, never from disk. */
  readFile(path: string): Promise<Uint8Array | null>;
}

/**
 * Brings a snapshot up to date, asking only for what changed since. Any failure is a `UserError` and leaves
 * `previous` as it was: show it, since going on in silence would look like a project without bugs.
 * Without a `tracker` option, GitHub is read if there is access to it.
 */
export async function syncTracker(
  config: Config,
  access: TrackerAccess,
  previous: TrackerSnapshot | null,
  signal?: AbortSignal,
): Promise<TrackerSnapshot> {
  const tracker = config.tracker ?? { type: access.github ? 'github' : 'none' };
  const home = tracker.type === 'github' ? access.github?.repository : null;
  const source = JSON.stringify([tracker, home, config.bugLabels, config.bugTypes]);
  const empty = { source, cursor: null, records: [] };
  const base = previous?.source === source ? previous : empty;

  switch (tracker.type) {
    case 'none':
      return empty;
    case 'export': {
      const bytes = await access.readFile(tracker.file);
      if (bytes) return { ...empty, records: readExport(bytes, config) };
      const advice = `Commit it, or correct tracker.file in ${CONFIG_PATH}.`;
      throw new UserError('tracker-export-missing', `The export ${tracker.file} is not in the repository.`, advice);
    }
    case 'jira': {
      const site = { ...allowedSite(access.jira, tracker.url), signal };
      return apply(base, jiraUpdates(site, tracker.projects, config, base.cursor));
    }
    case 'github': {
      if (access.github) return apply(base, githubUpdates(access.github, config, base.cursor, signal));
      const advice = 'Set GITHUB_REPOSITORY to owner/name, and GITHUB_TOKEN to a token that may read its issues.';
      throw new UserError('tracker-settings', 'The GitHub repository that holds the issues is not known.', advice);
    }
  }
}

async function apply(base: TrackerSnapshot, updates: AsyncIterable<Update>): Promise<TrackerSnapshot> {
  const records = new Map(base.records.map((record) => [record.key, record]));
  let cursor = base.cursor;
  let count = 0;
  for await (const { record, updated } of updates) {
    if (++count > MAX_UPDATES) {
      const message = `The tracker lists more than ${MAX_UPDATES} issues.`;
      throw new UserError('tracker-too-large', message, 'Name fewer projects, or use an export.');
    }
    records.set(record.key, record);
    if (updated !== null) cursor = Math.max(cursor ?? 0, updated);
  }
  return { source: base.source, cursor, records: [...records.values()] };
}
