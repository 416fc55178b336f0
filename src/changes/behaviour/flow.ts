// One version of a method, with the helpers that only this version has inlined. All of it may throw `Pending`.
import { groupBy } from '../../collections.ts';
import { bindCall } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { hasBody } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, type NodeKind, type NodeOf, nodeOf, treeOf, walk } from '../../java/tree.ts';
import type { ElementPair } from '../matching/types.ts';
import type { Version } from '../purity/context.ts';
import type { Step } from './types.ts';
import type { Versions } from './versions.ts';

const DEEPEST_CALL = 3;
/** No more helpers are inlined past this many nodes. */
const MOST_STEPS = 10_000;
const MOST_REACHED = 30;

type Call = 'call' | 'new' | 'constructorCall' | 'methodReference';

export class Flow {
  readonly versions: Versions;
  readonly pair: ElementPair;
  readonly version: Version;
  readonly method: Element;
  readonly program: Program;
  /** Parents first, in source order. A helper's nodes follow its call. */
  readonly steps: Step[] = [];
  readonly #helpers = new Map<Node, Element>();
  #calls: Map<string, Step<'call' | 'methodReference'>[]> | undefined;
  #reached: Set<Element> | undefined;

  constructor(versions: Versions, pair: ElementPair, version: Version) {
    this.versions = versions;
    this.pair = pair;
    this.version = version;
    this.method = pair[version];
    this.program = versions.context[version];
    this.#add(this.method, null, [this.method]);
  }

  all<Kind extends NodeKind>(...kinds: Kind[]): Step<Kind>[] {
    return this.steps.filter(({ node }) => kinds.includes(node.kind as Kind)) as unknown as Step<Kind>[];
  }

  /** The helper that is inlined at this call. */
  helperAt(call: Node): Element | undefined {
    return this.#helpers.get(call);
  }

  /** A member's name, as the new version has it. */
  nameOf(name: string): string {
    return (this.version === 'before' && this.versions.renamed.get(name)) || name;
  }

  /** The calls and method references with a name of the new version. */
  calls(name: string): Step<'call' | 'methodReference'>[] {
    this.#calls ??= groupBy(this.all('call', 'methodReference'), ({ node }) => this.nameOf(node.name));
    return this.#calls.get(name) ?? [];
  }

  /** The repository's methods that a call may mean. */
  callees({ element, node }: Pick<Step<Call>, 'element' | 'node'>): Element[] {
    const binding = bindCall(this.program, element, node);
    return binding.kind === 'members' ? binding.members : [];
  }

  /**
   * Whether the word is in this code, or in code that it runs and the other version does not. Before anything is said
   * to be new or gone, this must fail to find it.
   */
  reaches(word: string | RegExp, other: Flow): boolean {
    this.#reached ??= this.#reach(other);
    const fits = (token: string): boolean =>
      typeof word === 'string' ? this.nameOf(token) === word : word.test(token);
    return [...this.#reached].some(({ tokens, header }) => tokens.slice(header.end).some(fits));
  }

  #reach(other: Flow): Set<Element> {
    const changed = this.versions.changed[this.version];
    const reached = new Set([this.method, ...this.#helpers.values()]);
    const kinds: Call[] = ['call', 'new', 'constructorCall', 'methodReference'];
    const shapeOf = ({ node }: Step<Call>): string => `${node.name} ${'arguments' in node && node.arguments.length}`;
    const [own, others] = [this, other].map((flow) => groupBy(flow.all(...kinds), shapeOf));
    let calls = [...own!].flatMap(([shape, alike]) =>
      changed.has(alike[0]!.node.name) || alike.length > (others!.get(shape)?.length ?? 0) ? alike : [],
    );
    for (let depth = 0; depth < DEEPEST_CALL; depth++) {
      const next: Step<Call>[] = [];
      for (const call of calls) {
        if (reached.size > MOST_REACHED) break;
        // A call through an interface may run any changed method of that name.
        for (const element of [...this.callees(call), ...(changed.get(call.node.name) ?? []).slice(0, MOST_REACHED)]) {
          if (reached.has(element)) continue;
          reached.add(element);
          for (const node of descendants(treeOf(element), ...kinds)) next.push({ element, node, via: null });
        }
      }
      calls = next;
    }
    return reached;
  }

  #add(element: Element, via: Step<'call'> | null, stack: Element[]): void {
    walk(treeOf(element), (node) => {
      this.steps.push({ element, node, via });
      if (node.kind !== 'call' || stack.length > DEEPEST_CALL || this.steps.length > MOST_STEPS) return;
      const helper = this.#helperOf(element, node);
      if (!helper || stack.includes(helper)) return;
      this.#helpers.set(node, helper);
      this.#add(helper, { element, node, via }, [...stack, helper]);
    });
  }

  #helperOf(element: Element, node: NodeOf<'call'>): Element | null {
    const isUnpaired = (method: Element): boolean => hasBody(method) && !this.versions.context.other(method);
    if (!this.versions.changed[this.version].get(node.name)?.some(isUnpaired)) return null;
    const [callee, second] = this.callees({ element, node });
    return callee && !second && isUnpaired(callee) ? callee : null;
  }
}

/** Another node of the same member, reached the same way. */
export function beside<Kind extends NodeKind>(
  step: Pick<Step, 'element' | 'via'>,
  node: NodeOf<Kind> & { kind: Kind },
): Step<Kind> {
  return { element: step.element, node, via: step.via };
}

/** Each node around the step with its child on the way there, from the inside out and through the helpers' calls. */
export function* around(step: Step): Generator<{ outer: Step; inner: Node }> {
  for (let at: Step | null = step; at; at = at.via) {
    for (let inner: Node = at.node; inner.parent; inner = inner.parent)
      yield { outer: beside(at, inner.parent), inner };
  }
}

export function isInside(step: Step, ...kinds: NodeKind[]): boolean {
  return [...around(step)].some(({ outer }) => kinds.includes(outer.node.kind));
}

/** Whether it is in a lambda or inner class, and so runs at some other time. */
export function isDeferred(step: Step): boolean {
  return isInside(step, 'lambda', 'class');
}

/** The nearest place in the new version to code that is gone: what now follows the last statement that was kept. */
export function placeOfGone({ versions, pair }: Flow, gone: Step): Step {
  const { element, node } = outermost(gone);
  const { statements } = bodyOf(pair.after);
  let index = 0;
  for (const statement of bodyOf(element).statements.slice(1, node.statement.index)) {
    const kept = versions.counterparts.of({ element, statement });
    if (kept?.element === pair.after) index = kept.statement.index;
  }
  return { element: pair.after, node: nodeOf(pair.after, statements[index + 1] ?? statements[index]!), via: null };
}

/** The call in the method itself that leads to the step, or else the step. */
export function outermost(step: Step): Step {
  return step.via ? outermost(step.via) : step;
}
