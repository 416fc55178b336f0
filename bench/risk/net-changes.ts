// Merged branches and series of commits, which stand for pull requests.
import { Analyser } from '../../src/changes/analyser.ts';
import { changesBehaviour } from '../../src/history/evidence/past.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import type { RiskContext } from '../../src/risk/context.ts';
import { type Features, featuresOf } from '../../src/risk/features/features.ts';
import { authorshipOf, subjectOf } from '../../src/risk/indexed-subject.ts';
import { isMature } from '../../src/risk/model/labels.ts';
import { type Landing, landingsOf } from '../../src/risk/model/landings.ts';
import { sumOf } from '../../src/totals.ts';
import { cached } from './cache.ts';
import { contextOf, nameOf, withHistory } from './project.ts';

/** The net change of several commits, at least a year old. */
export interface NetSample {
  project: string;
  base: string;
  time: number;
  features: Features;
  commits: number;
  /** How many of them change behaviour. */
  parts: number;
  /** A fix that is no part of it was traced to one of its commits. */
  buggy: boolean;
}

/** A branch that brings more is a release line or an import. */
const MOST_FILES = 150;

/** Each has to be analysed afresh, so a project gives an evenly spaced sample of at most `most`. */
export function netSamplesOf(project: string, most: number): Promise<NetSample[]> {
  return cached(`${project}-net-${most}`, () =>
    withHistory(project, (history, tip) => collect(contextOf(history), nameOf(project), tip, most)),
  );
}

async function collect(context: RiskContext, project: string, tip: string, most: number): Promise<NetSample[]> {
  const { history, bugs } = context;
  const { repository } = history;
  const fixes = await bugs.fixesAt(tip);
  function isBuggy({ commits }: Landing): boolean {
    const own = new Set(commits.map(({ id }) => id));
    return fixes.some((fix) => !own.has(fix.commit) && fix.inducing.some(({ commit }) => own.has(commit)));
  }
  const now = history.commit(tip).committedAt;
  const landings = landingsOf(history, tip).filter(
    ({ commits, head }) => commits.length > 1 && commits.some(changesBehaviour) && isMature(history.commit(head), now),
  );
  const analyser = new Analyser(repository);
  const samples: NetSample[] = [];
  for (const landing of landings.filter((_, at) => at % Math.ceil(landings.length / most) === 0)) {
    const { commits, onto, head } = landing;
    const base = history.isAncestor(onto, head) ? onto : await repository.mergeBase(onto, head);
    const diff = base && (await repository.diff(base, head, JAVA_EXTENSION));
    if (!base || !diff || diff.files.length > MOST_FILES) continue;
    const { change } = await analyser.inspect(diff, 'production');
    const by = authorshipOf(commits);
    const subject = subjectOf(context, await history.overlay(base, head, change), base, by);
    if (subject.review.files.length === 0) continue;
    const counts = { commits: commits.length, parts: sumOf(commits, changesBehaviour) };
    samples.push({ project, base, time: by.time, features: featuresOf(subject), ...counts, buggy: isBuggy(landing) });
  }
  return samples;
}
