import type { ChangeModel } from '../../changes/model.ts';
import { nameOf } from '../../changes/review-lines.ts';
import type { Change, ElementVersion } from '../../changes/types.ts';
import { fixedLines, fixName } from '../../history/evidence/evidence.ts';
import { keyOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { baseName, quoted } from '../../words.ts';
import { testFact } from '../facts.ts';
import { some } from '../phrases.ts';
import { placeOf, whole } from '../places.ts';
import { type CheckInput, defineRule, type FactFinding } from '../types.ts';

const MOST_FIXES = 3;
/** Each costs reading its commit from the index. */
const MOST_FIXES_READ = 10;
const NAMED_TESTS = 2;

export const regressionTest = defineRule({
  id: 'regression-test',
  title: 'The test of an earlier fix',
  help: 'This change rewrites lines that fixed a bug. Run the test that came with that fix.',
  priority: 14,
  annotatesLowRisk: false,
  run: findRegressionTests,
});

async function findRegressionTests(input: CheckInput): Promise<FactFinding[]> {
  const { history, model, change, testSearch } = input;
  if (!history || !testSearch) return [];
  const facts: FactFinding[] = [];
  const newestFirst = [...fixedLines(input)].sort(([a], [b]) => b.time - a.time).slice(0, MOST_FIXES_READ);
  for (const [fix, lines] of newestFirst) {
    // An import alone is not what a fix was about.
    const element = lines.map((line) => change.elements[line.element]).find(Boolean);
    if (!element) continue;
    const { change: fixing } = await history.record(fix.commit);
    // What brings new classes is a feature, even if it closed a bug report, and its tests guard no one bug.
    if (fixing.files.some(({ kind, before }) => kind === 'production' && !before)) continue;
    const written = testsWrittenBy(fixing);
    const tests = await settle(() => written.flatMap((version) => findTest(model, version) ?? []));
    if (tests.length === 0) continue;
    const where = quoted(nameOf(element));
    const lost = tests.filter(({ after }) => !after);
    const named = lost.length > 0 ? lost : tests;
    const names = some([...new Set(named.map(({ before, after }) => quoted(testName(after ?? before))))], NAMED_TESTS);
    const noun = `its regression ${named.length === 1 ? 'test' : 'tests'}`;
    const sequel = lost.length > 0 ? `, and removes ${noun}, ${names}` : `. Run ${noun}, ${names}`;
    const places = named.map(({ before, after }) => (after ? placeOf(after) : whole(before.file)));
    // An author who edits the tests' file has met them already.
    const routine =
      lost.length === 0 && places.every(({ path }) => change.files.some(({ after }) => after?.path === path));
    facts.push({
      ...testFact(`This changes what the fix ${fixName(fix)} wrote in ${where}${sequel}.`, places),
      routine,
    });
    if (facts.length === MOST_FIXES) break;
  }
  return facts;
}

/** The methods that a fix added to test files, or else those whose bodies it edited. */
function testsWrittenBy({ files, elements }: Change): ElementVersion[] {
  const paths = new Set(files.filter(({ kind }) => kind === 'test').map(({ after }) => after?.path));
  const methods = elements.filter(
    ({ kind, after, behaviour }) => kind === 'method' && behaviour && after && paths.has(after.path),
  );
  const added = methods.filter(({ before }) => !before);
  return (added.length > 0 ? added : methods.filter(({ aspects }) => aspects.includes('body'))).map(
    ({ after }) => after!,
  );
}

/** A test as it is before and after the change under review. Null if it was gone already, or is only a helper. */
function findTest(
  model: ChangeModel,
  { path, key }: ElementVersion,
): { before: Element; after: Element | null } | null {
  const find = (file: SourceFile | null | undefined) =>
    file?.elements.find((each) => keyOf(each) === key && isTest(each));
  // Its file may have moved since, under the same name.
  const isNamesake = (other: string | undefined): boolean => baseName(other ?? '') === baseName(path);
  const changed = model.files.filter(({ before }) => isNamesake(before?.path)).map(({ before }) => before);
  const unchanged = model.tree.named(baseName(path)).map((version) => model.surroundings.file(version.path));
  const found = [...changed, ...unchanged].flatMap((file) => find(file) ?? []);
  const before = found.find(({ file }) => file.path === path) ?? (found.length === 1 ? found[0] : undefined);
  if (!before) return null;
  return { before, after: changed.includes(before.file) ? (model.context.other(before) ?? null) : before };
}

function isTest({ name, tokens, header }: Element): boolean {
  return name.startsWith('test') || tokens.slice(0, header.token).some((token) => token.endsWith('Test'));
}

function testName({ owner, name }: Element): string {
  return owner ? `${owner.name}.${name}` : name;
}
