import { mergeTarget } from '../../app/analysis/merge-target.ts';
import { neutralCheck } from '../../app/analysis/neutral-check.ts';
import { scorePush } from '../../app/analysis/push.ts';
import { tagCheck } from '../../app/analysis/tag-check.ts';
import type { FindingKind } from '../../config/finding-kinds.ts';
import { salvageConfig } from '../../config/salvage.ts';
import type { Config } from '../../config/schema.ts';
import { UserError } from '../../errors.ts';
import { Repository } from '../../git/repository.ts';
import { Project } from '../../library/project.ts';
import { configFileAt } from '../../library/settings.ts';
import type { Progress, Risk } from '../../library/types.ts';
import { releaseTags } from '../../release/timeline/tags.ts';
import { changesHtml } from '../../report/changes/html.ts';
import { type Check, type CheckOptions, renderCheck, renderPushCheck } from '../../report/check.ts';
import { gatedCheck } from '../../report/release/check.ts';
import { releaseMarkdown } from '../../report/release/markdown.ts';
import { headline } from '../../report/release/verdict-sections.ts';
import { isGated } from '../../report/risk/gate.ts';
import type { Level } from '../../risk/types.ts';
import { defaultBranch, remoteRef } from './trunk.ts';

/** The fields that are read from the payloads of all events. */
interface Payload {
  repository?: { default_branch?: string };
  pull_request?: { base: { sha: string; ref?: string }; head: { sha: string } };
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
  failOn?: Level;
  releaseFailOn?: FindingKind[];
  /** Paths of JaCoCo's reports. */
  coverage?: string[];
  /** Whether the branch that it runs on is protected. */
  isProtected?: boolean;
  /** Whether to make the page on which a pull request can be reviewed. */
  wantsPage?: boolean;
  onProgress(progress: Progress): void;
}

export interface Answer {
  check: Check;
  /** Oldest first. None for a release. */
  risks: Risk[];
  /** Only for a net change with Java in it. */
  page?: string;
}

interface Job extends WorkflowRun {
  repository: Repository;
  project: Project;
  config: Config;
  /** The default branch's present name, and its tip. */
  trunkName: string | undefined;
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
    const { payload } = run;
    const trunkName = await defaultBranch(repository, payload.repository?.default_branch);
    const trunk = await repository.tryResolve(remoteRef(trunkName));
    // As in the App, a change cannot soften its own check.
    const trusted = trunk ?? payload.pull_request?.base.sha ?? payload.merge_group?.base_sha ?? 'HEAD';
    const { config, mistakes } = salvageConfig(await configFileAt(repository, trusted));
    for (const mistake of mistakes) notes.add(mistake);
    project.configure({ config: { ...config, tracker: config.tracker ?? { type: 'github' } } });
    return await dispatch({ ...run, repository, project, config, trunkName, trunk, notes });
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
  if (pull) return pullRequest(job, pull);
  if (group) return change(job, group.base_sha, group.head_sha);
  if (release) return tag(job, release.tag_name);
  if (job.name !== 'push') return readiness(job, job.revision || ref.replace(/^refs\/(heads|tags)\//, '') || 'HEAD');
  return ref.startsWith('refs/tags/') ? tag(job, ref.slice('refs/tags/'.length)) : push(job);
}

async function pullRequest(job: Job, { base, head }: NonNullable<Payload['pull_request']>): Promise<Answer> {
  const ref = remoteRef(presentName(job, base.ref));
  return change(job, await mergeTarget(job.repository, ref, base.sha, head.sha), head.sha);
}

function presentName({ payload, trunkName }: Job, branch: string | undefined): string | undefined {
  return branch === payload.repository?.default_branch ? trunkName : branch;
}

async function change(job: Job, base: string, head: string): Promise<Answer> {
  const risk = await job.project.pullRequest(base, head, { coverage: job.coverage });
  const check = renderCheck(risk, checkOptions(job));
  if (!job.wantsPage || risk.counts.changed === 0) return { check, risks: [risk] };
  const changes = await job.project.changes(`${base}..${head}`, { net: true, diff: true }).next();
  return { check, risks: [risk], page: changesHtml([changes.value]) };
}

async function push(job: Job): Promise<Answer> {
  const { before = null, ref = '' } = job.payload;
  const isTrunk = presentName(job, ref.replace(/^refs\/heads\//, '')) === job.trunkName;
  const scored = await scorePush(
    job,
    {
      before,
      head: job.commit,
      trunk: isTrunk ? null : job.trunk,
      isGated: isGated(checkOptions(job)),
      isProtected: job.isProtected ?? false,
    },
    { coverage: job.coverage },
  );
  return { check: renderPushCheck(scored.risks, checkOptions(job), scored), risks: scored.risks };
}

function checkOptions({ repositoryUrl, config, failOn, notes }: Job): CheckOptions {
  return { repositoryUrl, failAbove: config.failAbove, failOn, notes: [...notes] };
}

async function tag(job: Job, name: string): Promise<Answer> {
  if (!(await releaseTags(job.repository, job.config.releaseTags)).some((each) => each.name === name)) {
    noteUnusedCoverage(job);
    return report(job, 'Not a release tag', 'This tag names no release, so nothing was ranked.');
  }
  const gate = releaseGate(job);
  if (gate.length === 0) noteUnusedCoverage(job);
  const { title, summary, conclusion } = await tagCheck(job.project, name, job.repositoryUrl, gate, job.coverage);
  return report(job, title, summary, conclusion);
}

function releaseGate({ releaseFailOn = [], config }: Job): FindingKind[] {
  return [...releaseFailOn, ...config.releaseFailOn];
}

async function readiness(job: Job, revision: string): Promise<Answer> {
  // A workflow's clone has only one local branch.
  const isRemote =
    !(await job.repository.tryResolve(revision)) && (await job.repository.tryResolve(`origin/${revision}`));
  const options = { referenceScores: false, coverage: job.coverage };
  const result = await job.project.readiness(isRemote ? `origin/${revision}` : revision, options);
  if (releaseGate(job).length > 0) {
    const { title, summary, conclusion } = gatedCheck(result, job.repositoryUrl, releaseGate(job));
    return report(job, title, summary, conclusion);
  }
  const title = `Readiness of ${revision}: ${headline(result.verdict).title}`;
  return report(job, title, releaseMarkdown(result, job.repositoryUrl));
}

function noteUnusedCoverage({ notes, coverage = [] }: Job): void {
  if (coverage.length > 0) notes.add('This report has no test plan, so it does not use the input `coverage`.');
}

function report({ notes }: Job, title: string, markdown: string, conclusion: Check['conclusion'] = 'neutral'): Answer {
  return { check: { ...neutralCheck(title, markdown, notes), conclusion }, risks: [] };
}
