// How often each warning fires over whole histories, and what followed.

import { groupBy } from '../../src/collections.ts';
import type { History, IndexedCommit } from '../../src/history/types.ts';
import { assessCommit } from '../../src/risk/assess.ts';
import { buggyCommits } from '../../src/risk/model/labels.ts';
import type { Assessment } from '../../src/risk/types.ts';
import { warmRisk } from '../../src/risk/warm.ts';
import { meanOf } from '../../src/totals.ts';
import { printTable } from './figures.ts';
import { contextOf, withHistory } from './project.ts';

const REPOSITORIES = ['apache/zookeeper@04f3d183de', 'apache/tika@3bdd64b126', 'apache/nutch@8a663f92e2'];
const SOON_SECONDS = 14 * 86_400;
const SAMPLE = 10;

interface Checked extends Assessment {
  buggy: boolean;
  /** A file that it was said to leave out changed soon afterwards. */
  followedUp: boolean;
}

function followedUp(history: History, { warnings }: Assessment, [commit, ...later]: IndexedCommit[]): boolean {
  const left = warnings.find(({ kind }) => kind === 'missing-co-change');
  if (!left) return false;
  const soon = later.filter(({ committedAt }) => committedAt - commit!.committedAt <= SOON_SECONDS);
  return soon.some(({ id }) => history.touches(id).files.some(({ path }) => left.id.endsWith(`:${path}`)));
}

const checks = new Map<string, Checked[]>();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : REPOSITORIES) {
  await withHistory(name, async (history, tip) => {
    const context = contextOf(history);
    await warmRisk(context, tip);
    const buggy = buggyCommits(await context.bugs.fixesAt(tip));
    const commits = history.ancestry(tip).commits.filter(({ parents }) => parents.length === 1);
    const results: Checked[] = [];
    for (const [at, { id }] of commits.entries()) {
      const assessment = await assessCommit(context, id);
      const after = followedUp(history, assessment, commits.slice(at, at + 200));
      results.push({ ...assessment, lines: [], guide: [], buggy: buggy.has(id), followedUp: after });
    }
    checks.set(name, results);
  });
}

const annotated = [...checks].map(([name, all]) => {
  const scored = all.filter(({ level }) => level !== 'not scored');
  const share = (some: Checked[]) => meanOf(some, ({ annotations }) => annotations.length > 0);
  return [name, { commits: all.length, ofAll: share(all), ofScored: share(scored) }];
});
printTable('Share of commits with any annotation', Object.fromEntries(annotated));

const scored = [...checks.values()].flat().filter(({ level }) => level !== 'not scored');
const fired = scored.flatMap((check) => {
  const kinds = new Set([`${check.level} risk`, ...check.warnings.map(({ kind }) => kind)]);
  return [...kinds].map((kind) => ({ kind, check }));
});
const byKind = [...groupBy(fired, ({ kind }) => kind)].map(([kind, all]) => [
  kind,
  {
    commits: all.length,
    ofScored: all.length / scored.length,
    laterFixed: meanOf(all, ({ check }) => check.buggy),
    predicted: meanOf(all, ({ check }) => check.probability),
    ...(kind === 'missing-co-change' && { companionChangedSoon: meanOf(all, ({ check }) => check.followedUp) }),
  },
]);
printTable(`Levels and warnings, of ${scored.length} scored commits`, Object.fromEntries(byKind));

// Whether a warning is true has to be read from its diff, so an evenly spaced sample of each kind follows.
const warned = [...checks].flatMap(([name, all]) =>
  all.flatMap(({ commit, warnings }) => warnings.map((warning) => ({ name, commit, ...warning }))),
);
for (const all of groupBy(warned, ({ kind }) => kind).values()) {
  const sample = all.filter((_, at) => at % Math.ceil(all.length / SAMPLE) === 0);
  for (const { name, commit, path, message } of sample)
    console.log(`${name.split('@')[0]} ${commit} ${path} ${message}`);
}
