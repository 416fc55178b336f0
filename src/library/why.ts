import type { Place } from '../changes/types.ts';
import type { Identities } from '../history/bugs/types.ts';
import { worthCiting } from '../history/evidence/evidence.ts';
import { type ElementStory, elementAt } from '../history/why.ts';
import type { Why } from '../report/why.ts';
import { findPath } from './find-path.ts';
import type { Knowledge } from './knowledge.ts';
import type { WhyOptions } from './types.ts';

export async function why(knowledge: Knowledge, place: Place, revision: string, options: WhyOptions): Promise<Why> {
  const { repository } = knowledge.workspace;
  const commit = await repository.resolve(revision);
  const path = await findPath(repository, commit, place.path);
  const { history, bugs } = await knowledge.context();
  await knowledge.index([commit]);
  const { element, commits } = await elementAt(history, commit, path, place.line);
  const { id, kind, key, startLine, endLine } = element;

  function concerns({ methods, classes }: Identities): boolean {
    return methods.includes(id) || classes.includes(id);
  }
  const fixes = (await bugs.fixesAt(commit)).filter((fix) => concerns(fix) && worthCiting(fix));
  return {
    commit,
    path,
    kind,
    name: key.replace('#', '.'),
    startLine,
    endLine,
    ranking: options.rank === false ? null : await ranking(knowledge, revision, element),
    commits: commits.map((each) => {
      const fix = fixes.find((fix) => fix.commit === each.commit);
      const caused = fixes.filter(({ inducing }) => inducing.some((it) => it.commit === each.commit && concerns(it)));
      return { ...each, fix: Boolean(fix), bug: fix?.bug?.key ?? null, fixedBy: caused.map((fix) => fix.commit) };
    }),
  };
}

async function ranking(
  knowledge: Knowledge,
  revision: string,
  element: ElementStory['element'],
): Promise<Why['ranking']> {
  const { kind, path, startLine, endLine } = element;
  if (kind === 'field') return null;
  const { rankRelease } = await import('../release/rank.ts');
  const release = await knowledge.step('Ranking', (context) =>
    rankRelease(context, { revision, referenceScores: false, explain: { path, line: startLine } }),
  );
  const peers = kind === 'method' ? release.methods : release.classes;
  const index = peers.findIndex((it) => it.path === path && it.startLine === startLine && it.endLine === endLine);
  if (index < 0) return null;
  const { probability, reasons } = peers[index]!;
  return { rank: index + 1, of: peers.length, probability, reasons };
}
