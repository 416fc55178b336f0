import type { Node } from '../graph/nodes.ts';
import type { Link, Links, Relation } from './links.ts';
import type { UseBudget } from './use-budget.ts';

/** An element that leads to the start of a walk, by its likeliest way. */
export interface Visit {
  node: Node;
  /** The next step towards the start, and how this one leads to it. */
  next: { visit: Visit; relation: Relation; resolved: boolean } | null;
  /** The product of the weights on the way. */
  strength: number;
}

/** What the binder says of a use that the graph suspects. `unchecked` is for one that it was not asked about. */
export type Verdict = 'resolved' | 'possible' | 'refuted' | 'unchecked';

export interface Resolver {
  /** False once it has done as much work as it may. */
  readonly isAvailable: boolean;
  check(user: Node, target: Node): Promise<Verdict>;
}

/** Strengths are put in order by this many grades for each factor of e. */
const GRADES = 8;
/** Keeps the longest chains from rounding to nothing. */
const WEAKEST = 1e-30;
/** The weight of a use that the binder looked at and could not resolve. */
const DOUBT = 0.5;
/** A limit of work for all the second looks of `isReached` together. */
const MOST_STEPS_IN_DOUBT = 2000;

export interface WalkOptions {
  /** Without one, every link goes by the summaries. */
  resolver?: Resolver;
  /** Without one, every use is followed. */
  budget?: UseBudget;
}

/** Walks from elements to all that can lead to them, nearest first, so that the resolver is spent on the nearest. */
export class Reach {
  readonly #links: Links;
  readonly #options: WalkOptions;
  /** By id. */
  readonly #known: (Link[] | null)[];
  readonly #reached = new Map<Node, boolean>();
  #stepsInDoubt = 0;

  constructor(links: Links, nodeCount: number, options: WalkOptions) {
    this.#links = links;
    this.#options = options;
    this.#known = new Array(nodeCount).fill(null);
  }

  /** Strongest first. `starts` gives each start its strength, of at most 1. */
  async from(starts: ReadonlyMap<Node, number>, weakest = 0): Promise<Visit[]> {
    const { resolver, budget } = this.#options;
    const visits: Visit[] = [];
    const best = new Float64Array(this.#known.length);
    const queue: Visit[][] = [];
    function offer(visit: Visit): void {
      const grade = gradeOf(visit.strength);
      best[visit.node.id] = visit.strength;
      if (!queue[grade]?.push(visit)) queue[grade] = [visit];
    }
    function follow(visit: Visit, grade: number, { from, relation, resolved, weight }: Link): void {
      const strength = Math.max(visit.strength * weight, WEAKEST);
      if (strength <= weakest) return;
      for (let at = 0; at < from.length; at++) {
        const node = from[at]!;
        // One of the present grade may have been visited already.
        if (strength > best[node.id]! && gradeOf(best[node.id]!) > grade)
          offer({ node, next: { visit, relation, resolved }, strength });
      }
    }
    for (const [node, strength] of starts) offer({ node, next: null, strength });
    for (let grade = 0; grade < queue.length; grade++) {
      for (const visit of queue[grade] ?? []) {
        const { node } = visit;
        if (best[node.id] !== visit.strength) continue;
        visits.push(visit);
        let links = this.#known[node.id];
        if (!links) {
          links = this.#links.to(node, !budget?.isSpent);
          if (budget) links = links.map((link) => budget.spendOn(link));
          if (resolver?.isAvailable) links = await check(resolver, links, node);
          this.#known[node.id] = links;
        }
        for (let at = 0; at < links.length; at++) follow(visit, grade, links[at]!);
      }
    }
    return visits;
  }

  /**
   * Whether an end leads to a visited element. Where the budget cut the walk short, or `mayBeEnd` names elements that
   * might be run unseen, it looks again without the resolver. In doubt, the answer is yes.
   */
  isReached(start: Node, isEnd: (node: Node) => boolean, mayBeEnd?: (node: Node) => boolean): boolean {
    if (this.#isReachedByKnownLinks(start, isEnd)) return true;
    if (!this.#options.budget?.isExceeded && !mayBeEnd) return false;
    const seen = new Set([start]);
    for (const node of seen) {
      if (isEnd(node) || this.#stepsInDoubt++ > MOST_STEPS_IN_DOUBT || mayBeEnd?.(node)) return true;
      for (const { from } of this.#links.to(node)) for (const each of from) seen.add(each);
    }
    return false;
  }

  /** What one search learns shortens the next. */
  #isReachedByKnownLinks(start: Node, isEnd: (node: Node) => boolean): boolean {
    const seen = new Map<Node, Node | null>([[start, null]]);
    for (const node of seen.keys()) {
      const known = this.#reached.get(node);
      if (known || isEnd(node)) {
        for (let step: Node | null = node; step; step = seen.get(step)!) this.#reached.set(step, true);
        return true;
      }
      if (known !== undefined) continue;
      for (const { from } of this.#known[node.id] ?? [])
        for (const each of from) if (!seen.has(each)) seen.set(each, node);
    }
    for (const node of seen.keys()) this.#reached.set(node, false);
    return false;
  }
}

function gradeOf(strength: number): number {
  return Math.round(-Math.log(strength) * GRADES);
}

async function check(resolver: Resolver, links: Link[], target: Node): Promise<Link[]> {
  const checked: Link[] = [];
  for (const link of links) {
    let at = 0;
    for (; link.relation === 'use' && at < link.from.length && resolver.isAvailable; at++) {
      const user = link.from[at]!;
      const verdict = await resolver.check(user, target);
      if (verdict === 'refuted') continue;
      const weight = link.weight * (verdict === 'possible' ? DOUBT : 1);
      checked.push({ from: [user], relation: link.relation, weight, resolved: verdict === 'resolved' });
    }
    checked.push({ ...link, from: link.from.slice(at) });
  }
  return checked;
}
