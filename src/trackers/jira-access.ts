import { UserError } from '../errors.ts';
import type { Site } from './http.ts';

/** The Jira sites that the operator has allowed, each with its own credentials or none. */
export type JiraAccess = readonly Site[];

/**
 * Reads the operator's settings. `owner` is the account of the repository being served: where `JIRA_OWNERS` is set,
 * the credentials serve only those accounts.
 */
export function jiraAccess(env: Record<string, string | undefined>, owner?: string): JiraAccess {
  const sites: Site[] = items(env.JIRA_PUBLIC_URLS).map((url) => ({ url: siteUrl(url), headers: {} }));
  const owners = items(env.JIRA_OWNERS?.toLowerCase());
  const admitted = owner === undefined || owners.length === 0 || owners.includes(owner.toLowerCase());
  if (!env.JIRA_URL || !admitted) return sites;
  const [email, token] = [env.JIRA_EMAIL?.trim(), env.JIRA_TOKEN?.trim()];
  const authorization = email ? `Basic ${Buffer.from(`${email}:${token}`).toString('base64')}` : `Bearer ${token}`;
  return [{ url: siteUrl(env.JIRA_URL), headers: token ? { authorization } : {} }, ...sites];
}

/** A repository's address only selects among the operator's; it is never requested itself. */
export function allowedSite(access: JiraAccess, url: string): Site {
  const wanted = siteUrl(url);
  const site = access.find((allowed) => allowed.url === wanted);
  if (site) return site;
  throw new UserError(
    'tracker-not-allowed',
    `The Jira site ${wanted} is not allowed for this repository.`,
    'Whoever runs Foreshock can allow it in JIRA_URL or JIRA_PUBLIC_URLS.',
  );
}

function siteUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/$/, '');
  throw new UserError('tracker-settings', 'A Jira address is not a web address.', 'Write it as https://jira.example.');
}

function items(list = ''): string[] {
  return list.split(/[\s,]+/).filter((item) => item !== '');
}
