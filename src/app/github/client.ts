import { Probot, ProbotOctokit } from 'probot';
import type { Logger } from '../log.ts';
import type { Settings } from '../settings.ts';

/** Supported until March 2028. Nothing here uses the fields that its successor removes. */
export const API_VERSION = '2022-11-28';
/** GitHub itself ends a request after ten seconds. This must stay well below `LEASE_SECONDS`. */
const REQUEST_MS = 15_000;

export type Octokit = ProbotOctokit;
export type ClientSettings = Pick<Settings, 'GITHUB_API_URL' | 'PACE_WRITES'>;
type OnAnswer = (status: number) => void;

export function createProbot(settings: Settings, log: Logger, onAnswer?: OnAnswer): Promise<Probot> {
  return new Probot({
    appId: settings.APP_ID,
    privateKey: settings.PRIVATE_KEY,
    secret: settings.WEBHOOK_SECRET,
    baseUrl: settings.GITHUB_API_URL,
    Octokit: clientClass(settings, onAnswer),
    log,
  }).ready();
}

/**
 * Clients that never repeat a request. Octokit would repeat a write after a 5xx, though it may have been carried out,
 * and would sleep through a rate limit while holding a worker. The queue retries whole jobs, which look before they write.
 */
export function clientClass(settings: ClientSettings, onAnswer?: OnAnswer): typeof ProbotOctokit {
  async function send(url: string, options: RequestInit): Promise<Response> {
    const response = await fetch(url, {
      ...options,
      headers: { ...options.headers, 'x-github-api-version': API_VERSION },
      signal: AbortSignal.timeout(REQUEST_MS),
    });
    onAnswer?.(response.status);
    // Octokit takes a body that breaks off for an empty one, and an empty list would be a reason to write again.
    await response.clone().arrayBuffer();
    return response;
  }
  return ProbotOctokit.defaults((options: { throttle?: { id?: string } }) => ({
    ...options,
    baseUrl: settings.GITHUB_API_URL,
    userAgent: 'foreshock',
    request: { fetch: send },
    retry: { enabled: false },
    throttle: {
      id: options.throttle?.id,
      enabled: settings.PACE_WRITES,
      onRateLimit: () => false,
      onSecondaryRateLimit: () => false,
    },
  }));
}
