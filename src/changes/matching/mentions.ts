import { memoised } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import { namesMethod } from '../../java/invocations.ts';
import type { Element } from '../../java/source-file.ts';
import { isName } from '../../java/tokens.ts';
import { substitutions } from './differences.ts';
import type { ElementPair, Matching } from './types.ts';

/** How often paired statements say one element's name where they said another's. */
export class Mentions {
  readonly #counts = new Map<string, number>();
  readonly #pairs: readonly ElementPair[];
  #read = 0;

  /** The list may grow: it is read when a question needs it. */
  constructor(pairs: readonly ElementPair[]) {
    this.#pairs = pairs;
  }

  /** With `within`, only what that old file says is counted. */
  replaced(before: Element, after: Element, within: boolean): number {
    while (this.#read < this.#pairs.length) this.#count(this.#pairs[this.#read++]!);
    const key = `${before.name} ${after.name} ${before.kind === 'method'}`;
    return this.#counts.get(within ? `${key} ${before.file.path}` : key) ?? 0;
  }

  #count({ before, after, statements }: ElementPair): void {
    for (const [old, current] of statements) {
      for (const [i, j] of substitutions(before, old, after, current)) {
        const [from, to] = [before.tokens[i], after.tokens[j]];
        if (!isName(from) || !isName(to) || bodyOf(before).localAt[i] || bodyOf(after).localAt[j]) continue;
        // A declaration that was renamed speaks for its overrides and overloads, but not for a class.
        if (i === old.header?.token && old.header.form !== 'method') continue;
        const key = `${from} ${to} ${namesMethod(before.tokens, i)}`;
        for (const each of [key, `${key} ${before.file.path}`])
          this.#counts.set(each, (this.#counts.get(each) ?? 0) + 1);
      }
    }
  }
}

export const mentionsIn = memoised(({ pairs }: Matching): Mentions => new Mentions(pairs));
