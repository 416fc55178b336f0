import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { UserError } from '../errors.ts';

const ATTEMPTS = 4;
const REDIRECTS = 3;
const TIMEOUT_MS = 60_000;
const FIRST_PAUSE_MS = 250;
/** For a rate limit that names no time, as Atlassian advises. */
const FIRST_THROTTLE_MS = 5000;
/** A tracker that asks for a longer wait is left for the next sync. */
const LONGEST_WAIT_MS = 60_000;

/** A tracker that the operator has allowed. No request leaves `url`, whatever a redirect or a page link says. */
export interface Site {
  /** Without a final slash. */
  url: string;
  headers: Record<string, string>;
  signal?: AbortSignal;
  /** Called before every request, retries included. It throws to stop the reading. */
  beforeRequest?(): void;
}

/** An address as sites are compared. `origin` says where it was written. */
export function siteUrl(text: string, origin: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol)) return url.origin + url.pathname.replace(/\/$/, '');
  throw new UserError('tracker-settings', `${origin} is not a web address.`, 'Write it with https:// in front.');
}

export class TrackerStatusError extends UserError {
  readonly status: number;

  constructor(site: Site, status: number) {
    const denied = status === 401 || status === 403;
    super(
      denied ? 'tracker-denied' : 'tracker-failed',
      `The tracker at ${site.url} ${denied ? 'refused the credentials' : 'failed'} (HTTP ${status}).`,
      status >= 500
        ? 'Try again later.'
        : "Check that the token is current and may read the issues, and that the tracker's address and projects are right.",
    );
    this.status = status;
  }
}

/** Fetches JSON of a known shape. Every failure is thrown, so that none can pass for an empty answer. */
export async function getJson<T>(site: Site, url: string, shape: z.ZodType<T>): Promise<{ body: T; headers: Headers }> {
  const response = await follow(site, url);
  // Jira answers an expired token as it would a stranger: with 200, no issues and this header.
  if (/FAILED|DENIED/.test(response.headers.get('x-seraph-loginreason') ?? '')) throw new TrackerStatusError(site, 401);
  if (response.status !== 200) throw new TrackerStatusError(site, response.status);
  try {
    return { body: shape.parse(JSON.parse(response.text)), headers: response.headers };
  } catch (cause) {
    const message = `The tracker at ${site.url} sent something other than its data, perhaps a login page.`;
    throw new UserError('tracker-unreadable', message, "Check the tracker's address and the token.", { cause });
  }
}

export function stalled(site: Site): UserError {
  const message = `The tracker at ${site.url} stopped giving new pages before the end of its list.`;
  return new UserError('tracker-failed', message, 'Try again later.');
}

interface Answer {
  status: number;
  headers: Headers;
  text: string;
}

async function follow(site: Site, start: string): Promise<Answer> {
  let url = new URL(start);
  for (let hops = 0; hops <= REDIRECTS && url.href.startsWith(`${site.url}/`); hops++) {
    const answer = await patiently(site, url);
    const location = answer.headers.get('location');
    if (answer.status < 300 || answer.status > 399 || !location || !URL.canParse(location, url.href)) return answer;
    url = new URL(location, url);
  }
  throw new UserError(
    'tracker-redirected',
    `The tracker at ${site.url} pointed to ${url.origin}${url.pathname}, which was not followed.`,
    'If the tracker has moved, allow and configure its new address; if that is a login page, renew the token.',
  );
}

async function patiently(site: Site, url: URL): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    site.beforeRequest?.();
    const answer = await send(site, url);
    const pause = FIRST_PAUSE_MS * 2 ** (attempt - 1);
    const wait = answer && throttleWait(answer, attempt);
    if (answer && wait === null && (answer.status < 500 || attempt === ATTEMPTS)) return answer;
    if (wait !== null && (attempt === ATTEMPTS || wait > LONGEST_WAIT_MS)) {
      throw new UserError('tracker-throttled', `The tracker at ${site.url} is limiting requests.`, 'Try again later.');
    }
    if (attempt === ATTEMPTS) {
      const message = `The tracker at ${site.url} cannot be reached.`;
      throw new UserError('tracker-unreachable', message, 'Check its address and the network, or try again later.');
    }
    await sleep(wait ?? pause, undefined, { signal: site.signal });
  }
}

/** Null when the connection failed. The cause is dropped, because fetch quotes a malformed token in it. */
async function send(site: Site, url: URL): Promise<Answer | null> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(site.signal ? [site.signal] : [])]);
  const headers = { accept: 'application/json', 'user-agent': 'foreshock', ...site.headers };
  try {
    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    site.signal?.throwIfAborted();
    return null;
  }
}

/** Milliseconds that a rate limit asks for; null when the answer is no rate limit. */
function throttleWait({ status, headers, text }: Answer, attempt: number): number | null {
  if (status !== 429 && status !== 403 && status !== 503) return null;
  const after = headers.get('retry-after');
  if (after !== null) return until(/^\d+$/.test(after) ? Date.now() + Number(after) * 1000 : Date.parse(after));
  const reset = headers.get('x-ratelimit-reset');
  if (reset !== null && headers.get('x-ratelimit-remaining') === '0') {
    // GitHub counts seconds, and Jira writes a date.
    return Math.max(FIRST_PAUSE_MS, until(Number(reset) * 1000 || Date.parse(reset)));
  }
  // GitHub asks for a minute when a secondary limit names no time.
  if (/secondary rate limit/i.test(text)) return LONGEST_WAIT_MS;
  return status === 429 ? FIRST_THROTTLE_MS * 2 ** (attempt - 1) : null;
}

function until(time: number): number {
  return Math.max(0, time - Date.now()) || 0;
}
