import { isSideline } from '../builds/shipping.ts';
import { affectedCode } from '../changes/affected-code.ts';
import { hasBody } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { readable } from '../java/tokens.ts';
import type { Graph } from '../references/graph/graph.ts';
import { cached, type FileNode, type Node } from '../references/graph/nodes.ts';
import { Links } from '../references/tests/links.ts';
import { type RankedTest, TestRanking } from '../references/tests/ranking.ts';
import type { Resolver, Verdict, Visit } from '../references/tests/reach.ts';
import { BoundedResolver } from '../references/tests/resolver.ts';
import { binaryNameOf, isAnnotated, subjectOf, TestClasses } from '../references/tests/test-classes.ts';
import { testPaths } from '../references/tests/test-paths.ts';
import type { CheckInput, TestSearch } from './types.ts';

/** Limits of work, not of time, so that every run gives the same answer. */
const MOST_USES = { production: 150, tests: 500 };
const MOST_STEPS_TO_A_TEST = 2000;
/** The strength of code that was not edited itself, but that the change may affect. */
const TOUCHED = 0.2;
const ROUTE = /^(Get|Post|Put|Patch|Delete)(Mapping)?$|^RequestMapping$/i;
/** Tests that start a container whose wiring, unlike Spring's, is not followed. */
const OTHER_CONTAINER = /^(Micronaut|Quarkus\w*|Helidon)Test$/;

export interface NearestTests {
  /** Qualified classes, the likeliest to fail first. */
  tests: { name: string; path: string }[];
  /** Changed production methods that no test reaches. */
  unreached: Element[];
}

/**
 * Ranks as `selectTests` does, but follows only the nearest uses. In a large project nearly every test reaches every
 * change somehow, and the walk to them all takes longer than a check may.
 */
export async function nearestTests(
  { model, change }: CheckInput,
  { config, store }: TestSearch,
): Promise<NearestTests> {
  const graph = await model.surroundings.graph(store);
  const { edited, touched, text } = affectedCode(model);
  const nodeOf = ({ file, index }: Element): Node[] => graph.files.get(file.path)?.nodes.slice(index, index + 1) ?? [];
  const changed = new Map([...touched].flatMap(nodeOf).map((node) => [node, TOUCHED]));
  for (const node of [...edited].flatMap(nodeOf)) changed.set(node, 1);

  const files = new Map(model.files.flatMap(({ after }) => (after ? [[after.path, after]] : [])));
  const binder = new BoundedResolver(model.after, (path) => files.get(path) ?? model.surroundings.file(path));
  const isTestPath = testPaths(config);
  const uses = new NearestUses(binder, isTestPath);
  const { tests, isReached } = await new TestRanking(graph, isTestPath, uses).rank(changed, text);

  // Nobody expects tests of benchmarks and examples.
  const production = new Set(
    change.files.flatMap(({ kind, after }) =>
      kind === 'production' && after && !isSideline(after.path.replace(/(^|\/)(src\/.*|[^/]*)$/, '')) ? after.path : [],
    ),
  );
  const methods =
    graph.unread.size > 0 ? [] : [...edited].filter((each) => hasBody(each) && production.has(each.file.path));
  const missed = methods.filter((each) => !nodeOf(each).some(isReached));
  const hasContainer =
    missed.length > 0 &&
    graph.classes.all.some(({ summary }) => summary.annotations.some((name) => OTHER_CONTAINER.test(name)));
  const mayBeReached =
    missed.length > 0 && (uses.isCut || hasContainer) ? farSearch(graph, isTestPath, hasContainer) : () => false;
  return {
    tests: tests
      .filter((test) => !onlyCreatesController(test))
      .map(({ type }) => ({ name: readable(binaryNameOf(type)), path: type.file.path })),
    unreached: missed.filter((each) => !nodeOf(each).some(mayBeReached)),
  };
}

/** Creating a controller runs none of its handlers. Its own test may send a request that was not recognised. */
function onlyCreatesController({ type, way }: RankedTest): boolean {
  for (let visit: Visit | undefined = way; visit?.next; visit = visit.next.visit) {
    const { owner, summary } = visit.next.visit.node;
    if (visit.next.relation === 'library' && summary.annotations.some((name) => ROUTE.test(name)))
      return subjectOf(type) !== owner?.name;
  }
  return false;
}

/** Ends a walk by refuting every use after the first so many. */
class NearestUses implements Resolver {
  readonly isAvailable = true;
  isCut = false;
  readonly #binder: Resolver;
  readonly #isTest: (file: FileNode) => boolean;
  readonly #left = { ...MOST_USES };

  constructor(binder: Resolver, isTestPath: (path: string) => boolean) {
    this.#binder = binder;
    this.#isTest = cached(({ path }) => isTestPath(path));
  }

  async check(user: Node, target: Node): Promise<Verdict> {
    if (this.#left[this.#isTest(user.file) ? 'tests' : 'production']-- <= 0) {
      this.isCut = true;
      return 'refuted';
    }
    return this.#binder.isAvailable ? this.#binder.check(user, target) : 'unchecked';
  }
}

/**
 * Whether a test may reach an element that the walk did not tie to one. In doubt, it may, and a container may create
 * any annotated class.
 */
function farSearch(
  graph: Graph,
  isTestPath: (path: string) => boolean,
  hasContainer: boolean,
): (start: Node) => boolean {
  const tests = new TestClasses(graph, isTestPath);
  const links = new Links(graph, tests);
  let steps = 0;
  return (start) => {
    const seen = new Set([start]);
    for (const node of seen) {
      if (tests.runnersOf(node).length > 0 || steps++ > MOST_STEPS_TO_A_TEST) return true;
      if (hasContainer && node.kind === 'class' && isAnnotated(node)) return true;
      for (const { from } of links.to(node)) seen.add(from);
    }
    return false;
  };
}
