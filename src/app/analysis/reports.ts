import type { Risk } from '../../library/types.ts';
import { releaseTags } from '../../release/tags.ts';
import { type Check, type CheckOptions, renderCheck, renderExplanation, renderPushCheck } from '../../report/check.ts';
import { releaseCheck } from '../../report/release/check.ts';
import { readinessComment } from '../../report/release/comment.ts';
import { noteQuotes, paragraphs } from '../../report/risk/markdown.ts';
import { whyMarkdown } from '../../report/why.ts';
import { count } from '../../words.ts';
import type { OpenClone } from './open-clone.ts';
import type { Order, Report, Work } from './orders.ts';
import { pushedCommits } from './pushed-commits.ts';

const MAX_PUSHED_COMMITS = 100;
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
  switch (work.kind) {
    case 'refresh':
      // The tracker comes first: the token may not outlive a long index, and the models learn from its records.
      await clone.syncTracker(order);
      await clone.project.index(await clone.tips());
      // For a single tip, this also fits the model that the next check will load.
      if (await clone.repository.tryResolve('HEAD')) await clone.project.index('HEAD');
      return NOTHING;
    case 'change':
      return score(
        clone,
        order,
        work.base,
        async (history) => [
          await clone.project.pullRequest(work.base, work.head, { history, dismissed: work.dismissed }),
        ],
        // A draft is not up for review, so its lines are left alone.
        ([risk], options) => renderCheck(work.draft ? { ...risk!, annotations: [] } : risk!, options),
      );
    case 'push':
      return push(clone, order, work);
    case 'release': {
      const tags = await releaseTags(clone.repository, clone.config.releaseTags);
      const tag = tags.find(({ name }) => name === work.tag);
      const files = tag ? await clone.repository.listFiles(tag.commit) : [];
      if (!files.some(({ path }) => path.endsWith('.java'))) return NOTHING;
      return withHistory(clone, order, async (url) => releaseCheck(await clone.project.release(work.tag), url));
    }
    case 'readiness':
      return withHistory(clone, order, async (url) => ({
        summary: readinessComment(await clone.project.readiness(work.revision ?? undefined), url),
      }));
    case 'explain':
      return explain(clone, order, work);
  }
}

async function push(clone: OpenClone, order: Order, work: Extract<Work, { kind: 'push' }>): Promise<Report> {
  const commits = await pushedCommits(clone.repository, work, order.repository.defaultBranch);
  if (!commits) return NOTHING;
  if (commits.length > MAX_PUSHED_COMMITS) {
    clone.notes.add(`Only the newest ${MAX_PUSHED_COMMITS} of ${count(commits.length, 'commit')} were scored.`);
  }
  const ids = commits.slice(-MAX_PUSHED_COMMITS).map(({ id }) => id);
  async function assess(history: boolean): Promise<(Risk & { commit: string; subject: string })[]> {
    const risks = [];
    for (const id of ids) {
      const risk = await riskOf(clone, id, history);
      // Line numbers hold only in the commit that carries the check.
      const annotations = id === work.head ? risk.annotations : [];
      risks.push({ ...risk, annotations, commit: id, subject: risk.subject ?? '' });
    }
    return risks;
  }
  return score(clone, order, work.head, assess, renderPushCheck);
}

async function explain(clone: OpenClone, order: Order, work: Extract<Work, { kind: 'explain' }>): Promise<Report> {
  const [, path, line] = /^(.+):(\d+)$/.exec(work.target) ?? [];
  if (path) {
    return withHistory(clone, order, async (url) => ({
      summary: whyMarkdown(await clone.project.why(path, Number(line), work.at), url),
    }));
  }
  const { from, to } = await clone.repository.range(work.target);
  return score(
    clone,
    order,
    from ?? to,
    async (history) => [await (from ? clone.project.pullRequest(from, to, { history }) : riskOf(clone, to, history))],
    ([risk], options) => neutral('', renderExplanation(risk!, options)),
  );
}

/** A change is scored at once, with or without its history. */
async function score<Scored extends Risk>(
  clone: OpenClone,
  { repository }: Order,
  base: string,
  assess: (history: boolean) => Promise<Scored[]>,
  render: (risks: Scored[], options: CheckOptions) => Check,
): Promise<Report> {
  const history = await clone.isNearlyIndexed([base]);
  const risks = await assess(history);
  // A repository is worth an index and a tracker's records only once Java changes in it.
  const hasJava = risks.some(({ level }) => level !== 'not scored');
  if (hasJava && !history) clone.notes.add(WITHOUT_HISTORY);
  const isStale = !history || Date.now() - (clone.syncedAt ?? 0) > RESYNC_MS;
  const options = { repositoryUrl: repository.webUrl, failAbove: clone.config.failAbove, notes: [...clone.notes] };
  return { check: render(risks, options), refresh: hasJava && isStale ? 'after' : null };
}

/** A ranking waits for the history of every branch, and for the tracker's word on open blockers. */
async function withHistory(
  clone: OpenClone,
  order: Order,
  render: (repositoryUrl: string) => Promise<{ title?: string; summary: string }>,
): Promise<Report> {
  if (clone.syncedAt === null || !(await clone.isNearlyIndexed(await clone.tips()))) return NOT_YET;
  await clone.syncTracker(order, AbortSignal.timeout(INLINE_SYNC_MS));
  const { title = '', summary } = await render(order.repository.webUrl);
  return {
    check: neutral(title, paragraphs([summary.trimEnd(), ...noteQuotes([...clone.notes])])),
    refresh: null,
  };
}

async function riskOf(clone: OpenClone, commit: string, history: boolean): Promise<Risk> {
  return (await clone.project.risk(commit, { history }).next()).value;
}

function neutral(title: string, summary: string): Check {
  return { title, summary, conclusion: 'neutral', annotations: [], warningIds: [] };
}
