// What each group of features and each source of labels adds, on the test rows of JIT-Defects4J's time split.
import { openBugs } from '../../src/history/bugs/bugs.ts';
import type { Fix } from '../../src/history/bugs/types.ts';
import type { History } from '../../src/history/types.ts';
import { FEATURE_GROUPS } from '../../src/risk/features/features.ts';
import { commitSubject } from '../../src/risk/indexed-subject.ts';
import { buggyCommits } from '../../src/risk/model/labels.ts';
import { printTable, ranking } from './figures.ts';
import { contextOf, withHistory } from './project.ts';
import { labelledPart, labelRows, readSamples } from './samples.ts';
import { scoresOf, trainEnsemble } from './training.ts';

/** Plain SZZ: whatever blame names for any Java line that a fix deletes. */
async function plainlyBlamed(history: History, fixes: Fix[]): Promise<string[]> {
  const blamed: string[] = [];
  for (const fix of fixes) {
    const { change, before } = await history.record(fix.commit);
    for (const [file, { deleted }] of change.files.entries()) {
      const version = deleted.length > 0 ? before(file) : null;
      for (const { line } of version ? deleted : []) blamed.push(version!.blame(line).commit);
    }
  }
  return blamed;
}

const { commits } = await readSamples();
const test = commits.filter(({ timeSplit }) => timeSplit === 'test');
const known = commits.filter(({ timeSplit }) => timeSplit !== 'test');

const example = known.find(({ features }) => features)!;
const subject = await withHistory(`${example.project}@${example.commit}`, async (history) => {
  const each = await commitSubject(contextOf(history), history.commit(example.commit));
  return Object.entries(FEATURE_GROUPS).map(([group, features]) => [group, Object.keys(features(each))] as const);
});

const byFeatures: Record<string, ReturnType<typeof ranking>> = {
  'Lines added': ranking(
    test.map(({ added }) => added),
    test,
  ),
};
const columns: string[] = [];
for (const [group, names] of subject) {
  columns.push(...names);
  byFeatures[`+ ${group} (${names.length})`] = ranking(scoresOf(trainEnsemble(known, [...columns]), test), test);
}
printTable('Features, each row with all those above it', byFeatures);

const sources = { 'Plain SZZ': new Set<string>(), 'CAT-SZZ': new Set<string>() };
for (const rows of labelRows().values()) {
  await withHistory(labelledPart(rows), async (history, tip) => {
    const fixes = await openBugs(history).fixesAt(tip);
    for (const commit of await plainlyBlamed(history, fixes)) sources['Plain SZZ'].add(commit);
    for (const commit of buggyCommits(fixes)) sources['CAT-SZZ'].add(commit);
  });
}
const byLabels = Object.entries(sources).map(([name, buggy]) => {
  const model = trainEnsemble(known.map((sample) => ({ ...sample, buggy: buggy.has(sample.commit) })));
  return [name, ranking(scoresOf(model, test), test)];
});
printTable("Training labels from the same fixes, judged by the benchmark's labels", Object.fromEntries(byLabels));
