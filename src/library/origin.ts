import type { Cause } from '../history/bugs/types.ts';
import { changesBehaviour } from '../history/evidence/past.ts';
import type { History, IndexedCommit } from '../history/types.ts';
import type { Suspect, TracedFix } from '../report/origin.ts';
import { someOf } from '../report/scope.ts';
import { shortHash, subjectLine } from '../words.ts';
import type { Knowledge } from './knowledge.ts';

export async function origin(knowledge: Knowledge, fix: string): Promise<TracedFix> {
  const { history, bugs } = await knowledge.context();
  await knowledge.index([fix]);
  const commit = history.commit(fix);
  const all = await partsOf(history, commit);
  const parts = all.filter(changesBehaviour);
  // Files that cannot be read would pass for a commit that changes no behaviour.
  for (const { id } of parts.length === 0 ? all.filter(({ incomplete }) => incomplete) : []) {
    const unread = (await history.record(id)).change.files.filter(({ kind, hunks }) => kind === 'production' && !hunks);
    for (const version of unread.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())) {
      await history.repository.readContent(version);
    }
  }
  const traced = parts.length === 1 ? parts[0]! : commit;
  if (traced !== commit) {
    knowledge.workspace.notify(`This is a merge, so its one change of behaviour, ${shortHash(traced.id)}, was traced.`);
  } else if (parts.length > 1) {
    const ids = someOf(
      parts.map(({ id }) => shortHash(id)),
      'other',
    );
    knowledge.workspace.notify(
      `This is a merge, so its changes were traced as one. To narrow that, name one of ${ids}.`,
    );
  }
  const { bug, inducing, candidates } = await bugs.originOf(traced.id);

  function suspect({ commit, confidence, lines }: Cause): Suspect {
    const cause = history.commit(commit);
    return { commit, confidence, subject: subjectLine(cause), time: cause.committedAt, lines };
  }
  return {
    fix,
    subject: subjectLine(commit),
    // The number in a merge's message is its pull request's.
    bug: traced.parents.length > 1 ? null : bug,
    behaviour: parts.length + inducing.length + candidates.length > 0,
    inducing: inducing.map(suspect),
    candidates: candidates.map(suspect),
  };
}

/** The commits that a merge brought in, or else the commit itself. */
async function partsOf(history: History, commit: IndexedCommit): Promise<IndexedCommit[]> {
  if (commit.parents.length < 2) return [commit];
  return (await history.repository.commits([commit.id], [commit.parents[0]!])).map(({ id }) => history.commit(id));
}
