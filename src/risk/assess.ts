import { Analyser } from '../changes/analyser.ts';
import { linesToReview } from '../changes/review-lines.ts';
import { withSignals } from '../changes/signals/signals.ts';
import type { Change } from '../changes/types.ts';
import type { CheckInput } from '../checks/types.ts';
import type { TreeDiff } from '../git/types.ts';
import { citableCommits, type Evidence, worthCiting } from '../history/evidence/evidence.ts';
import { changesBehaviour } from '../history/evidence/past.ts';
import type { Subject } from '../history/evidence/subject.ts';
import type { IndexedCommit } from '../history/types.ts';
import { JAVA_EXTENSION } from '../java/paths.ts';
import { assessmentOf, inspect, type Scorer, scoreOf } from './assessment.ts';
import type { RiskContext } from './context.ts';
import { authorshipOf, commitSubject, commitsBrought, subjectOf } from './indexed-subject.ts';
import { remembered } from './memory.ts';
import { scoreCommits } from './model/commit-scores.ts';
import { levelWithoutReview } from './model/levels.ts';
import { modelFor, modelWithoutHistory } from './model/repository-model.ts';
import { shippedModel } from './model/shipped-model.ts';
import type { Assessment, AssessOptions, CommitRisk } from './types.ts';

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
  const scope = { commit: id, base: commit.parents[0] ?? null, kind } as const;
  return assess(context, scope, id, (change) => commitSubject(context, commit, change), options);
}

/** As for a pull request. */
export async function assessNet(context: RiskContext, { target, base, head }: NetChange, options?: AssessOptions) {
  const { history } = context;
  await history.index([head]);
  const commits = (await commitsBrought(history.repository, head, target)).map(({ id }) => history.commit(id));
  const by = authorshipOf(commits.length > 0 ? commits : [history.commit(head)]);
  const subject = async (change: Change) => subjectOf(context, await history.overlay(base, head, change), base, by);
  const assessment = await assess(context, { commit: head, base, kind: 'net' }, head, subject, options);
  const scores = await scoreCommits(context, commits);
  for (const [at, commit] of commits.entries()) {
    if (!mayBePure(context, commit)) continue;
    const isWhole = commit.id === head && commit.parents[0] === base;
    const { pure } = isWhole
      ? assessment
      : await analyserOf(context).analyse(await diffOf(context, commit.parents[0] ?? null, commit.id));
    scores[at] = { ...scores[at]!, pure, level: levelWithoutReview(pure, context.production(commit)) };
  }
  return { ...assessment, commits: scores } satisfies Assessment;
}

/** The index proves only production code, so it takes a refactoring that reaches the tests for an edit. */
function mayBePure({ history }: RiskContext, commit: IndexedCommit): boolean {
  if (commit.pure || changesBehaviour(commit)) return false;
  return history.touches(commit.id).files.some(({ kind }) => kind !== 'production');
}

function analyserOf({ history, analyser }: RiskContext): Analyser {
  return analyser ?? remembered(history, 'analyser', () => new Analyser(history.repository));
}

function diffOf({ history }: RiskContext, base: string | null, after: string): Promise<TreeDiff> {
  return history.repository.diff(base, after, JAVA_EXTENSION);
}

/** Staged or uncommitted work, as if its parent's author committed it now. */
export async function assessTree(context: RiskContext, parent: string, tree: string, options?: AssessOptions) {
  const { history } = context;
  await history.index([parent]);
  const by = { messages: [], time: Date.now() / 1000, author: history.commit(parent).authorId };
  const subject = async (change: Change) => subjectOf(context, await history.overlay(parent, tree, change), parent, by);
  return assess(context, { commit: null, base: parent, kind: 'commit' }, tree, subject, options);
}

/** By the shipped model alone, with typical values for every feature that needs a history. */
export async function assessWithoutHistory(
  { model, repository, configure }: Pick<CheckInput, 'model' | 'repository'> & Pick<RiskContext, 'configure'>,
  { messages, ...scope }: Scope & { messages: readonly string[] },
  options: AssessOptions = {},
): Promise<Assessment> {
  const evidence = evidenceWithoutHistory(configure(withSignals(model)), messages, scope.base);
  const inspection = await inspect({ ...evidence, model, repository }, configure, options);
  return { ...scope, ...assessmentOf(inspection, scorerWithoutHistory(scope.kind), options) };
}

/** The score of one commit of a net change, which needs no checks. */
export function scoreWithoutHistory(change: Change, message: string): Omit<CommitRisk, 'commit' | 'subject'> {
  const evidence = evidenceWithoutHistory(change, [message], null);
  const { probability, level } = scoreOf(evidence, scorerWithoutHistory('commit'));
  return { probability, level, pure: change.pure };
}

function evidenceWithoutHistory(change: Change, messages: readonly string[], base: string | null): Evidence {
  return { change, review: linesToReview(change), messages, lineage: null, history: null, base, fixes: new Map() };
}

function scorerWithoutHistory(kind: Scope['kind']): Scorer {
  const shipped = shippedModel();
  return { shipped, kind, ...modelWithoutHistory(shipped) };
}

/** `after` is the new commit or tree. The index keeps no live model, so even an indexed commit is analysed here. */
async function assess(
  context: RiskContext,
  scope: Scope,
  after: string,
  subjectFor: (analysed: Change) => Promise<Subject>,
  options: AssessOptions = {},
): Promise<Assessment> {
  const { history, bugs, shipped } = context;
  const { repository } = history;
  const { base, kind } = scope;
  const inspection = await analyserOf(context).withModel(await diffOf(context, base, after), async (model) => {
    const subject = await subjectFor(withSignals(model));
    const citable = subject.review.files.length > 0 ? citableCommits(subject) : new Set<string>();
    const known = base && citable.size > 0 ? await bugs.fixesAt(base, citable) : [];
    const fixes = new Map(known.filter(worthCiting).map((fix) => [fix.commit, fix]));
    return inspect({ ...subject, history, base, fixes, model, repository }, context.configure, options);
  });
  const { review } = inspection.unmarked ?? inspection.evidence;
  const fitted = review.files.length > 0 ? await modelFor(context, base) : modelWithoutHistory(shipped);
  return { ...scope, ...assessmentOf(inspection, { shipped, kind, ...fitted }, options) };
}
