import { addTo, cached, memoised } from '../../collections.ts';
import { isJavaPath } from '../../java/paths.ts';
import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import { cachedById, type FileNode, membersNamed, NONE, type Node, qualifiedNameOf } from '../graph/nodes.ts';
import { LIST } from '../graph/packed.ts';

const TESTS = words(`Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory Property Example ArchTest
  RetryingTest CartesianTest FuzzTest`);
const MOCKS = words('Mock MockBean MockitoBean');
const SKIPPED = words('Ignore Disabled');
const JUNIT_3_FIXTURES = words('setUp tearDown runTest suite');
/** They tell the compiler something, and no framework. */
const COMPILER_ONLY = words('Override SuppressWarnings Deprecated SafeVarargs FunctionalInterface Nullable NonNull');
const TEST_NAME = /^Test(?=[A-Z])|(Tests?|TestCase|IT|Spec)$/;

/** Which classes a build runs as tests, by the rules of JUnit 3 to 5 and TestNG. */
export class TestClasses {
  /** Each class that can be named to a build tool, with the tests that it runs: its own, inherited and nested ones. */
  readonly runnable = new Map<Node, Node[]>();
  /** The runnable classes for which the framework itself runs this test, fixture or initialiser. */
  readonly runnersOf: (node: Node) => Node[];
  readonly #graph: Graph;
  readonly #isTestFile: (file: FileNode) => boolean;
  /** For a class with tests or fixtures, the runnable classes that use them. */
  readonly #runners = new Map<Node, Node[]>();
  readonly #tests = new Map<Node, Node[]>();

  constructor(graph: Graph, isTestPath: (path: string) => boolean) {
    this.#graph = graph;
    this.#isTestFile = cachedById(graph.files.size, ({ path }) => isTestPath(path));
    this.runnersOf = cachedById(graph.nodes.length, (node) => this.#findRunners(node));
    for (const type of graph.classes.all) {
      if (type.summary.isAbstract || !this.isTestCode(type) || !this.#runsAlone(type)) continue;
      const parts = new Set<Node>();
      const tests = this.#collect(type, parts);
      if (tests.length === 0) continue;
      this.runnable.set(type, tests);
      for (const part of parts) addTo(this.#runners, part, type);
      for (const test of tests) addTo(this.#tests, test, type);
    }
  }

  isTestCode({ file }: Node): boolean {
    return this.#isTestFile(file);
  }

  /** Whether it is, or belongs to, a class whose tests are run. */
  isPartOfTest(node: Node): boolean {
    return this.#runners.has(node.kind === 'class' ? node : node.owner!);
  }

  #findRunners(node: Node): Node[] {
    const tested = this.#tests.get(node);
    if (tested) return tested;
    const runners = this.#runners.get(node.kind === 'class' ? node : node.owner!) ?? NONE;
    return runners.length > 0 && this.#isFixture(node) ? runners : NONE;
  }

  /** The classes that a test class replaces with mocks. */
  mocksOf(type: Node): Node[] {
    const { classes } = this.#graph;
    return classes
      .ancestorsOf(type)
      .flatMap(({ members }) => members.filter(({ summary }) => summary.annotations.some((name) => MOCKS.has(name))))
      .flatMap(({ summary, file }) => summary.types.slice(0, 1).flatMap((name) => classes.named(name, file)));
  }

  /** Its annotations, with those that they carry in turn. */
  annotationsOf(node: Node): Set<string> {
    const names = new Set(node.summary.annotations);
    for (const name of names) {
      for (const { summary } of this.#graph.classes.named(name, node.file))
        for (const each of summary.annotations) names.add(each);
    }
    return names;
  }

  /** An inner class runs with the class around it, as does a nested one under JUnit 4's `Enclosed`. */
  #runsAlone({ owner, summary }: Node): boolean {
    return !owner || (summary.isStatic && summary.visibility !== 'private' && !isEnclosing(owner));
  }

  #collect(type: Node, parts: Set<Node>): Node[] {
    if (isSkipped(type)) return [];
    if (!isJavaPath(type.file.path)) {
      parts.add(type);
      return TEST_NAME.test(type.name) || type.summary.annotations.includes('Test') ? [type] : [];
    }
    const ancestors = this.#graph.classes.ancestorsOf(type);
    // Without any framework, Maven too runs the methods that are named as JUnit 3 names them.
    const isPlain = TEST_NAME.test(type.name) && !importsFramework(type.file);
    const isJUnit3 = isPlain || this.#graph.classes.foreignSupertypesOf(type).some((name) => name.includes('Test'));
    const tests: Node[] = [];
    for (const ancestor of ancestors) {
      parts.add(ancestor);
      for (const member of this.#candidatesIn(ancestor)) {
        if (member.kind === 'class') {
          const nested = member.summary.annotations.includes('Nested') || isEnclosing(ancestor);
          if (nested && !member.summary.isAbstract && !parts.has(member)) tests.push(...this.#collect(member, parts));
          continue;
        }
        if (!this.#isTest(member, isJUnit3)) continue;
        // JUnit 4 runs an override as a test even without the annotation.
        const runs = nearestOverride(member, ancestors);
        if (!isSkipped(runs)) tests.push(runs);
      }
    }
    return [...new Set(tests)];
  }

  /** Its nested classes and possible tests. A base class with many helpers may have hundreds of heirs. */
  readonly #candidatesIn = cached(({ members }: Node) =>
    members.filter((member) => member.kind === 'class' || this.#isTest(member, true)),
  );

  #isTest(member: Node, isJUnit3: boolean): boolean {
    const { form, visibility, isStatic, arity, annotations } = member.summary;
    if (annotations.length > 0 && this.#isMarkedAsTest(member)) return true;
    if (form !== 'method' || visibility !== 'public' || isStatic) return false;
    // TestNG's annotation on a class makes tests of its public methods.
    if (member.owner!.summary.annotations.includes('Test')) return !isAnnotated(member);
    return isJUnit3 && arity === 0 && member.name.startsWith('test');
  }

  #isMarkedAsTest(member: Node): boolean {
    const isMark = (name: string): boolean => TESTS.has(name);
    const { annotations } = member.summary;
    if (annotations.some(isMark)) return true;
    // Only an annotation that the tree declares can carry others.
    return annotations.some(this.#graph.classes.declares) && [...this.annotationsOf(member)].some(isMark);
  }

  #isFixture(node: Node): boolean {
    const { form, annotations, isStatic } = node.summary;
    if (form === 'field') return !isStatic || isAnnotated(node) || node.summary.creates.length > 0;
    if (form !== 'method' || JUNIT_3_FIXTURES.has(node.name)) return true;
    if (isSkipped(node) || annotations.some((name) => TESTS.has(name))) return false;
    if (isAnnotated(node) || annotations.includes('Override') || this.#graph.classes.overriddenBy(node).length > 0)
      return true;
    // `@MethodSource` names its factory in a string, or means the one with the test's name.
    return node.owner!.members.some(
      ({ name, summary }) =>
        summary.has(LIST.labels, node.summary.nameId) ||
        (name === node.name && summary.annotations.includes('MethodSource')),
    );
  }
}

/** Whether it has an annotation that some framework may act on. */
export function isAnnotated({ summary }: Node): boolean {
  return summary.annotations.some((name) => !COMPILER_ONLY.has(name));
}

/** The name of the class that a test is named after. */
export function subjectOf({ name }: Node): string {
  return name.replace(TEST_NAME, '');
}

/** As build tools spell it: `a.Outer$Inner`. */
export function binaryNameOf(type: Node): string {
  return type.owner ? `${binaryNameOf(type.owner)}$${type.name}` : qualifiedNameOf(type);
}

/** `ancestors` are those of the class that inherits the member, nearest first. */
function nearestOverride(member: Node, ancestors: readonly Node[]): Node {
  for (const type of ancestors) {
    if (type === member.owner) break;
    const override = membersNamed(type, member.name).findLast(
      ({ kind, summary }) => kind !== 'class' && summary.arity === member.summary.arity,
    );
    if (override) return override;
  }
  return member;
}

const importsFramework = memoised(({ imports }: FileNode) => imports.some((name) => /junit|testng/.test(name)));

function isSkipped({ summary }: Node): boolean {
  return summary.annotations.some((name) => SKIPPED.has(name));
}

function isEnclosing({ summary }: Node): boolean {
  return summary.annotations.includes('RunWith') && summary.names.includes('Enclosed');
}
