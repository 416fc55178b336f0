import type { Node } from '../graph/nodes.ts';
import type { Link } from './links.ts';

/** Limits of work, not of time, so that every run gives the same answer. */
const MOST_USES = { production: 150, tests: 500 };

/** Ends a walk by dropping every use after the first so many. */
export class UseBudget {
  isExceeded = false;
  readonly #isTestCode: (node: Node) => boolean;
  readonly #left = { ...MOST_USES };

  constructor(isTestCode: (node: Node) => boolean) {
    this.#isTestCode = isTestCode;
  }

  /** No further use can be afforded, or could change `isExceeded`. */
  get isSpent(): boolean {
    return this.isExceeded && this.#left.production <= 0 && this.#left.tests <= 0;
  }

  /** What can be afforded of a link. */
  spendOn(link: Link): Link {
    if (link.relation !== 'use') return link;
    const from = link.from.filter((user) => this.#left[this.#isTestCode(user) ? 'tests' : 'production']-- > 0);
    this.isExceeded ||= from.length < link.from.length;
    return { ...link, from };
  }
}
