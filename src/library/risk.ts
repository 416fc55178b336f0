import { configured } from '../changes/configured.ts';
import { DEFAULT_CONFIG } from '../config/defaults.ts';
import { UserError } from '../errors.ts';
import { gitRecords } from '../git/process.ts';
import type { Repository } from '../git/repository.ts';
import type { History } from '../history/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { lineHash } from '../report/risk/line-hash.ts';
import { assessCommit, assessNet, assessTree, assessWithoutHistory, scoreWithoutHistory } from '../risk/assess.ts';
import type { RiskContext } from '../risk/context.ts';
import { commitsBrought } from '../risk/indexed-subject.ts';
import type { Annotation, Assessment, AssessOptions } from '../risk/types.ts';
import { number, subjectLine } from '../words.ts';
import type { Knowledge, Workspace } from './knowledge.ts';
import { noticeNoJava, type Selected } from './selection.ts';
import type { Risk, ScoreOptions } from './types.ts';

/** More new commits than this keep the answer waiting for seconds. */
const LONG_INDEX = 100;

export async function* risks(knowledge: Knowledge, changes: Selected[], options: ScoreOptions): AsyncGenerator<Risk> {
  const { workspace } = knowledge;
  const { config = DEFAULT_CONFIG } = await workspace.settings();
  const wanted: AssessOptions = {
    maxAnnotations: config.maxAnnotations,
    releaseTags: config.releaseTags,
    dismissed: options.dismissed,
    testSearch: options.tests === false ? undefined : { config, store: workspace.kept.summaries },
    coverage: await coverageFor(changes, [options.coverage ?? []].flat()),
  };
  const history = options.history !== false && (await worthAnIndex(workspace, changes));
  async function finish({ after, subject }: Selected, assessment: Promise<Assessment>): Promise<Risk> {
    return { ...(await withLineHashes(workspace.repository, after, await assessment)), subject };
  }

  if (history) {
    const tips = changes.map(({ kind, base, after }) => (kind === 'work' ? base! : after));
    if (options.onFirstAnswer && (await isLongIndex(await knowledge.history(), tips))) {
      const newest = changes.at(-1)!;
      const quick = { ...wanted, testSearch: undefined };
      options.onFirstAnswer(await finish(newest, withoutHistory(workspace, newest, quick)));
    }
    await knowledge.index(tips);
    // This reads the changelog's history for the whole range, which each commit would otherwise extend by itself.
    if (tips.length > 1) await (await knowledge.context()).bugs.fixesAt(tips.at(-1)!, new Set());
  }
  for (const selected of changes) {
    const assessment = history
      ? knowledge.step('Scoring', ({ risk }) => withHistory(risk, selected, wanted))
      : withoutHistory(workspace, selected, wanted);
    yield await finish(selected, assessment);
  }
}

async function isLongIndex(history: History, tips: string[]): Promise<boolean> {
  if (history.commits.length > 0) return (await history.unindexed(tips)) > LONG_INDEX;
  // Listing a whole history takes as long as the first answer does.
  const args = ['rev-list', `--max-count=${LONG_INDEX + 1}`, tips.at(-1)!];
  return (await gitRecords(history.repository.location.sandbox, args)).length > LONG_INDEX;
}

async function coverageFor(changes: Selected[], reports: string[]): Promise<AssessOptions['coverage']> {
  if (reports.length === 0) return undefined;
  if (changes.length > 1) {
    const message = `A coverage report fits one commit, and this range has ${number(changes.length)}.`;
    throw new UserError('invalid-option', message, 'Name one commit, or take the range as one change with --net.');
  }
  return (await import('../builds/coverage/read.ts')).readCoverage(reports);
}

async function withLineHashes(repository: Repository, after: string, assessment: Assessment): Promise<Assessment> {
  const annotations: Annotation[] = [];
  for (const annotation of assessment.annotations) {
    const source = await repository.readFile(after, annotation.path);
    annotations.push(source ? { ...annotation, lineHash: lineHash(source.toString(), annotation.line) } : annotation);
  }
  return { ...assessment, annotations };
}

/** Nobody should wait for a first index only to hear that a commit has no Java. */
async function worthAnIndex({ repository, notify }: Workspace, changes: Selected[]): Promise<boolean> {
  const [only, second] = changes;
  if (!only) return false;
  // The commits of a net change are scored too, and can have Java that it lacks.
  if (second || only.kind === 'net') return true;
  const files = await repository.changedFiles(only.base, only.after);
  if (files.some(({ before, after }) => isJavaPath((after ?? before)!.path))) return true;
  await noticeNoJava(repository, only.after, notify);
  return false;
}

function withHistory(risk: RiskContext, selected: Selected, options: AssessOptions): Promise<Assessment> {
  switch (selected.kind) {
    case 'commit':
      return assessCommit(risk, selected.after, options);
    case 'net':
      return assessNet(risk, { target: selected.target!, base: selected.base!, head: selected.after }, options);
    case 'work':
      return assessTree(risk, selected.base!, selected.after, options);
  }
}

async function withoutHistory(workspace: Workspace, selected: Selected, options: AssessOptions): Promise<Assessment> {
  const { repository, analyse } = workspace;
  const { kind, base, after, target } = selected;
  const configure = configured((await workspace.settings()).config ?? DEFAULT_CONFIG);
  function assess(scope: Parameters<typeof assessWithoutHistory>[1]): Promise<Assessment> {
    return workspace.withModel(selected, (model) =>
      assessWithoutHistory({ model, repository, configure }, scope, options),
    );
  }

  if (kind === 'work') return assess({ commit: null, base, kind: 'commit', messages: [] });
  if (kind === 'commit') {
    const { message, parents } = await repository.commit(after);
    if (parents.length < 2) return assess({ commit: after, base, kind, messages: [message] });
    const brought = await commitsBrought(repository, after, base!);
    return assess({ commit: after, base, kind: 'net', messages: brought.map((each) => each.message) });
  }

  const commits = await commitsBrought(repository, after, target!);
  const messages = commits.map(({ message }) => message);
  const net = await assess({ commit: after, base, kind, messages });
  for (const { id, parents, message } of commits) {
    const score = scoreWithoutHistory(await analyse({ base: parents[0] ?? null, after: id }), message);
    net.commits.push({ commit: id, subject: subjectLine({ message }), ...score });
  }
  return net;
}
