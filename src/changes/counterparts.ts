import { bodyOf } from '../java/body.ts';
import type { Element } from '../java/source-file.ts';
import type { Statement } from '../java/statements.ts';
import { sameTokens } from '../java/tokens.ts';
import type { Matching, Site } from './matching/types.ts';

export interface Counterpart extends Site {
  /** How the statement got from one place to the other. `travelled` is an extraction, an inlining or a moved member. */
  route: 'stayed' | 'travelled' | 'strayed';
}

/** Looks up, from either side, which statement the matching took for the same as another. */
export class Counterparts {
  readonly #partners: Matching['partners'];
  readonly #moved = new Set<Element>();
  readonly #links = new Map<Element, Map<Statement, Counterpart>>();

  constructor({ partners, pairs, extractions, moves }: Matching) {
    this.#partners = partners;
    // An extracted statement's old self is in the helper, even where the call that replaced it looks a little like it.
    for (const { direction, helper, host, statements } of extractions) {
      const element = direction === 'extract' ? host.before : host.after;
      const calling = new Set(direction === 'extract' ? host.statements.keys() : host.statements.values());
      for (const [statement, other] of statements) {
        this.#link({ element: helper, statement }, { element, statement: other }, 'travelled');
        if (!calling.has(other)) this.#link({ element, statement: other }, { element: helper, statement }, 'travelled');
      }
    }
    for (const { before, after, statements, moved } of pairs) {
      if (moved && before.kind !== 'class') this.#moved.add(before).add(after);
      const route = this.#moved.has(before) ? 'travelled' : 'stayed';
      for (const [old, current] of statements)
        this.#join({ element: before, statement: old }, { element: after, statement: current }, route);
    }
    for (const { before, after } of moves) this.#join(before, after, 'strayed');
  }

  of({ element, statement }: Site): Counterpart | null {
    const linked = this.#links.get(element)?.get(statement);
    const partner = this.#partners.get(element);
    if (linked || !partner || !sameTokens(element.tokens, partner.tokens)) return linked ?? null;
    const [own, others] = [bodyOf(element).statements, bodyOf(partner).statements];
    const same = own === others ? statement : others[own.indexOf(statement)];
    return same
      ? { element: partner, statement: same, route: this.#moved.has(element) ? 'travelled' : 'stayed' }
      : null;
  }

  /** Whether any statement of an element without a partner has a counterpart. */
  reaches(element: Element): boolean {
    return this.#links.has(element);
  }

  #join(one: Site, other: Site, route: Counterpart['route']): void {
    this.#link(one, other, route);
    this.#link(other, one, route);
  }

  #link({ element, statement }: Site, to: Site, route: Counterpart['route']): void {
    const links = this.#links.get(element) ?? new Map<Statement, Counterpart>();
    this.#links.set(element, links);
    if (!links.has(statement)) links.set(statement, { ...to, route });
  }
}
