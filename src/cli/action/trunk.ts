import { UserError } from '../../errors.ts';
import type { Repository } from '../../git/repository.ts';
import { API_VERSION } from '../../trackers/github.ts';

const PATIENCE_MS = 10_000;

/** The default branch's present name. It may have been renamed since the event, and only then is GitHub asked. */
export async function defaultBranch(repository: Repository, named: string | undefined): Promise<string | undefined> {
  const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN } = process.env;
  if (!GITHUB_API_URL || (await repository.tryResolve(remoteRef(named)))) return named;
  const headers = {
    'x-github-api-version': API_VERSION,
    ...(GITHUB_TOKEN && { authorization: `Bearer ${GITHUB_TOKEN}` }),
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(`${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}`, { headers, signal }).catch(() => null);
  if (response?.ok) return ((await response.json()) as { default_branch?: string }).default_branch ?? named;
  const message = `The checkout lacks the default branch, ${JSON.stringify(named)}, which holds the configuration.`;
  throw new UserError('no-default-branch', message, 'Give actions/checkout `fetch-depth: 0`.');
}

/** A workflow's clone has only one local branch. */
export function remoteRef(branch: string | undefined): string {
  return `refs/remotes/origin/${branch}`;
}
