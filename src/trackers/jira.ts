import * as z from 'zod';
import { UserError } from '../errors.ts';
import { day, list } from '../words.ts';
import { getJson, type Site } from './http.ts';
import { allowedSite, allowedSites, ownSite } from './jira-access.ts';
import { JiraSearch } from './jira-search.ts';
import { name, time } from './json-fields.ts';
import type { Page, Reading, Tracker } from './tracker.ts';
import type { BugRecord } from './types.ts';
import { type BugTerms, isBug, severityOf, stateOf } from './vocabulary.ts';

/** JQL reads dates in the account's time zone, and the search index lags. */
const OVERLAP_SECONDS = 2 * 86_400;
/** Tokens with scopes work only through Atlassian's gateway, which serves no pages. */
const GATEWAY = /\/ex\/jira\/[^/]+$/;

const options = z.strictObject({
  type: z.literal('jira'),
  url: z.url({ protocol: /^https?$/ }).describe('The Jira site. Whoever runs Foreshock must have allowed it.'),
  projects: z
    .array(
      z
        .string()
        .trim()
        .min(1)
        .max(200)
        .regex(/^[A-Z][A-Z0-9_]+$/, 'expected a Jira project key in capitals, such as POOL'),
    )
    .max(100)
    .min(1)
    .describe('Keys of the Jira projects that hold the bugs of this repository.'),
});

/** Cloud and Data Center. */
export const jira: Tracker<typeof options> = {
  options,
  read: updates,
  checkSettings: allowedSites,
  async signIn(environment) {
    const site = ownSite(environment);
    return site && (await signIn(site)) ? `Signed in to ${site.url}` : null;
  },
};

const status = z.union([
  z.string().transform((name) => ({ name, statusCategory: null })),
  z.object({ name: z.string(), statusCategory: z.object({ key: z.string() }).nullish() }),
]);
const fields = z.object({
  summary: z.string().nullish(),
  issuetype: name,
  status: status.nullish(),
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

export function jiraRecord({ key, fields }: JiraIssue, terms: BugTerms, siteUrl: string | null): BugRecord {
  return {
    key,
    title: fields.summary ?? '',
    url: siteUrl && `${siteUrl}/browse/${encodeURIComponent(key)}`,
    bug: isBug(fields.issuetype, [], terms),
    state: stateOf(fields.status?.name ?? '', fields.resolution ?? '', fields.status?.statusCategory?.key),
    severity: severityOf([fields.priority ?? '']),
    reported: fields.created ?? null,
    resolved: fields.resolutiondate ?? null,
    affectedVersions: fields.versions ?? [],
    fixVersions: fields.fixVersions ?? [],
    closes: [],
  };
}

/** Issues of every type, since a commit for a feature is no fix and an issue's type can change. */
async function* updates({ url, projects }: z.output<typeof options>, reading: Reading): AsyncGenerator<Page> {
  const { environment, terms, since, bookmark, signal } = reading;
  const site = { ...allowedSite(environment, url), signal };
  await signIn(site);
  const recent = since === null ? '' : ` AND updated >= "${day(since - OVERLAP_SECONDS)}"`;
  const search = new JiraSearch(site, Object.keys(fields.shape), jiraIssue);
  const pagesUrl = GATEWAY.test(site.url) ? null : site.url;
  const [first, fromKey]: [number, string | null] = bookmark ? JSON.parse(bookmark) : [0, null];
  const types = new Set<string>();
  // Keys can be compared only within a project.
  for (let at = first; at < projects.length; at++) {
    const condition = `project = ${JSON.stringify(projects[at])}${recent}`;
    for await (const issues of search.pages(condition, at === first ? fromKey : null)) {
      if (issues.length === 0) continue;
      for (const issue of issues) types.add(issue.fields.issuetype);
      yield {
        updates: issues.map((issue) => ({
          record: jiraRecord(issue, terms, pagesUrl),
          updated: issue.fields.updated ?? null,
        })),
        bookmark: JSON.stringify([at, issues.at(-1)!.key]),
      };
    }
  }
  // The newest issue of the last sync lies within the overlap, so an empty answer means that access is gone.
  if (types.size === 0) {
    const message = `Jira at ${site.url} shows no issues in ${projects.join(', ')}.`;
    throw new UserError('tracker-empty', message, 'Check the project keys, and that the account may browse them.');
  }
  if (since === null && !bookmark && ![...types].some((type) => isBug(type, [], terms))) {
    const message = `Jira at ${site.url} shows no bug in ${projects.join(', ')}, only ${list([...types].slice(0, 10))}.`;
    throw new UserError('tracker-no-bugs', message, 'If one of those types means a bug, add it to bugTypes.');
  }
}

/** A search answers an expired token as it would a stranger. False when there are no credentials to try. */
async function signIn(site: Site): Promise<boolean> {
  if (!site.headers.authorization) return false;
  await getJson(site, `${site.url}/rest/api/2/myself`, z.object({}));
  return true;
}
