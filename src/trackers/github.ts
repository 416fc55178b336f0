import { z } from 'zod';
import { getJson, type Site } from './http.ts';
import { name, time } from './json-fields.ts';
import { closedBy, keysIn } from './keys.ts';
import type { BugRecord, Update } from './types.ts';
import { type BugTerms, isBug, severityOf, stateOf } from './vocabulary.ts';

const API_VERSION = '2022-11-28';

/** Set by the operator or the front end, never by a repository's configuration. */
export interface GitHubAccess {
  apiUrl: string;
  token?: string;
  /** `owner/name`. */
  repository: string;
}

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
export async function* githubUpdates(
  { apiUrl, token, repository }: GitHubAccess,
  terms: BugTerms,
  since: number | null,
  signal?: AbortSignal,
): AsyncGenerator<Update> {
  const site: Site = {
    url: new URL(apiUrl).href.replace(/\/$/, ''),
    headers: {
      accept: 'application/vnd.github+json',
      'x-github-api-version': API_VERSION,
      ...(token && { authorization: `Bearer ${token}` }),
    },
    signal,
  };
  // Newest first: an issue that changes meanwhile then pushes others onto later pages, never onto one already read.
  const query = new URLSearchParams({ state: 'all', sort: 'updated', direction: 'desc', per_page: '100' });
  if (since !== null) query.set('since', new Date(since * 1000).toISOString().replace('.000', ''));
  let url: string | undefined = `${site.url}/repos/${repository}/issues?${query}`;
  while (url) {
    const { body, headers }: { body: z.output<typeof githubIssue>[]; headers: Headers } = await getJson(
      site,
      url,
      z.array(githubIssue),
    );
    for (const issue of body)
      yield { record: githubRecord(issue, terms, repository), updated: issue.updated_at ?? null };
    url = headers.get('link')?.match(/<([^>]+)>; rel="next"/)?.[1];
  }
}
