import type { MiddlewareHandler } from 'hono';

export type Fault = 'error' | 'error after the write' | 'secondary limit' | 'primary limit' | 'too many requests';

/** GitHub's bad answers. The worst is the second: the request was carried out, and the client is told that it was not. */
export const FAULTS: Record<Fault, MiddlewareHandler> = {
  error: async (context) => context.json({ message: 'Service Unavailable' }, 503),
  'error after the write': async (context, next) => {
    await next();
    context.res = context.json({ message: 'Bad Gateway' }, 502);
  },
  'secondary limit': async (context) =>
    context.json({ message: 'You have exceeded a secondary rate limit.' }, 403, { 'retry-after': '1' }),
  'primary limit': async (context) =>
    context.json({ message: 'API rate limit exceeded for installation.' }, 403, {
      'x-ratelimit-remaining': '0',
      'x-ratelimit-reset': String(Math.floor(Date.now() / 1000) + 1),
    }),
  'too many requests': async (context) => context.json({ message: 'Too Many Requests' }, 429, { 'retry-after': '1' }),
};
