import { z } from 'zod';
import { UserError } from '../errors.ts';
import { getJson, type Site, TrackerStatusError } from './http.ts';
import { name, time } from './json-fields.ts';
import type { BugRecord, Update } from './types.ts';
import { type BugTerms, isBug, severityOf, stateOf } from './vocabulary.ts';

/** JQL reads dates in the account's time zone, and the search index lags. */
const OVERLAP_SECONDS = 2 * 86_400;

const fields = z.object({
  summary: z.string().nullish(),
  issuetype: name,
  status: name.nullish(),
  resolution: name.nullish(),
  priority: name.nullish(),
  created: time.nullish(),
  updated: time.nullish(),
  resolutiondate: time.nullish(),
  versions: z.array(name).nullish(),
  fixVersions: z.array(name).nullish(),
});
export const jiraIssue = z.object({ key: z.string(), fields });
type JiraIssue = z.output<typeof jiraIssue>;

const cloudPage = z.object({ issues: z.array(jiraIssue), nextPageToken: z.string().nullish() });
const dataCenterPage = z.object({ issues: z.array(jiraIssue), total: z.number() });

export function jiraRecord({ key, fields }: JiraIssue, terms: BugTerms, siteUrl: string | null): BugRecord {
  return {
    key,
    title: fields.summary ?? '',
    url: siteUrl && `${siteUrl}/browse/${encodeURIComponent(key)}`,
    bug: isBug(fields.issuetype, [], terms),
    state: stateOf(fields.status ?? '', fields.resolution ?? ''),
    severity: severityOf([fields.priority ?? '']),
    reported: fields.created ?? null,
    resolved: fields.resolutiondate ?? null,
    affectedVersions: fields.versions ?? [],
    fixVersions: fields.fixVersions ?? [],
    closes: [],
  };
}

/** Issues of every type, since a commit for a feature is no fix and an issue's type can change. */
export async function* jiraUpdates(
  site: Site,
  projects: readonly string[],
  terms: BugTerms,
  since: number | null,
): AsyncGenerator<Update> {
  if (site.headers.authorization) await getJson(site, `${site.url}/rest/api/2/myself`, z.object({}));
  const day = since === null ? null : new Date((since - OVERLAP_SECONDS) * 1000).toISOString().slice(0, 10);
  const restriction = `project in (${projects.map((project) => JSON.stringify(project)).join(', ')})`;
  const query = {
    // Newest first: an issue that changes meanwhile then pushes others onto later pages, never onto one already read.
    jql: `${restriction}${day ? ` AND updated >= "${day}"` : ''} ORDER BY updated DESC, key DESC`,
    fields: Object.keys(fields.shape).join(','),
    maxResults: '1000',
  };
  let found = false;
  for await (const issue of search(site, query)) {
    found = true;
    yield { record: jiraRecord(issue, terms, site.url), updated: issue.fields.updated ?? null };
  }
  // The newest issue of the last sync lies within the overlap, so an empty answer means that access is gone.
  if (!found) {
    const message = `Jira at ${site.url} shows no issues in ${projects.join(', ')}.`;
    throw new UserError('tracker-empty', message, 'Check the project keys, and that the account may browse them.');
  }
}

async function* search(site: Site, query: Record<string, string>): AsyncGenerator<JiraIssue> {
  try {
    yield* searchDataCenter(site, query);
  } catch (error) {
    if (!(error instanceof TrackerStatusError && error.status === 410)) throw error;
    yield* searchCloud(site, query);
  }
}

async function* searchDataCenter(site: Site, query: Record<string, string>): AsyncGenerator<JiraIssue> {
  for (let startAt = 0; ; ) {
    const url = `${site.url}/rest/api/2/search?${new URLSearchParams({ ...query, startAt: String(startAt) })}`;
    const { body } = await getJson(site, url, dataCenterPage);
    yield* body.issues;
    // The server may send fewer than were asked for.
    startAt += body.issues.length;
    if (startAt >= body.total) return;
    if (body.issues.length === 0) {
      const message = `Jira at ${site.url} stopped after ${startAt} of ${body.total} issues.`;
      throw new UserError('tracker-failed', message, 'Try again later.');
    }
  }
}

async function* searchCloud(site: Site, query: Record<string, string>): AsyncGenerator<JiraIssue> {
  const parameters = new URLSearchParams(query);
  for (;;) {
    const { body } = await getJson(site, `${site.url}/rest/api/3/search/jql?${parameters}`, cloudPage);
    yield* body.issues;
    if (!body.nextPageToken) return;
    parameters.set('nextPageToken', body.nextPageToken);
  }
}
