// Who may read the operator's Jira. Anybody can name a project in a configuration file, so in the App JIRA_URL serves
// only the owners in JIRA_OWNERS. That holds without a token too: a site behind a firewall may ask for none.
// The CLI and the Action run with their user's own access, and need no such list.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { allowedSites } from '../trackers/jira-access.ts';
import type { Environment } from '../trackers/tracker.ts';
import type { Folder } from './disk/folders.ts';

const RECORDS = 'tracker.json';
/** Says for whom, and with what access, the records beside it were read. */
const STAMP = 'tracker-access.json';

/** The variables that an analyst gets for this owner's repositories. */
export function variablesFor(owner: string, variables: Environment): Environment {
  if (namedOwners(variables).includes(owner.toLowerCase())) return variables;
  const { JIRA_URL, JIRA_EMAIL, JIRA_TOKEN, ...open } = variables;
  return open;
}

/** What to tell an operator whose Jira serves nobody. */
export function unusedCredentials(variables: Environment): string | null {
  if (!variables.JIRA_URL?.trim() || namedOwners(variables).length > 0) return null;
  return 'JIRA_URL serves no repository. Name the GitHub accounts that may use it in JIRA_OWNERS, or list a public site in JIRA_PUBLIC_URLS.';
}

/**
 * Deletes Jira's records if the owner's access has changed since they were read, and says whether it did. A failed sync
 * keeps the older records, so they would feed comments for ever. Without `owner`, it is the one that they were read for.
 */
export async function dropStaleRecords({ cache }: Folder, variables: Environment, owner?: string): Promise<boolean> {
  if (owner === undefined && !existsSync(cache)) return false;
  const stamp = await readJson<{ owner: string; access: string }>(join(cache, STAMP));
  const reader = owner ?? stamp?.owner;
  const access = reader === undefined ? null : accessOf(reader, variables);
  if (stamp?.access === access && stamp.owner === reader) return false;

  const records = await readJson<{ snapshot: { source: string } | null }>(join(cache, RECORDS));
  const isStale = stamp?.access !== access && records?.snapshot?.source.includes('"type":"jira"') === true;
  if (isStale) await rm(join(cache, RECORDS), { force: true });
  if (reader !== undefined) {
    await mkdir(cache, { recursive: true });
    await writeFile(join(cache, STAMP), JSON.stringify({ owner: reader, access }));
  }
  return isStale;
}

/** The sites that this owner may read, and as whom. It holds no secret, since snapshots carry it. */
function accessOf(owner: string, variables: Environment): string {
  const own = variablesFor(owner, variables);
  const sites = allowedSites({ ...own, GITHUB_REPOSITORY: `${owner}/` });
  return JSON.stringify(sites.map(({ url, headers }) => [url, 'authorization' in headers && (own.JIRA_EMAIL ?? '')]));
}

function namedOwners({ JIRA_OWNERS = '' }: Environment): string[] {
  return JIRA_OWNERS.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/** Null when it is missing or damaged. */
function readJson<Content>(path: string): Promise<Content | null> {
  return readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => null);
}
