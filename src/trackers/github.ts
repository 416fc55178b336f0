import * as z from 'zod';
import { UserError } from '../errors.ts';
import { getJson, type Site, siteUrl, stalled, TrackerStatusError } from './http.ts';
import { name, time } from './json-fields.ts';
import { closedBy, keysIn } from './keys.ts';
import { LostPlace, type Page, type Reading, type Tracker } from './tracker.ts';
import type { BugRecord } from './types.ts';
import { type BugTerms, isBug, severityOf, stateOf } from './vocabulary.ts';

/** Supported until March 2028. Nothing here uses the fields that its successor removes. */
export const API_VERSION = '2022-11-28';
export const PUBLIC_API = 'https://api.github.com';
/** A repository's workflows share 1,000 requests an hour. One sync takes a tenth at most, and leaves them half. */
const WORKFLOW_REQUESTS = 100;
const WORKFLOW_RESERVE = 500;

const options = z.strictObject({ type: z.literal('github') });

/** The issues of the repository that is being served, and never of one that its configuration names. */
export const github: Tracker<typeof options> = { options, read: (_, reading) => updates(reading) };

export const githubIssue = z.object({
  number: z.number(),
  title: z.string().nullish(),
  body: z.string().nullish(),
  html_url: z.url({ protocol: /^https?$/ }).nullish(),
  type: name.nullish(),
  labels: z.array(name),
  state: z.string().nullish(),
  state_reason: z.string().nullish(),
  milestone: z.object({ title: z.string() }).nullish(),
  created_at: time.nullish(),
  updated_at: time.nullish(),
  closed_at: time.nullish(),
  pull_request: z.object({ merged_at: time.nullish() }).nullish(),
});
const issues = z.array(githubIssue);

export function githubRecord(issue: z.output<typeof githubIssue>, terms: BugTerms, repository: string): BugRecord {
  const title = issue.title ?? '';
  const unmerged = issue.pull_request && issue.state === 'closed' && !issue.pull_request.merged_at;
  return {
    key: `#${issue.number}`,
    title,
    url: issue.html_url ?? null,
    bug: isBug(issue.type ?? '', issue.labels, terms),
    state: unmerged ? 'rejected' : stateOf(issue.state ?? '', issue.state_reason ?? ''),
    severity: severityOf(issue.labels),
    reported: issue.created_at ?? null,
    resolved: issue.closed_at ?? null,
    affectedVersions: [],
    fixVersions: issue.milestone ? [issue.milestone.title] : [],
    closes: issue.pull_request ? [...new Set([...closedBy(issue.body ?? '', repository), ...keysIn(title)])] : [],
  };
}

/** Issues and pull requests, which GitHub lists together. */
async function* updates({ environment, terms, since, bookmark, spent, signal }: Reading): AsyncGenerator<Page> {
  const { GITHUB_REPOSITORY: repository, GITHUB_TOKEN: token, GITHUB_API_URL: apiUrl } = environment;
  if (!repository) {
    const advice = 'Set GITHUB_REPOSITORY to owner/name, and GITHUB_TOKEN to a token that may read its issues.';
    throw new UserError('tracker-settings', 'The GitHub repository that holds the issues is not known.', advice);
  }
  const site: Site = {
    url: siteUrl(apiUrl || PUBLIC_API, 'GITHUB_API_URL'),
    headers: {
      accept: 'application/vnd.github+json',
      'x-github-api-version': API_VERSION,
      ...(token && { authorization: `Bearer ${token}` }),
    },
    signal,
    beforeRequest() {
      if (++spent.requests <= WORKFLOW_REQUESTS || !environment.GITHUB_ACTIONS) return;
      const message = "Not all issues were read, to leave GitHub's rate limit to the repository's other workflows.";
      throw new UserError('tracker-budget', message, 'The next run goes on from there.');
    },
  };
  // Newest first: an issue that changes meanwhile then pushes others onto later pages, never onto one already read.
  const query = new URLSearchParams({ state: 'all', sort: 'updated', direction: 'desc', per_page: '100' });
  if (since !== null) query.set('since', new Date(since * 1000).toISOString().replace('.000', ''));
  const seen = new Set<string>();
  for (let url: string | undefined = bookmark ?? `${site.url}/repos/${repository}/issues?${query}`; url; ) {
    if (seen.has(url)) throw stalled(site);
    seen.add(url);
    const { body, headers }: { body: z.output<typeof issues>; headers: Headers } = await getJson(
      site,
      url,
      issues,
    ).catch((error) => {
      throw url === bookmark && isStaleLink(error) ? new LostPlace() : error;
    });
    if (Number(headers.get('x-ratelimit-remaining') ?? Infinity) <= WORKFLOW_RESERVE) spent.requests = Infinity;
    // Past 10,000 issues, only the link's cursor leads on: GitHub refuses page numbers.
    url = headers.get('link')?.match(/<([^>]+)>; rel="next"/)?.[1];
    yield {
      updates: body.map((issue) => ({
        record: githubRecord(issue, terms, repository),
        updated: issue.updated_at ?? null,
      })),
      bookmark: url,
    };
  }
}

function isStaleLink(error: unknown): boolean {
  if (error instanceof TrackerStatusError) return [400, 404, 410, 422].includes(error.status);
  return error instanceof UserError && error.code === 'tracker-redirected';
}
