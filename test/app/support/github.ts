import type { MiddlewareHandler } from 'hono';
import { afterAll, afterEach, expect } from 'vitest';
import { API_PATH, StandIn } from '../../../src/app/demo/stand-in/stand-in.ts';
import { API_VERSION } from '../../../src/trackers/github.ts';
import { type SentRequest, violations } from './openapi.ts';

/** A stand-in that fails the test if any request to its API departs from GitHub's OpenAPI description. */
export async function startGitHub() {
  const standIn = await StandIn.start();
  const requests: SentRequest[] = [];
  const rules: { pattern: RegExp; handler: MiddlewareHandler; times: number }[] = [];

  standIn.intercept = async (context, next) => {
    const { method } = context.req;
    const { pathname } = new URL(context.req.url);
    if (pathname.startsWith(API_PATH)) {
      const text = await context.req.raw.clone().text();
      const [path, query, headers] = [pathname.slice(API_PATH.length), context.req.query(), context.req.header()];
      requests.push({ method, path, query, headers, body: text ? JSON.parse(text) : undefined });
    }
    const rule = rules.find(({ pattern, times }) => times > 0 && pattern.test(`${method} ${pathname}`));
    if (!rule) return next();
    rule.times--;
    return rule.handler(context, next);
  };

  afterEach(() => {
    rules.length = 0;
    const sent = requests.splice(0);
    expect(sent.flatMap(violations)).toEqual([]);
    expect(sent.filter(({ headers }) => headers['x-github-api-version'] !== API_VERSION)).toEqual([]);
  });
  afterAll(() => standIn.close());

  /** Overrides the answer to requests such as `POST /api/v3/…`, until the test ends. */
  function answer(pattern: RegExp, handler: MiddlewareHandler, times = Number.POSITIVE_INFINITY) {
    rules.push({ pattern, handler, times });
  }

  return {
    standIn,
    answer,
    /** Holds the matching requests until the returned function is called. */
    stall(pattern: RegExp, times?: number): () => void {
      let release: () => void;
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      answer(pattern, (_context, next) => released.then(next), times);
      return release;
    },
    /** This test's requests to the API. */
    sent: (pattern: RegExp) => requests.filter(({ method, path }) => pattern.test(`${method} ${path}`)),
  };
}
