import type { Element } from '../../java/source-file.ts';
import type { Chunk } from '../../java/splitter.ts';
import type { Statement } from '../../java/statements.ts';
import type { Site } from '../matching/types.ts';
import type { HiddenEdit } from '../types.ts';

/** Why a proof failed, where that is worth telling a reviewer. */
export interface Doubt {
  kind: HiddenEdit['kind'];
  difference: string;
}

export interface Failure {
  site: Site;
  doubt?: Doubt;
}

/** The outcome of proving one pair. Sites in a helper count if any of its hosts keeps them. */
export interface Proof {
  kept: { site: Site; twin: Site | null }[];
  failed: Failure[];
}

/** Which statements are proven to keep behaviour. One that no proof speaks of is not; one that any proof fails is not. */
export class Verdicts {
  readonly doubts: { site: Site; doubt: Doubt }[] = [];
  /** Annotated package lines that change nothing. */
  readonly idleLines = new Set<Chunk>();
  readonly #whole = new Set<Element>();
  readonly #kept = new Map<Element, Map<Statement, Site | null>>();
  readonly #failed = new Map<Element, Set<Statement>>();

  /** For an element with the same tokens in the same place, or one that only spells out what was implied. */
  keepWhole(element: Element): void {
    this.#whole.add(element);
  }

  keep({ element, statement }: Site, twin: Site | null = null): void {
    const kept = this.#kept.get(element);
    if (kept) kept.set(statement, kept.get(statement) ?? twin);
    else this.#kept.set(element, new Map<Statement, Site | null>().set(statement, twin));
  }

  fail(site: Site, doubt?: Doubt): void {
    this.#failed.set(site.element, (this.#failed.get(site.element) ?? new Set<Statement>()).add(site.statement));
    if (doubt) this.doubts.push({ site, doubt });
  }

  hasFailed({ element, statement }: Site): boolean {
    return this.#failed.get(element)?.has(statement) ?? false;
  }

  /** Whether any proof kept a statement of the element. */
  speaksOf(element: Element): boolean {
    return this.#kept.has(element) || this.#whole.has(element);
  }

  isProven(site: Site): boolean {
    const { element, statement } = site;
    if (this.hasFailed(site)) return false;
    return this.#whole.has(element) || (this.#kept.get(element)?.has(statement) ?? false);
  }

  /** Nothing in the element needs looking at, so its statements need not even be split. */
  isUntouched(element: Element): boolean {
    return this.#whole.has(element) && !this.#failed.has(element);
  }

  /** The statement of the other version that the proof equated this one with. */
  twinOf({ element, statement }: Site): Site | null {
    return this.#kept.get(element)?.get(statement) ?? null;
  }

  failedElements(): Iterable<Element> {
    return this.#failed.keys();
  }
}
