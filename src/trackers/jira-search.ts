import * as z from 'zod';
import { getJson, type Site, stalled, TrackerStatusError } from './http.ts';
import { LostPlace } from './tracker.ts';

const PAGE = 1000;
/** Data Center refuses a page that ends beyond this many results. */
const RESULT_WINDOW = 10_000;

/** Searches Cloud or Data Center, whichever the site turns out to be. */
export class JiraSearch<Issue extends { key: string }> {
  readonly #site: Site;
  readonly #fields: string;
  readonly #issues: z.ZodType<Issue[]>;
  #isCloud = false;

  constructor(site: Site, fields: string[], issue: z.ZodType<Issue>) {
    this.#site = site;
    this.#fields = fields.join(',');
    this.#issues = z.array(issue);
  }

  /**
   * The issues of one project that match, from a key downwards. An edit moves no issue in that order, and a new issue
   * pushes others onto later pages, never onto one already read.
   */
  async *pages(condition: string, fromKey: string | null): AsyncGenerator<Issue[]> {
    let [from, startAt, token] = [fromKey, 0, undefined as string | undefined];
    const tokens = new Set<string | undefined>();
    for (;;) {
      const isAnchored = from !== null && startAt === 0 && !token;
      const jql = `${condition}${from ? ` AND key <= ${JSON.stringify(from)}` : ''} ORDER BY key DESC`;
      const page = await this.#page(jql, startAt, token).catch((error) => {
        // Jira refuses the key of a deleted issue, and follows that of a moved one into its new project.
        throw isAnchored && error instanceof TrackerStatusError && error.status === 400 ? new LostPlace() : error;
      });
      if (isAnchored && page.issues[0]?.key !== from) throw new LostPlace();
      yield page.issues;
      // The server may send fewer than were asked for.
      startAt += page.issues.length;
      if ('total' in page) {
        if (startAt >= page.total) return;
        if (page.issues.length === 0) throw stalled(this.#site);
        if (startAt + PAGE > RESULT_WINDOW) [from, startAt] = [page.issues.at(-1)!.key, 0];
      } else {
        if (!page.nextPageToken) return;
        if (tokens.has(page.nextPageToken)) throw stalled(this.#site);
        token = page.nextPageToken;
        tokens.add(token);
      }
    }
  }

  async #page(
    jql: string,
    startAt: number,
    nextPageToken: string | undefined,
  ): Promise<{ issues: Issue[]; total: number } | { issues: Issue[]; nextPageToken?: string | null }> {
    const [site, issues] = [this.#site, this.#issues];
    const query = { jql, fields: this.#fields, maxResults: String(PAGE) };
    if (!this.#isCloud) {
      const url = `${site.url}/rest/api/2/search?${new URLSearchParams({ ...query, startAt: String(startAt) })}`;
      try {
        return (await getJson(site, url, z.object({ issues, total: z.number() }))).body;
      } catch (error) {
        if (!(error instanceof TrackerStatusError && error.status === 410)) throw error;
        this.#isCloud = true;
      }
    }
    const url = `${site.url}/rest/api/3/search/jql?${new URLSearchParams({ ...query, ...(nextPageToken && { nextPageToken }) })}`;
    return (await getJson(site, url, z.object({ issues, nextPageToken: z.string().nullish() }))).body;
  }
}
