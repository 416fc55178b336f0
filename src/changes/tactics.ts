import { bodyOf } from '../java/body.ts';
import { isBroken } from '../java/elements.ts';
import { hasArguments } from '../java/invocations.ts';
import type { Element } from '../java/source-file.ts';
import type { Statement } from '../java/statements.ts';
import { Tactic } from './categories.ts';
import type { Counterparts } from './counterparts.ts';
import { differences } from './matching/differences.ts';
import type { Site } from './matching/types.ts';
import type { Context } from './purity/context.ts';
import { outOfOrder } from './purity/declarations/member-order.ts';
import type { Verdicts } from './purity/verdicts.ts';
import type { Detection } from './refactorings/types.ts';

/** Untangles a statement: which of its differences are refactoring, which propagation, and whether any edit remains. */
export class Tactics {
  readonly #context: Context;
  readonly #verdicts: Verdicts;
  readonly #counterparts: Counterparts;
  /** The statements that a refactoring names. */
  readonly #cited = new Map<Element, Set<Statement>>();
  readonly #helpers = new Set<Element>();
  readonly #helperNames = new Set<string>();
  readonly #reordered = new Map<Element, Set<Element>>();

  constructor(context: Context, verdicts: Verdicts, counterparts: Counterparts, detections: readonly Detection[]) {
    this.#context = context;
    this.#verdicts = verdicts;
    this.#counterparts = counterparts;
    for (const { before, after, extent } of detections) {
      if (typeof extent === 'object') {
        this.#helpers.add(extent.helper);
        this.#helperNames.add(extent.helper.name);
      } else for (const site of [before, after]) if (site) this.#cite(site);
    }
  }

  /** `Tactic` bits; none for a plain add or delete. */
  of(site: Site): number {
    const { element, statement } = site;
    const listed = this.#context.pairOf(element) || !this.#context.other(element);
    const proven = listed ? this.#verdicts.isProven(site) : !this.#verdicts.hasFailed(site) && !isBroken(element);
    const counterpart = this.#counterparts.of(site);
    const twin = counterpart ?? this.#verdicts.twinOf(site);
    const route =
      counterpart?.route ?? (twin && twin.element !== this.#context.other(element) ? 'travelled' : 'stayed');
    if (twin?.statement.text === statement.text) {
      if (!proven) return Tactic.Refactoring | Tactic.Edit;
      if (route !== 'stayed' || this.#wasReordered(element)) return Tactic.Move;
      if (statement.parent === null && this.#context.pairOf(element)?.moved && element.owner) return Tactic.Move;
      return twin.statement.braces.length === statement.braces.length ? Tactic.Cosmetic : Tactic.Refactoring;
    }
    const cited = this.#isCited(site) || (twin !== null && this.#isCited(twin));
    const extracts = (statement.parent === null && this.#helpers.has(element)) || this.#callsHelper(site);
    const propagation = twin && this.#propagates(site, twin) ? Tactic.Propagation : 0;
    // Qualifying a renamed name, as in `this.file = file`, is part of following the rename.
    const follows = propagation && !declares(site);
    const refactoring = (cited && !follows) || extracts || route === 'travelled' ? Tactic.Refactoring : 0;
    if (proven) return refactoring | propagation || Tactic.Refactoring;
    return twin || refactoring ? refactoring | propagation | Tactic.Edit : 0;
  }

  #cite({ element, statement }: Site): void {
    this.#cited.set(element, (this.#cited.get(element) ?? new Set<Statement>()).add(statement));
  }

  #isCited({ element, statement }: Site): boolean {
    return this.#cited.get(element)?.has(statement) ?? false;
  }

  #callsHelper({ element, statement }: Site): boolean {
    const { tokens } = element;
    if (this.#helperNames.size === 0 || !this.#context.pairOf(element)) return false;
    return statement.own.some((at) => this.#helperNames.has(tokens[at]!) && hasArguments(tokens, at));
  }

  /** Whether a token that differs is a use of something renamed, moved or given other parameters. */
  #propagates(site: Site, twin: Site): boolean {
    const { changedNames, orders } = this.#context;
    const pair = this.#context.pairOf(site.element);
    if (changedNames.size === 0 && !pair?.variables.size) return false;
    const isUse = ({ element }: Site, at: number): boolean =>
      at !== (element.variable ?? element.header).token || element.header.form === 'constructor';
    const renamed = (side: Site, at: number): boolean => {
      const local = bodyOf(side.element).localAt[at];
      if (!local) return changedNames.has(side.element.tokens[at]!) && isUse(side, at);
      return local.token !== at && (pair?.variables.get(local)?.name ?? local.name) !== local.name;
    };
    const found = differences(site.element, site.statement, twin.element, twin.statement);
    if (
      found.some(({ before, after }) => before.some((at) => renamed(site, at)) || after.some((at) => renamed(twin, at)))
    )
      return true;
    // A qualifier or an argument differs beside a name that stayed.
    const { tokens } = site.element;
    const beside = (at: number): boolean =>
      (orders.size > 0 && hasArguments(tokens, at)) ||
      found.some(({ before, after }) =>
        [...before.map((i) => tokens[i]), ...after.map((i) => twin.element.tokens[i])].includes('.'),
      );
    return site.statement.own.some((at) => changedNames.has(tokens[at]!) && isUse(site, at) && beside(at));
  }

  #wasReordered(element: Element): boolean {
    const pair = element.owner && this.#context.pairOf(element.owner);
    if (!pair) return false;
    if (!this.#reordered.has(pair.after))
      this.#reordered.set(pair.after, new Set(outOfOrder(this.#context.matching.partners, pair, () => true)));
    const reordered = this.#reordered.get(pair.after)!;
    return reordered.has(element) || reordered.has(this.#context.other(element)!) || this.#wasReordered(element.owner!);
  }
}

function declares({ element, statement }: Site): boolean {
  return statement.parent === null || bodyOf(element).locals.some((local) => local.statement === statement);
}
