const DEFAULT_WAIT_SECONDS = 60;
const MAX_WAIT_SECONDS = 3600;

interface RequestFailure extends Error {
  status?: number;
  response?: { headers: Record<string, string | undefined> };
}

/** Whether GitHub refused a request with one of these statuses. A rate limit is no refusal, whatever its status. */
export function isRefusal(error: unknown, ...statuses: number[]): boolean {
  return statuses.includes((error as RequestFailure).status ?? 0) && rateLimitSeconds(error) === null;
}

/** Whether a write was refused because the conversation is locked or the repository archived, which no retry mends. */
export function isReadOnly(error: unknown): boolean {
  return isRefusal(error, 403, 422) && /\b(locked|archived)\b/i.test((error as Error).message);
}

/** How long GitHub asks us to wait, by the order of its documentation. Null for any other error. */
export function rateLimitSeconds(error: unknown): number | null {
  const { status, response, message } = error as RequestFailure;
  if (status !== 403 && status !== 429) return null;
  const headers = response?.headers ?? {};
  if (headers['retry-after']) return bounded(Number(headers['retry-after']));
  if (headers['x-ratelimit-remaining'] === '0')
    return bounded(Number(headers['x-ratelimit-reset']) - Date.now() / 1000);
  return status === 429 || /rate limit/i.test(message) ? DEFAULT_WAIT_SECONDS : null;
}

function bounded(seconds: number): number {
  return Number.isNaN(seconds) ? DEFAULT_WAIT_SECONDS : Math.min(Math.max(Math.ceil(seconds), 1), MAX_WAIT_SECONDS);
}

/** For a request whose 404 is an answer. */
export function nullIfMissing(error: unknown): null {
  if (isRefusal(error, 404)) return null;
  throw error;
}
