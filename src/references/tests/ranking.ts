import { addTo } from '../../collections.ts';
import type { Graph } from '../graph/graph.ts';
import type { Node } from '../graph/nodes.ts';
import { Links } from './links.ts';
import { Reach, type Resolver, type Visit } from './reach.ts';
import { Search, titleOf } from './similarity.ts';
import { isAnnotated, subjectOf, TestClasses } from './test-classes.ts';
import { UseBudget } from './use-budget.ts';

export interface RankedTest {
  type: Node;
  /** The first step of its likeliest way to the change. */
  way: Visit;
  /** Some of its tests are in nested classes. */
  nested: boolean;
}

/** Rounded from a fit to the tuning projects of docs/accuracy/tests.md. */
const WEIGHTS = {
  /** The logarithm of the mean strength with which its tests reach the change. */
  reach: 0.9,
  /** The logarithm of the strength with which it creates a changed class. */
  creation: 0.35,
  /** Its likeness to the changed lines. */
  lines: { whole: 2, member: 2, title: 4.5 },
  /** Its likeness to the names of the changed elements and their classes. */
  names: { whole: 1.5, title: 2 },
};
/** Stands for the strength of a creation that was not found: a library may still do it. */
const UNSEEN_CREATION = 0.001;
/** A way through a mock runs none of the code beyond it, but the test may have another. */
const MOCKED = 0.001;
/** About three calls away. */
const NEAR = 0.3;
const ROUTE = /^(Get|Post|Put|Patch|Delete)(Mapping)?$|^RequestMapping$/i;
/** Tests that start a container whose wiring, unlike Spring's, is not followed. */
const OTHER_CONTAINER = /^(Micronaut|Quarkus\w*|Helidon)Test$/;

export interface RankingOptions {
  /** Without one, every link goes by the summaries. */
  resolver?: Resolver;
  /** Follow only the nearest uses, and leave out the tests that only create a changed controller. */
  nearest?: boolean;
}

/** Finds the test classes that reach some code. */
export class TestRanking {
  readonly #graph: Graph;
  readonly #tests: TestClasses;
  readonly #reach: Reach;
  readonly #nearest: boolean;

  constructor(graph: Graph, isTestPath: (path: string) => boolean, { resolver, nearest = false }: RankingOptions = {}) {
    this.#graph = graph;
    this.#nearest = nearest;
    this.#tests = new TestClasses(graph, isTestPath);
    const budget = nearest ? new UseBudget((node) => this.#tests.isTestCode(node)) : undefined;
    this.#reach = new Reach(new Links(graph, this.#tests), graph.nodes.length, { resolver, budget });
  }

  /**
   * The likeliest to fail first, and whether any reaches one changed element. `changed` gives each changed element a
   * strength of at most 1, and `text` is that of the changed lines.
   */
  async rank(
    changed: ReadonlyMap<Node, number>,
    text: string,
  ): Promise<{ tests: RankedTest[]; isReached(node: Node): boolean }> {
    const ways = this.#byRunner(await this.#reach.from(changed));
    const hasContainer = this.#graph.classes.all.some(({ summary }) =>
      summary.annotations.some((name) => OTHER_CONTAINER.test(name)),
    );
    // Such a container may create any annotated class.
    const mayBeCreated = hasContainer ? (each: Node): boolean => each.kind === 'class' && isAnnotated(each) : undefined;
    const isReached = (node: Node): boolean =>
      this.#reach.isReached(node, (each) => this.#tests.runnersOf(each).length > 0, mayBeCreated);
    if (ways.size === 0) return { tests: [], isReached };
    const creations = this.#byRunner(await this.#reach.from(creatorsOf(changed.keys()), UNSEEN_CREATION));
    const search = new Search([...this.#tests.runnable.keys()], this.#graph.vocabulary);
    const edited = [...changed].filter(([, strength]) => strength === 1);
    const byLines = search.compare(text);
    const byNames = search.compare(edited.map(([node]) => `${titleOf(node)} ${node.owner?.name ?? ''}`).join(' '));
    const scored = [...ways].map(([type, visits]) => {
      const [lines, named, way] = [byLines(type), byNames(type), visits[0]!];
      const own = this.#tests.runnable.get(type)!;
      const mocks = this.#tests.mocksOf(type);
      const strengths = visits.map((visit) => visit.strength * (passesThrough(visit, mocks) ? MOCKED : 1));
      const strength = strengths.reduce((sum, each) => sum + each) / own.length;
      const score =
        WEIGHTS.reach * Math.log(strength) +
        WEIGHTS.creation * Math.log((creations.get(type)?.[0]?.strength ?? 0) + UNSEEN_CREATION) +
        WEIGHTS.lines.whole * lines.whole +
        WEIGHTS.lines.member * lines.member +
        WEIGHTS.lines.title * lines.title +
        WEIGHTS.names.whole * named.whole +
        WEIGHTS.names.title * named.title;
      const nested = own.some(({ owner }) => owner?.owner && owner !== type);
      return { type, way, nested, score, edited: Number(way.strength === 1 && way.node.file === type.file) };
    });
    const tests = this.#nearest ? scored.filter((test) => !onlyCreatesController(test)) : scored;
    // A test that was edited has not yet been seen to pass.
    return { tests: tests.sort((a, b) => b.edited - a.edited || b.score - a.score), isReached };
  }

  /** The tests that call an element within a few steps, or are named after its class. The nearest come first. */
  async near(node: Node): Promise<Node[]> {
    const ways = this.#byRunner(await this.#reach.from(new Map([[node, 1]]), NEAR));
    const subject = node.file.nodes[0]!.name;
    const scores = [...this.#tests.runnable.keys()].map((type) => ({
      type,
      score: (ways.get(type)?.[0]?.strength ?? 0) + (subjectOf(type) === subject ? NEAR : 0),
    }));
    return scores
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ type }) => type);
  }

  /** For each runnable class, its tests and fixtures among the visits, strongest first. */
  #byRunner(visits: readonly Visit[]): Map<Node, Visit[]> {
    const ways = new Map<Node, Visit[]>();
    for (const visit of visits) for (const runner of this.#tests.runnersOf(visit.node)) addTo(ways, runner, visit);
    return ways;
  }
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

function passesThrough(way: Visit, classes: readonly Node[]): boolean {
  for (let visit = way.next?.visit; visit && classes.length > 0; visit = visit.next?.visit)
    if (classes.includes(visit.node.owner ?? visit.node)) return true;
  return false;
}

/** The elements' classes and their constructors. */
function creatorsOf(elements: Iterable<Node>): Map<Node, number> {
  const classes = new Set([...elements].flatMap((node) => (node.kind === 'class' ? node : (node.owner ?? []))));
  const constructors = [...classes].flatMap(({ members }) =>
    members.filter(({ summary }) => summary.form === 'constructor'),
  );
  return new Map([...classes, ...constructors].map((node) => [node, 1]));
}
