import { UserError } from '../../errors.ts';
import { isJavaPath } from '../../java/paths.ts';
import type { Risk } from '../../library/types.ts';
import { releaseTags } from '../../release/timeline/tags.ts';
import { type Check, type CheckOptions, renderCheck, renderExplanation, renderPushCheck } from '../../report/check.ts';
import { readinessComment } from '../../report/release/comment.ts';
import { whyMarkdown } from '../../report/why.ts';
import { lastJavaChanges } from './last-change.ts';
import { mergeTarget } from './merge-target.ts';
import { neutralCheck } from './neutral-check.ts';
import type { OpenClone } from './open-clone.ts';
import { NO_DEFAULT_BRANCH, type Order, type Report, type Work } from './orders.ts';
import { scorePush } from './push.ts';
import { tagCheck } from './tag-check.ts';

const MAX_REHEARSED_FILES = 20;
const MAX_REHEARSALS = 10;
const RESYNC_MS = 15 * 60_000;
const INLINE_SYNC_MS = 20_000;
const NOTHING: Report = { check: null, refresh: null };
const NOT_YET: Report = { check: null, refresh: 'before' };
const WITHOUT_HISTORY =
  "This repository's history is still being indexed, so the shipped model scored this, knowing nothing of earlier fixes. Re-run the check later for the full result.";

/** Asks the library, and renders its answer. */
export async function report(clone: OpenClone, order: Order): Promise<Report> {
  const { work } = order;
  await clone.configure(order);
  if (!clone.trunk && work.kind !== 'refresh' && work.kind !== 'rehearse') {
    const message = `The default branch, ${JSON.stringify(order.repository.defaultBranch)}, is missing, so the configuration is unknown.`;
    throw new UserError(NO_DEFAULT_BRANCH, message, 'If it has just been renamed, try again.');
  }
  switch (work.kind) {
    case 'refresh':
      // The tracker comes first: the token may not outlive a long index, and the models learn from its records.
      await clone.syncTracker(order);
      await clone.project.index(await clone.tips());
      // For a single tip, this also fits the model that the next check will load.
      if (await clone.repository.tryResolve('HEAD')) await clone.project.index('HEAD');
      return NOTHING;
    case 'rehearse':
      await rehearse(clone);
      return NOTHING;
    case 'change':
      return change(clone, order, work);
    case 'push':
      return push(clone, order, work);
    case 'release': {
      const tags = await releaseTags(clone.repository, clone.config.releaseTags);
      const tag = tags.find(({ name }) => name === work.tag);
      const files = tag ? await clone.repository.listFiles(tag.commit) : [];
      if (!files.some(({ path }) => isJavaPath(path))) return NOTHING;
      return withHistory(clone, order, (url) => tagCheck(clone.project, work.tag, url, clone.config.releaseFailOn));
    }
    case 'readiness':
      return withHistory(clone, order, async (url) => ({
        summary: readinessComment(
          await clone.project.readiness(work.revision ?? undefined, { referenceScores: false }),
          url,
        ),
      }));
    case 'explain':
      return explain(clone, order, work);
    case 'explain-pull':
      return explain(clone, order, { target: `${await target(clone, work)}..${work.head}`, at: work.head });
  }
}

/**
 * Scores a small recent change and drops the answer. That leaves loaded all that the next check would have waited for.
 * A change with no line to review does not do, since it asks for no summaries of the repository's files.
 */
async function rehearse({ repository, project }: OpenClone): Promise<void> {
  const tip = await repository.tryResolve('HEAD');
  if (!tip || (await project.unindexed(tip)) > 0) return;
  for (const { id, parents } of await lastJavaChanges(repository, tip, MAX_REHEARSALS)) {
    const [base] = parents;
    if (!base || (await repository.changedFiles(base, id)).length > MAX_REHEARSED_FILES) continue;
    if ((await project.pullRequest(base, id)).meaning) return;
  }
}

function target(
  { repository }: OpenClone,
  work: { base: string; baseBranch: string | null; head: string },
): Promise<string> {
  return mergeTarget(repository, work.baseBranch && `refs/heads/${work.baseBranch}`, work.base, work.head);
}

async function change(clone: OpenClone, order: Order, work: Extract<Work, { kind: 'change' }>): Promise<Report> {
  const base = await target(clone, work);
  return score(clone, order, base, async (history) => {
    const risk = await clone.project.pullRequest(base, work.head, { history, dismissed: work.dismissed });
    // A draft is not up for review, so its lines are left alone.
    return [[risk], (options) => renderCheck(work.draft ? { ...risk, annotations: [] } : risk, options)];
  });
}

async function push(clone: OpenClone, order: Order, work: Extract<Work, { kind: 'push' }>): Promise<Report> {
  const { repository } = clone;
  const { branch, before, head, again, isProtected } = work;
  // A force push or a deletion may since have taken the commits off the branch.
  if (!(await repository.hasObject(head))) return NOTHING;
  const tip = await repository.tryResolve(`refs/heads/${branch}`);
  if (!again && (!tip || (await repository.mergeBase(head, tip)) !== head)) return NOTHING;
  const trunk = branch === order.repository.defaultBranch ? null : clone.trunk;
  const pushed = { before, head, trunk, isGated: clone.config.failAbove !== undefined, isProtected };
  return score(clone, order, head, async (history) => {
    const scored = await scorePush(clone, pushed, { history });
    return [scored.risks, (options) => renderPushCheck(scored.risks, options, scored)];
  });
}

async function explain(clone: OpenClone, order: Order, work: { target: string; at: string }): Promise<Report> {
  const [, path, line] = /^(.+):(\d+)$/.exec(work.target) ?? [];
  if (path) {
    return withHistory(clone, order, async (url) => ({
      summary: whyMarkdown(await clone.project.why(path, Number(line), work.at), url),
    }));
  }
  const { from, to } = await clone.repository.range(work.target);
  return score(clone, order, from ?? to, async (history) => {
    const risk: Risk = from
      ? await clone.project.pullRequest(from, to, { history })
      : (await clone.project.risk(to, { history }).next()).value;
    return [[risk], (options) => neutralCheck('', renderExplanation(risk, options))];
  });
}

/** A change is scored at once, with or without its history. */
async function score(
  clone: OpenClone,
  { repository }: Order,
  base: string,
  assess: (history: boolean) => Promise<[risks: Risk[], render: (options: CheckOptions) => Check]>,
): Promise<Report> {
  const history = await clone.isNearlyIndexed([base]);
  const [risks, render] = await assess(history);
  // A repository is worth an index and a tracker's records only once Java changes in it.
  const hasJava = risks.some(({ level }) => level !== 'not scored');
  if (hasJava && !history) clone.notes.add(WITHOUT_HISTORY);
  const isStale = !history || Date.now() - (clone.syncedAt ?? 0) > RESYNC_MS;
  const options = { repositoryUrl: repository.webUrl, failAbove: clone.config.failAbove, notes: [...clone.notes] };
  return { check: render(options), refresh: hasJava && isStale ? 'after' : null };
}

/** A ranking waits for the history of every branch, and for the tracker's word on open blockers. */
async function withHistory(
  clone: OpenClone,
  order: Order,
  render: (repositoryUrl: string) => Promise<Partial<Check> & { summary: string }>,
): Promise<Report> {
  if (clone.syncedAt === null || !(await clone.isNearlyIndexed(await clone.tips()))) return NOT_YET;
  await clone.syncTracker(order, AbortSignal.timeout(INLINE_SYNC_MS));
  const { title = '', summary, conclusion = 'neutral' } = await render(order.repository.webUrl);
  return { check: { ...neutralCheck(title, summary, clone.notes), conclusion }, refresh: null };
}
