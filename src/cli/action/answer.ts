import { configOrDefaults } from '../../app/analysis/config-or-defaults.ts';
import { neutralCheck } from '../../app/analysis/neutral-check.ts';
import { scorePush } from '../../app/analysis/push.ts';
import type { Config } from '../../config/schema.ts';
import { UserError } from '../../errors.ts';
import { Repository } from '../../git/repository.ts';
import { Project } from '../../library/project.ts';
import { configFileAt } from '../../library/settings.ts';
import type { Progress, Risk } from '../../library/types.ts';
import { releaseTags } from '../../release/timeline/tags.ts';
import { type Check, type CheckOptions, renderCheck, renderPushCheck } from '../../report/check.ts';
import { releaseCheck } from '../../report/release/check.ts';
import { releaseMarkdown } from '../../report/release/markdown.ts';

/** The fields that are read from the payloads of all events. */
interface Payload {
  repository?: { default_branch?: string };
  pull_request?: { base: { sha: string }; head: { sha: string } };
  merge_group?: { base_sha: string; head_sha: string };
  release?: { tag_name: string };
  ref?: string;
  before?: string;
}

export interface WorkflowRun {
  repo: string;
  name: string;
  payload: Payload;
  commit: string;
  /** What a manual run should judge; empty for the ref that it runs on. */
  revision: string;
  repositoryUrl: string;
  onProgress(progress: Progress): void;
}

export interface Answer {
  check: Check;
  /** Oldest first. None for a release. */
  risks: Risk[];
}

interface Job extends WorkflowRun {
  repository: Repository;
  project: Project;
  config: Config;
  trunk: string | null;
  notes: Set<string>;
}

/** What the App would say about the event that started a workflow. */
export async function answer(run: WorkflowRun): Promise<Answer> {
  const repository = await Repository.open(run.repo);
  const notes = new Set<string>();
  const project = new Project(repository, {
    onProgress: run.onProgress,
    onNotice: (notice) => notes.add(notice),
  });
  try {
    const trunk = await repository.tryResolve(`refs/remotes/origin/${run.payload.repository?.default_branch}`);
    // As in the App, a pull request cannot soften its own check.
    const trusted = trunk ?? run.payload.pull_request?.base.sha ?? 'HEAD';
    const { config, mistakes } = configOrDefaults(await configFileAt(repository, trusted));
    for (const mistake of mistakes) notes.add(mistake);
    project.configure({ config: { ...config, tracker: config.tracker ?? { type: 'github' } } });
    return await dispatch({ ...run, repository, project, config, trunk, notes });
  } catch (error) {
    // actions/checkout fetches a single commit unless it is told otherwise.
    const isMissing = error instanceof UserError && error.code === 'unknown-revision';
    if (!isMissing || (await repository.shallowCommits()).size === 0) throw error;
    throw new UserError('shallow-clone', 'The checkout lacks the history.', 'Give actions/checkout `fetch-depth: 0`.');
  } finally {
    await project.close();
  }
}

function dispatch(job: Job): Promise<Answer> {
  const { pull_request: pull, merge_group: group, release, ref = '' } = job.payload;
  if (pull) return change(job, pull.base.sha, pull.head.sha);
  if (group) return change(job, group.base_sha, group.head_sha);
  if (release) return tag(job, release.tag_name);
  if (job.name !== 'push') return readiness(job, job.revision || ref.replace(/^refs\/(heads|tags)\//, '') || 'HEAD');
  return ref.startsWith('refs/tags/') ? tag(job, ref.slice('refs/tags/'.length)) : push(job);
}

async function change(job: Job, base: string, head: string): Promise<Answer> {
  const risk = await job.project.pullRequest(base, head);
  return { check: renderCheck(risk, checkOptions(job)), risks: [risk] };
}

async function push(job: Job): Promise<Answer> {
  const risks = await scorePush(job, { before: job.payload.before ?? null, head: job.commit, trunk: job.trunk });
  return { check: renderPushCheck(risks, checkOptions(job)), risks };
}

function checkOptions({ repositoryUrl, config, notes }: Job): CheckOptions {
  return { repositoryUrl, failAbove: config.failAbove, notes: [...notes] };
}

async function tag(job: Job, name: string): Promise<Answer> {
  if (!(await releaseTags(job.repository, job.config.releaseTags)).some((each) => each.name === name)) {
    return report(job, 'Not a release tag', 'This tag names no release, so nothing was ranked.');
  }
  const { title, summary } = releaseCheck(await job.project.release(name), job.repositoryUrl);
  return report(job, title, summary);
}

async function readiness(job: Job, revision: string): Promise<Answer> {
  // A workflow's clone has only one local branch.
  const isRemote =
    !(await job.repository.tryResolve(revision)) && (await job.repository.tryResolve(`origin/${revision}`));
  const result = await job.project.readiness(isRemote ? `origin/${revision}` : revision);
  return report(job, `Readiness of ${revision}: ${result.verdict.level}`, releaseMarkdown(result, job.repositoryUrl));
}

function report({ notes }: Job, title: string, markdown: string): Answer {
  return { check: neutralCheck(title, markdown, notes), risks: [] };
}
