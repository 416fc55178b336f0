import { isInSideline } from '../../builds/shipping.ts';
import type { SelectedTest, TestSelection } from '../../changes/affected-tests.ts';
import { annotationNamed } from '../../java/annotations.ts';
import { lineOf } from '../../java/elements.ts';
import { isJavaPath, JAVA_EXTENSION } from '../../java/paths.ts';
import { testPaths } from '../../references/tests/test-paths.ts';
import { quoted } from '../../words.ts';
import { testFact } from '../facts.ts';
import { some } from '../phrases.ts';
import { whole } from '../places.ts';
import { type CheckInput, defineRule, type FactFinding, type Location } from '../types.ts';

const FIRST_TESTS = 3;
const NAMED_METHODS = 3;

export const tests = defineRule({
  id: 'tests',
  title: 'Tests that reach the change',
  help: 'Run these tests first, and add one for each changed method that none reaches.',
  priority: 15,
  annotatesLowRisk: false,
  async run(input) {
    const { model, change, review, testSearch, coverage } = input;
    // Without any test, it is no news that none reaches this change.
    if (!testSearch || review.files.length === 0 || !hasTests(input)) return [];
    const { selectTests } = await import('../../changes/affected-tests.ts');
    const { tests: all, unreached } = await selectTests(model, { ...testSearch, change, nearest: true });
    const tests = all.filter((test) => !onlyStartsContext(test));
    // An author who edits the likeliest test has already said which to run.
    const isPlain = change.files.some(({ after }) => after && after.path === tests[0]?.path);
    // Where coverage was measured, it knows better.
    return [
      ...(isPlain ? [] : firstToRun(tests)),
      ...notReached(
        unreached.filter((each) => !isInSideline(each.path) && !coverage?.has(each.path) && !needsNoTest(model, each)),
      ),
    ];
  },
});

/** Creating a bean runs little of it, so only the test that is named after it is worth naming. */
function onlyStartsContext({ name, via }: SelectedTest): boolean {
  const at = via.findIndex(({ relation }) => relation === 'context');
  return (
    at >= 0 &&
    !name
      .split(/[.$]/)
      .at(-1)!
      .startsWith(`${via[at + 1]!.name}Test`)
  );
}

/** Nobody writes a test for `main`, a constructor that is private or that a container calls, or a method that only gives or sets a field. */
function needsNoTest({ elements }: CheckInput['model'], { path, line }: Location): boolean {
  const method = elements.find(({ after }) => after?.file.path === path && lineOf(after, after.header.token) === line);
  if (!method?.after) return false;
  const { name, header, tokens } = method.after;
  const isInjected = annotationNamed(header.annotations, 'Autowired', 'Inject');
  if (name === 'main' || (header.form === 'constructor' && (isInjected || header.modifiers.includes('private'))))
    return true;
  const body = tokens.slice(header.end).join(' ');
  return /^\{ (return (this \. )?\w+|(this \. )?\w+ = \w+( ; return this)?) ; \}$/.test(body);
}

function hasTests({ model, testSearch }: CheckInput): boolean {
  return model.surroundings.paths(JAVA_EXTENSION).filter(isJavaPath).some(testPaths(testSearch?.config));
}

function firstToRun(all: TestSelection['tests']): FactFinding[] {
  const first = all.slice(0, FIRST_TESTS);
  if (first.length === 0) return [];
  const simple = first.map(({ name }) => name.slice(name.lastIndexOf('.') + 1));
  const names = new Set(simple).size === simple.length ? simple : first.map(({ name }) => name);
  const places = first.map(whole);
  return [{ ...testFact(`Run ${some(names.map(quoted), FIRST_TESTS)} first.`, places), routine: true }];
}

function notReached(methods: TestSelection['unreached']): FactFinding[] {
  if (methods.length === 0) return [];
  // An overload that a test does reach must not seem to be meant, so a name keeps its parameters.
  const names = [...new Set(methods.map(({ name }) => quoted(name)))];
  const places = methods.map(({ path, line }) => ({ path, line }));
  return [testFact(`No test reaches ${some(names, NAMED_METHODS, 'or')}.`, places)];
}
