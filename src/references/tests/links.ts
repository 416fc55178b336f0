import { OBJECT_METHODS } from '../../java/jdk.ts';
import { words } from '../../java/tokens.ts';
import type { Graph } from '../graph/graph.ts';
import type { Node } from '../graph/nodes.ts';
import { Spring } from './spring.ts';
import { isAnnotated, type TestClasses } from './test-classes.ts';

/**
 * How one element leads to another. `use`: it names it. `override`: a call of it may run the other. `library`: a
 * library may call the other on an object of this class. `part`: creating the class runs the other. `request`: it
 * sends a request that the other handles. `context`: Spring creates the other for it.
 */
export type Relation = 'use' | 'override' | 'library' | 'part' | 'request' | 'context';

/** A way in which running `from` may run some other element. */
export interface Link {
  from: Node;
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

  to(node: Node): Link[] {
    const { owner, summary } = node;
    if (node.kind === 'class') {
      const creators = this.#graph.usersOf(node).filter((user) => this.#mayCreate(user, node));
      return [...links('use', creators), ...links('context', this.#spring.contextsWith(node))];
    }
    if (!owner) return links('use', this.#graph.usersOf(node));
    if (summary.form === 'initialiser') {
      return summary.isStatic ? links('part', [owner, ...this.#graph.usersOf(owner)]) : links('part', [owner]);
    }
    const users = this.#graph.usersOf(node);
    if (summary.form === 'constructor') {
      const creators = users.filter((user) => user.summary.creates.includes(node.name));
      return [...links('use', creators), ...links('part', [owner])];
    }
    if (node.kind === 'field') return [...links('use', users), ...links('part', summary.isStatic ? [] : [owner])];
    // A test's own override counts for its class alone, not for all that share its base class.
    const overridden = this.#tests.isPartOfTest(node) ? [] : this.#graph.classes.overriddenBy(node);
    return [
      ...links('use', users),
      ...overridden.map((from): Link => {
        const rivals = this.#graph.classes.overridersOf(from).length + Number(!from.summary.isAbstract);
        return { from, relation: 'override', weight: WEIGHTS.override / Math.sqrt(rivals || 1), resolved: true };
      }),
      ...links('request', this.#spring.requestsTo(node)),
      ...links('library', this.#isCalledByLibrary(node, overridden) ? [owner] : []),
    ];
  }

  #mayCreate(user: Node, type: Node): boolean {
    const injected = isAnnotated(type) || this.#tests.isTestCode(user);
    return injected || type.summary.form !== 'class' || user.summary.creates.includes(type.name);
  }

  #isCalledByLibrary(method: Node, overridden: Node[]): boolean {
    const { name, summary } = method;
    const owner = method.owner!;
    if (this.#tests.isPartOfTest(method) || this.#spring.isNeverRequested(method)) return false;
    if (isAnnotated(method) || SERIALISATION.has(name)) return true;
    if (summary.isStatic || summary.visibility === 'private' || overridden.length > 0) return false;
    if (OBJECT_METHODS.has(name) || summary.annotations.includes('Override')) return true;
    if (ACCESSOR.test(name) && (isAnnotated(owner) || this.#tests.isTestCode(owner))) return true;
    // Code from before `@Override`, or without the habit.
    const marksOverrides = owner.members.some((each) => each.summary.annotations.includes('Override'));
    return !marksOverrides && this.#graph.classes.foreignSupertypesOf(owner).some((type) => !MARKERS.has(type));
  }
}

const MARKERS = words('Serializable Cloneable RandomAccess Object');

function links(relation: Relation, sources: Node[]): Link[] {
  return sources.map((from) => ({ from, relation, weight: WEIGHTS[relation], resolved: relation !== 'use' }));
}
