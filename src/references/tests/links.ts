import { cached } from '../../collections.ts';
import { OBJECT_METHODS } from '../../java/jdk.ts';
import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import { NONE, type Node } from '../graph/nodes.ts';
import { LIST } from '../graph/packed.ts';
import { MARKERS } from './foreign-calls.ts';
import { Spring } from './spring.ts';
import { isAnnotated, type TestClasses } from './test-classes.ts';

/**
 * How one element leads to another. `use`: it names it. `override`: a call of it may run the other. `library`: a
 * library may call the other on an object of this class. `part`: creating the class runs the other. `request`: it
 * sends a request that the other handles. `context`: Spring creates the other for it.
 */
export type Relation = 'use' | 'override' | 'library' | 'part' | 'request' | 'context';

/** A way in which running any of `from` may run some other element. */
export interface Link {
  from: readonly Node[];
  relation: Relation;
  /** How likely that is, roughly. */
  weight: number;
  /** False until the binder confirms a use. */
  resolved: boolean;
}

const WEIGHTS: Record<Relation, number> = {
  use: 0.7,
  override: 1,
  library: 0.3,
  part: 0.5,
  request: 0.7,
  context: 0.1,
};
const SERIALISATION = words('readObject writeObject readResolve writeReplace readExternal writeExternal');
const ACCESSOR = /^(get|set|is)[A-Z]/;

/** Everything that can lead to an element, directly. A class stands for the creation and use of its objects. */
export class Links {
  readonly #graph: Graph;
  readonly #tests: TestClasses;
  readonly #spring: Spring;

  constructor(graph: Graph, tests: TestClasses) {
    this.#graph = graph;
    this.#tests = tests;
    this.#spring = new Spring(graph, tests);
  }

  /** Uses take the most work to find, so a caller that would drop them can go without. */
  to(node: Node, withUses = true): Link[] {
    const { owner, summary } = node;
    const users = !withUses || (summary.form === 'initialiser' && owner) ? NONE : this.#graph.usersOf(node);
    if (node.kind === 'class') {
      const isInjected = isAnnotated(node) || summary.form !== 'class';
      const creators = isInjected ? users : users.filter((user) => this.#tests.isTestCode(user) || creates(user, node));
      return [link('use', creators), link('context', this.#spring.contextsWith(node))];
    }
    if (!owner) return [link('use', users)];
    if (summary.form === 'initialiser')
      return [link('part', summary.isStatic ? [owner, ...this.#graph.usersOf(owner)] : [owner])];
    if (summary.form === 'constructor') {
      const creators = users.filter((user) => creates(user, node));
      return [link('use', creators), link('part', [owner])];
    }
    const links = [link('use', users)];
    if (node.kind === 'field') {
      if (!summary.isStatic) links.push(link('part', [owner]));
      return links;
    }
    // A test's own override counts for its class alone, not for all that share its base class.
    const overridden = this.#tests.isPartOfTest(node) ? [] : this.#graph.classes.overriddenBy(node);
    for (const method of overridden) {
      const rivals = this.#graph.classes.overridersOf(method).length + Number(!method.summary.isAbstract);
      links.push(link('override', [method], WEIGHTS.override / Math.sqrt(rivals || 1)));
    }
    const requests = this.#spring.requestsTo(node);
    if (requests.length > 0) links.push(link('request', requests));
    if (this.#isCalledByLibrary(node, overridden)) links.push(link('library', [owner]));
    return links;
  }

  #isCalledByLibrary(method: Node, overridden: Node[]): boolean {
    const { name, summary } = method;
    const owner = method.owner!;
    if (this.#tests.isPartOfTest(method) || this.#spring.isNeverRequested(method)) return false;
    if (isAnnotated(method) || SERIALISATION.has(name)) return true;
    if (summary.isStatic || summary.visibility === 'private' || overridden.length > 0) return false;
    if (OBJECT_METHODS.has(name) || summary.annotations.includes('Override')) return true;
    if (ACCESSOR.test(name) && (isAnnotated(owner) || this.#tests.isTestCode(owner))) return true;
    return this.#mayOverrideUnmarked(owner);
  }

  /** Code from before `@Override`, or without the habit. */
  readonly #mayOverrideUnmarked = cached((type: Node): boolean => {
    const marksOverrides = type.members.some((each) => each.summary.annotations.includes('Override'));
    return !marksOverrides && this.#graph.classes.foreignSupertypesOf(type).some((name) => !MARKERS.has(name));
  });
}

function link(relation: Relation, from: readonly Node[], weight = WEIGHTS[relation]): Link {
  return { from, relation, weight, resolved: relation !== 'use' };
}

function creates({ summary }: Node, created: Node): boolean {
  return summary.has(LIST.creates, created.summary.nameId);
}
