import type { Place } from '../changes/types.ts';
import type { Fix, Identities } from '../history/bugs/types.ts';
import { worthCiting } from '../history/evidence/evidence.ts';
import type { History } from '../history/types.ts';
import { type ElementStory, elementAt } from '../history/why.ts';
import { bugOf } from '../release/dataset/defects.ts';
import { editsById } from '../release/dataset/edits.ts';
import { fixesSentence, type Reason } from '../release/ranking/reasons.ts';
import type { Moment, Standing } from '../release/ranking/standings.ts';
import type { Why } from '../report/why.ts';
import { pastCursorOf } from '../risk/indexed-subject.ts';
import { distinct } from '../totals.ts';
import { subjectLine } from '../words.ts';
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
  const moment = { revision, commit, fixes: await bugs.fixesAt(commit) };
  const known = moment.fixes.filter(worthCiting);
  const fixes = known.filter(concerns);
  const listed = new Set(commits.map((each) => each.commit));
  const own = fixes.filter((fix) => listed.has(fix.commit));
  const inherited = commits.some(({ sources }) => sources.length > 0)
    ? inheritedFixes(history, commit, element, known)
    : [];
  const earlier = inherited.filter((fix) => !listed.has(fix.commit));
  const all = [...earlier, ...own];
  const ranked = options.rank === false ? null : await ranking(knowledge, moment, element);
  return {
    commit,
    path,
    kind,
    name: key.replace('#', '.'),
    startLine,
    endLine,
    ranking: ranked && { ...ranked, reasons: withFixes(ranked.reasons, all) },
    bugs: distinct(all, bugOf),
    inheritedFixes: earlier.toReversed().map((fix) => ({
      commit: fix.commit,
      committedAt: fix.time,
      subject: subjectLine(history.commit(fix.commit)),
      bug: fix.bug?.key ?? null,
    })),
    commits: commits.map((each) => {
      const fix = fixes.find((fix) => fix.commit === each.commit);
      const caused = fixes.filter(({ inducing }) => inducing.some((it) => it.commit === each.commit && concerns(it)));
      return { ...each, fix: Boolean(fix), bug: fix?.bug?.key ?? null, fixedBy: caused.map((fix) => fix.commit) };
    }),
  };
}

/** As the ranking does, this counts the fixes of the method that one was extracted or copied from. */
function inheritedFixes(history: History, commit: string, { id, kind }: ElementStory['element'], fixes: Fix[]): Fix[] {
  const concerned = kind === 'method' ? commitsOfDescent(history, commit, id) : null;
  const commits = history.ancestry(commit).commits.filter((each) => concerned?.has(each.id) ?? true);
  const edits = editsById(history, commits).get(id) ?? [];
  const changed = new Set(edits.filter(({ behaviour }) => behaviour).map((edit) => edit.commit.id));
  return fixes.filter((fix) => changed.has(fix.commit));
}

/** The commits that changed a method or one that it came from, which spares reading all the others. */
function commitsOfDescent(history: History, tip: string, method: number): Set<string> {
  const past = pastCursorOf(history).moveTo(tip);
  const [methods, commits] = [new Set([method]), new Set<string>()];
  for (const id of methods) {
    for (const { commit } of past.ofMethod(id)) {
      commits.add(commit.id);
      for (const touch of history.touches(commit.id).elements)
        if (touch.id === id && touch.source) methods.add(touch.source);
    }
  }
  return commits;
}

/** A ranking knows only the fixes up to the newest change of Java, so its count gives way to that of the list. */
function withFixes(reasons: Reason[], fixes: Fix[]): string[] {
  const own = fixes.length > 0 ? [fixesSentence(fixes)] : [];
  return reasons.flatMap(([kind, sentence]) => (kind === 'pastFixes' ? own : sentence));
}

async function ranking(
  knowledge: Knowledge,
  moment: Moment,
  element: ElementStory['element'],
): Promise<Standing | null> {
  if (element.kind === 'field') return null;
  const { standingOf } = await import('../release/ranking/standings.ts');
  const level = element.kind === 'method' ? 'methods' : 'classes';
  return knowledge.step('Ranking', (context) => standingOf(context, moment, level, element));
}
