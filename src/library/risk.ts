import { fileKind } from '../builds/file-kinds.ts';
import { pathMatcher } from '../config/paths.ts';
import { DEFAULT_CONFIG } from '../config/schema.ts';
import type { Repository } from '../git/repository.ts';
import { isJavaPath, JAVA_EXTENSION } from '../java/paths.ts';
import type { Reported } from '../report/risk/findings.ts';
import { lineHash } from '../report/risk/line-hash.ts';
import { assessCommit, assessNet, assessTree, assessWithoutHistory, scoreWithoutHistory } from '../risk/assess.ts';
import type { RiskContext } from '../risk/context.ts';
import type { Assessment, AssessOptions } from '../risk/types.ts';
import { subjectLine } from '../words.ts';
import type { Knowledge, Workspace } from './knowledge.ts';
import { noticeNoJava, type Selected } from './selection.ts';
import type { Risk, ScoreOptions } from './types.ts';

export async function* risks(knowledge: Knowledge, changes: Selected[], options: ScoreOptions): AsyncGenerator<Risk> {
  const { workspace } = knowledge;
  const { maxAnnotations, tests } = (await workspace.settings()).config ?? DEFAULT_CONFIG;
  const wanted = { maxAnnotations, dismissed: options.dismissed };
  const history = options.history !== false && (await worthAnIndex(workspace, changes));
  if (history) await knowledge.index(changes.map(({ kind, base, after }) => (kind === 'work' ? base! : after)));
  for (const selected of changes) {
    const assessment = history
      ? knowledge.step('Scoring', ({ risk }) => withHistory(risk, selected, wanted))
      : withoutHistory(workspace, selected, wanted);
    yield { ...(await complete(workspace.repository, selected, await assessment, tests)), subject: selected.subject };
  }
}

async function complete(
  repository: Repository,
  selected: Selected,
  assessment: Assessment,
  tests: string[],
): Promise<Reported> {
  const annotations: Reported['annotations'] = [];
  for (const annotation of assessment.annotations) {
    const source = await repository.readFile(selected.after, annotation.path);
    annotations.push(source ? { ...annotation, lineHash: lineHash(source.toString(), annotation.line) } : annotation);
  }
  return { ...assessment, annotations, unjudged: await unjudged(repository, selected, assessment, tests) };
}

/** Lines that do not parse are still scored, as edits. A file that git takes to be binary has the same gap, but no lines. */
async function unjudged(
  repository: Repository,
  { base, after }: Selected,
  { gaps }: Assessment,
  tests: string[],
): Promise<string[]> {
  if (gaps.length === 0) return [];
  const isTest = pathMatcher(tests);
  const { files } = await repository.diff(base, after, JAVA_EXTENSION);
  const changed = new Map(files.map((file) => [(file.after ?? file.before)!.path, file]));
  const paths = gaps
    .filter(({ path, reason }) => changed.has(path) && (reason !== 'syntax' || !changed.get(path)!.hunks))
    .map(({ path }) => path);
  return [...new Set(paths)].filter((path) => fileKind(path) === 'production' && !isTest(path));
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
  function assess(scope: Parameters<typeof assessWithoutHistory>[1]): Promise<Assessment> {
    return workspace.withModel(selected, (model, change) =>
      assessWithoutHistory({ change, model, repository }, scope, options),
    );
  }

  if (kind === 'work') return assess({ commit: null, base, kind: 'commit', messages: [] });
  if (kind === 'commit') {
    const { message, parents } = await repository.commit(after);
    const scope = { commit: after, base, kind: parents.length > 1 ? 'net' : kind, messages: [message] } as const;
    return assess(scope);
  }

  const commits = (await repository.commits([after], [target!])).filter(({ parents }) => parents.length < 2);
  const messages = commits.map(({ message }) => message);
  const net = await assess({ commit: after, base, kind, messages });
  for (const { id, parents, message } of commits) {
    const { probability, level } = scoreWithoutHistory(await analyse({ base: parents[0] ?? null, after: id }), message);
    net.commits.push({ commit: id, subject: subjectLine({ message }), probability, level });
  }
  return net;
}
