/**
 * Soundness by mutation: injects one change of behaviour into real pure commits. No mutant may be pure, and no mutated
 * line discounted. Usage: mutation.ts [mutants per repository]
 */

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Analyser } from '../../src/changes/analyser.ts';
import { needsReview } from '../../src/changes/categories.ts';
import type { FileVersion, Hunk } from '../../src/git/types.ts';
import { endLine, startLine } from '../../src/java/elements.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { seededRandom } from '../../src/learning/random.ts';
import { MUTATIONS, mutantsOf } from '../../test/changes/mutants.ts';
import { openClone } from '../corpus.ts';

const REPOSITORIES = ['commons-dbcp', 'commons-jcs', 'commons-bcel', 'commons-collections', 'opennlp', 'tika'];
const PER_REPOSITORY = Number(process.argv[2] ?? 920);
/** Bounds the time for each mutant, not the kinds of refactoring that it hides in. */
const MOST_FILES = 12;

const scratch = mkdtempSync(join(tmpdir(), 'foreshock-mutants-'));
const random = seededRandom(1);
const tally = new Map(MUTATIONS.map((kind) => [kind, { mutants: 0, pure: 0, discounted: 0 }]));
let commitsUsed = 0;

function hunksOf(before: Buffer, after: Buffer): Hunk[] {
  writeFileSync(join(scratch, 'a'), before);
  writeFileSync(join(scratch, 'b'), after);
  const patch = spawnSync('git', ['diff', '--no-index', '-U0', 'a', 'b'], {
    cwd: scratch,
    encoding: 'latin1',
    maxBuffer: 1e8,
  }).stdout;
  return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map((match) => {
    const [oldStart, oldCount, newStart, newCount] = match.slice(1).map((part) => Number(part ?? 1)) as number[];
    return {
      oldStart: oldStart! + Number(!oldCount),
      oldCount: oldCount!,
      newStart: newStart! + Number(!newCount),
      newCount: newCount!,
    };
  });
}

for (const name of REPOSITORIES) {
  const repository = await openClone(`apache/${name}`);
  const mutated = new Map<string, Buffer>();
  let unmutated: { commit: string; version: FileVersion };
  const analyser = new Analyser({
    readBlob: async (id) => mutated.get(id) ?? repository.readBlob(id),
    async changedFiles(before, after) {
      if (before !== 'mutant') return repository.changedFiles(before, after);
      const files = await repository.changedFiles(unmutated.commit, after);
      const { version } = unmutated;
      const restored = files.some((file) => file.before?.path === version.path);
      return restored ? files : [...files, { before: version, after: version, hunks: null }];
    },
  });
  const commits = (await repository.commits([await repository.resolve('HEAD')])).filter(
    ({ parents }) => parents.length === 1,
  );
  const shuffled = commits.map((commit) => ({ commit, key: random() })).sort((a, b) => a.key - b.key);
  let made = 0;
  for (const { commit } of shuffled) {
    if (made >= PER_REPOSITORY) break;
    const diff = await repository.diff(commit.parents[0]!, commit.id, JAVA_EXTENSION);
    const change = diff.files.length <= MOST_FILES ? await analyser.analyse(diff) : null;
    // A commit that only touches comments would give the mutant nothing to hide in.
    const refactored = change?.pure
      ? change.files.filter(({ added }) => added.some(({ category }) => category !== 'Cosmetic'))
      : [];
    const file = refactored[Math.floor(random() * refactored.length)];
    if (!file?.after) continue;
    const source = (await repository.readBlob(file.after.blob))!;
    const old = file.before ? (await repository.readBlob(file.before.blob))! : Buffer.alloc(0);
    const touched = file.added.filter(({ category }) => category !== 'Cosmetic').map(({ line }) => line);
    const all = mutantsOf(source, (member) =>
      touched.some((line) => startLine(member) <= line && line <= endLine(member)),
    );
    commitsUsed += Number(all.length > 0);
    for (const kind of MUTATIONS) {
      const ofKind = all.filter((mutant) => mutant.kind === kind).sort(() => random() - 0.5);
      for (const mutant of ofKind.slice(0, 4)) {
        const blob = `mutant ${made++}`;
        mutated.clear();
        mutated.set(blob, mutant.source());
        const replaced = {
          before: file.before,
          after: { path: file.after.path, blob },
          hunks: hunksOf(old, mutated.get(blob)!),
        };
        const index = change!.files.indexOf(file);
        const result = await analyser.analyse({ ...diff, after: 'mutant', files: diff.files.with(index, replaced) });
        unmutated = { commit: commit.id, version: file.after };
        const discounted = result.files[index]!.added.some(
          ({ line, category }) => mutant.lines.includes(line) && !needsReview(category),
        );
        const count = tally.get(kind)!;
        count.mutants++;
        count.pure += Number(result.pure);
        count.discounted += Number(discounted);
        if (!result.pure && !discounted) continue;
        console.log(`Missed ${kind}${result.pure ? ', called pure' : ''}: ${name} ${commit.id} ${file.after.path}`);
        const text = mutated.get(blob)!.toString().split('\n');
        for (const { line, category } of result.files[index]!.added) {
          if (mutant.lines.includes(line)) console.log(`  ${line} ${category}: ${text[line - 1]!.trim()}`);
        }
      }
    }
  }
  console.error(`${name}: ${made} mutants`);
  await repository.close();
}
rmSync(scratch, { recursive: true });

console.log(`${commitsUsed} pure commits of ${REPOSITORIES.length} repositories\n`);
console.log('| Mutation | Mutants | Called pure | Line discounted |\n|---|---|---|---|');
for (const [kind, { mutants, pure, discounted }] of tally)
  console.log(`| ${kind} | ${mutants} | ${pure} | ${discounted} |`);
