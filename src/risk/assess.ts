import { reviewOf } from '../changes/review-lines.ts';
import type { Change } from '../changes/types.ts';
import { judge } from './assessment.ts';
import type { RiskContext } from './context.ts';
import { type Evidence, worthCiting } from './evidence.ts';
import { authorshipOf, commitSubject, subjectOf } from './indexed-subject.ts';
import { scoreCommits } from './model/commit-scores.ts';
import { modelFor, modelWithoutHistory } from './model/repository-model.ts';
import { shippedModel } from './model/shipped-model.ts';
import type { Subject } from './subject.ts';
import type { Assessment, AssessOptions } from './types.ts';

type Scope = Pick<Assessment, 'commit' | 'base' | 'kind'>;

/** What `head` would bring to `target`. `base` is their merge base. */
export interface NetChange {
  target: string;
  base: string;
  head: string;
}

/** A merge is scored as the net change that it brings to its first parent. */
export async function assessCommit(context: RiskContext, id: string, options?: AssessOptions): Promise<Assessment> {
  await context.history.index([id]);
  const commit = context.history.commit(id);
  const kind = commit.parents.length > 1 ? 'net' : 'commit';
  const subject = await commitSubject(context, commit);
  return assess(context, subject, { commit: id, base: commit.parents[0] ?? null, kind }, options);
}

/** As for a pull request. */
export async function assessNet(context: RiskContext, { target, base, head }: NetChange, options?: AssessOptions) {
  const { history } = context;
  await history.index([head]);
  const commits = (await history.repository.commits([head], [target]))
    .filter(({ parents }) => parents.length < 2)
    .map(({ id }) => history.commit(id));
  const by = authorshipOf(commits.length > 0 ? commits : [history.commit(head)]);
  const subject = subjectOf(context, await history.overlay(base, head), base, by);
  const assessment = await assess(context, subject, { commit: head, base, kind: 'net' }, options);
  return { ...assessment, commits: await scoreCommits(context, commits) } satisfies Assessment;
}

/** Staged or uncommitted work, as if its parent's author committed it now. */
export async function assessTree(context: RiskContext, parent: string, tree: string, options?: AssessOptions) {
  const { history } = context;
  await history.index([parent]);
  const by = { messages: [], time: Date.now() / 1000, author: history.commit(parent).authorId };
  const subject = subjectOf(context, await history.overlay(parent, tree), parent, by);
  return assess(context, subject, { commit: null, base: parent, kind: 'commit' }, options);
}

/** By the shipped model alone, with typical values for every feature that needs a history. */
export async function assessWithoutHistory(
  change: Change,
  { messages, ...scope }: Scope & { messages: readonly string[] },
  options: AssessOptions = {},
): Promise<Assessment> {
  const subject = { change, review: reviewOf(change), messages, lineage: null };
  const evidence: Evidence = { ...subject, history: null, base: scope.base, fixes: new Map() };
  const shipped = shippedModel();
  const scorer = { shipped, kind: scope.kind, ...modelWithoutHistory(shipped) };
  return { ...scope, ...(await judge(evidence, scorer, options)) };
}

async function assess(context: RiskContext, subject: Subject, scope: Scope, options: AssessOptions = {}) {
  const { history, bugs, shipped } = context;
  const { base, kind } = scope;
  const modelled = subject.review.files.length > 0;
  const known = modelled && base ? await bugs.fixesAt(base) : [];
  const fixes = new Map(known.filter(worthCiting).map((fix) => [fix.commit, fix]));
  const evidence: Evidence = { ...subject, history, base, fixes };
  const model = modelled ? await modelFor(context, base) : modelWithoutHistory(shipped);
  return { ...scope, ...(await judge(evidence, { shipped, kind, ...model }, options)) } satisfies Assessment;
}
