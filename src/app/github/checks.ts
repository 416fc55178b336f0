import type { Check } from '../../report/check.ts';
import { cutBytes, cutMarkdown } from '../../report/escape.ts';
import type { Access } from './access.ts';
import { nullIfMissing } from './failures.ts';

/** GitHub says characters, and counts bytes. */
const MAX_SUMMARY_BYTES = 65_535;
const MAX_TITLE_BYTES = 255;
const MAX_MESSAGE_BYTES = 64_000;
const MAX_ANNOTATIONS = 50;

export const DISMISS = {
  label: 'Dismiss warnings',
  description: 'Hide these on this pull request',
  identifier: 'dismiss',
};

export interface CheckRun {
  name: string;
  head: string;
  externalId: string;
}

export interface PostedRun extends CheckRun {
  conclusion: string | null;
}

/** Every run of ours on a commit, newest first, including those that a later run of the same name hides. */
export async function listRuns({ octokit, owner, repo }: Access, appId: number, head: string): Promise<PostedRun[]> {
  const query = { owner, repo, ref: head, app_id: appId, filter: 'all', per_page: 100 } as const;
  // A commit that the API has not heard of yet has no runs.
  const runs = (await octokit.paginate(octokit.rest.checks.listForRef, query).catch(nullIfMissing)) ?? [];
  return runs
    .sort((a, b) => Number(b.id) - Number(a.id))
    .map((run) => ({ name: run.name, head, externalId: run.external_id ?? '', conclusion: run.conclusion }));
}

/**
 * A run is created complete, in one request. No crash can then leave it open, and no retry can append its annotations
 * twice, as an update would.
 */
export async function createRun(
  { octokit, owner, repo }: Access,
  run: CheckRun,
  output: Omit<Check, 'warningIds'>,
  dismissible = false,
): Promise<void> {
  await octokit.rest.checks.create({
    owner,
    repo,
    name: run.name,
    head_sha: run.head,
    external_id: run.externalId,
    status: 'completed',
    conclusion: output.conclusion,
    actions: dismissible ? [DISMISS] : [],
    output: {
      title: cutBytes(output.title, MAX_TITLE_BYTES),
      summary: cutMarkdown(output.summary, MAX_SUMMARY_BYTES),
      annotations: output.annotations.slice(0, MAX_ANNOTATIONS).map((annotation) => ({
        ...annotation,
        title: cutBytes(annotation.title, MAX_TITLE_BYTES),
        message: cutBytes(annotation.message, MAX_MESSAGE_BYTES),
      })),
    },
  });
}
