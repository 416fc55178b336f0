import type { Node } from '../graph/nodes.ts';
import type { Link, Links, Relation } from './links.ts';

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

/** Walks from elements to all that can lead to them, nearest first, so that the resolver is spent on the nearest. */
export class Reach {
  readonly #links: Links;
  readonly #resolver: Resolver | undefined;
  readonly #known = new Map<Node, Link[]>();
  readonly #reached = new Map<Node, boolean>();

  constructor(links: Links, resolver?: Resolver) {
    this.#links = links;
    this.#resolver = resolver;
  }

  /** Strongest first. `starts` gives each start its strength, of at most 1. */
  async from(starts: ReadonlyMap<Node, number>, weakest = 0): Promise<Visit[]> {
    const visits: Visit[] = [];
    const best = new Map<Node, Visit>();
    const queue: Visit[][] = [];
    function offer(visit: Visit): void {
      const grade = gradeOf(visit.strength);
      best.set(visit.node, visit);
      if (!queue[grade]?.push(visit)) queue[grade] = [visit];
    }
    for (const [node, strength] of starts) offer({ node, next: null, strength });
    for (let grade = 0; grade < queue.length; grade++) {
      for (const visit of queue[grade] ?? []) {
        const { node } = visit;
        if (best.get(node) !== visit) continue;
        visits.push(visit);
        if (!this.#known.has(node)) {
          const links = this.#links.to(node);
          this.#known.set(node, this.#resolver?.isAvailable ? await check(this.#resolver, links, node) : links);
        }
        for (const { from, relation, resolved, weight } of this.#known.get(node)!) {
          const strength = Math.max(visit.strength * weight, WEAKEST);
          const rival = best.get(from)?.strength ?? 0;
          // One of the present grade may have been visited already.
          if (strength > Math.max(rival, weakest) && gradeOf(rival) > grade)
            offer({ node: from, next: { visit, relation, resolved }, strength });
        }
      }
    }
    return visits;
  }

  /** Whether an end leads to a visited element. What one search learns shortens the next. */
  isReached(start: Node, isEnd: (node: Node) => boolean): boolean {
    const seen = new Map<Node, Node | null>([[start, null]]);
    for (const node of seen.keys()) {
      const known = this.#reached.get(node);
      if (known || isEnd(node)) {
        for (let step: Node | null = node; step; step = seen.get(step)!) this.#reached.set(step, true);
        return true;
      }
      if (known === undefined)
        for (const { from } of this.#known.get(node) ?? []) if (!seen.has(from)) seen.set(from, node);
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
    const verdict =
      link.relation === 'use' && resolver.isAvailable ? await resolver.check(link.from, target) : 'unchecked';
    if (verdict === 'unchecked') checked.push(link);
    else if (verdict === 'resolved') checked.push({ ...link, resolved: true });
    else if (verdict === 'possible') checked.push({ ...link, weight: link.weight * DOUBT });
  }
  return checked;
}
