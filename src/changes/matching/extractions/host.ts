import { memoised } from '../../../collections.ts';
import { bodyOf } from '../../../java/body.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import { isName, isNumber, isString } from '../../../java/tokens.ts';
import type { Call } from '../calls.ts';
import { spellOut } from '../differences.ts';
import { type Bag, bagOf, dice, overlap, without } from '../similarity.ts';
import type { Extraction } from '../types.ts';

/** Words that hold all that a calling statement lost are this similar to it, if it lost enough to go by. */
const HOLDS_LOST = 0.8;
const MIN_LOST = 2;

/** The names and literals in a member's body, without its own variables. */
export const vocabularyOf = memoised((element: Element): Bag => {
  const { tokens, header } = element;
  const { localAt } = bodyOf(element);
  return bagOf(
    tokens.filter(
      (token, at) => at >= header.end && !localAt[at] && (isName(token) || isString(token) || isNumber(token)),
    ),
  );
});

/** A member in the version that holds some code, and in the version that calls a helper instead. */
export class Host {
  readonly direction: Extraction['direction'];
  readonly whole: Element;
  /** The words that `whole` has more often than the calling version. */
  readonly lost: Bag;
  /** Statements of `whole` that are gone or changed, and that no helper has taken yet. */
  open: Statement[];
  readonly caller: Element;
  readonly #kept: Map<Statement, Statement>;
  readonly #calling: Set<Statement>;
  /** Declarations that are gone, of variables that were used where a call now stands. */
  readonly #feeding = new Set<Statement>();

  /** `kept` leads from the statements of `whole` to those of `caller`. */
  constructor(
    direction: Extraction['direction'],
    whole: Element,
    caller: Element,
    kept: Map<Statement, Statement>,
    calls: readonly Call[],
  ) {
    this.direction = direction;
    this.whole = whole;
    this.caller = caller;
    this.#kept = kept;
    this.#calling = new Set(calls.map(({ statement }) => statement));
    const called = bagOf(calls.map(({ token }) => caller.tokens[token]!));
    this.lost = without(vocabularyOf(whole), without(vocabularyOf(caller), called));
    this.open = bodyOf(whole).statements.filter(
      (each) => (each.parent || whole.kind === 'field') && kept.get(each)?.text !== each.text,
    );
    const { localAt } = bodyOf(whole);
    for (const at of this.open.flatMap((each) => (this.callsAt(each) ? each.own : []))) {
      const local = localAt[at];
      if (local?.initialiser && !kept.has(local.statement)) this.#feeding.add(local.statement);
    }
  }

  /** Whether a call now stands in this very statement. */
  callsAt(source: Statement): boolean {
    return this.#calling.has(this.#kept.get(source)!);
  }

  /** Whether a call stands in the statement, or in place of the variable that it declared. */
  gaveWay(source: Statement): boolean {
    return this.callsAt(source) || this.#feeding.has(source);
  }

  /**
   * Whether the host used this name just as often before the method existed. Then another class has only gained an
   * override or a namesake, unless the method wraps the old call.
   */
  calledNamesake(method: Element): boolean {
    const uses = (element: Element): number => vocabularyOf(element).weights.get(method.name) ?? 0;
    return method.owner !== this.caller.owner && uses(method) === 0 && uses(this.whole) >= uses(this.caller);
  }

  /** What a statement has that its version in the caller lacks. */
  readonly lostFrom = memoised((source: Statement): Bag => without(this.#bag(source), this.#rivalBag(source)));

  /** Whether a call now stands in the statement, in place of exactly the expression that the words compute. */
  lostVerbatim(source: Statement, words: readonly string[]): boolean {
    if (!this.callsAt(source)) return false;
    const text = ` ${valueWords(words).join(' ')} `;
    const count = (statement: Statement): number => ` ${statement.text} `.split(text).length;
    return count(source) > count(this.#kept.get(source)!);
  }

  /** How like a statement some words are: as a whole, as a part of it, or as what holds the part that it lost. */
  similarityTo(source: Statement, words: readonly string[]): number {
    if (this.lostVerbatim(source, words)) return 1;
    const [bag, value, lost] = [this.#bag(source), expressionOf(words), this.lostFrom(source)];
    const part = overlap(value, lost) >= 1 ? overlap(value, bag) / value.total : 0;
    const holds = this.gaveWay(source) && lost.total >= MIN_LOST ? (HOLDS_LOST * overlap(value, lost)) / lost.total : 0;
    return Math.max(dice(bagOf(words), bag), part, holds);
  }

  /** Whether the statement's version in the caller is at least this like it. */
  keeps(source: Statement, similarity: number): boolean {
    return (
      this.#kept.has(source) && !this.callsAt(source) && dice(this.#rivalBag(source), this.#bag(source)) >= similarity
    );
  }

  /** Hands statements to a helper, and returns them. One in which a call now stands stays, having lost only a part. */
  release(sources: Iterable<Statement>): Set<Statement> {
    const gone = new Set([...sources].filter((source) => source.parent && !this.callsAt(source)));
    this.open = this.open.filter((each) => !gone.has(each));
    return gone;
  }

  #bag(source: Statement): Bag {
    return bagOf(spellOut(this.whole, source.own));
  }

  #rivalBag(source: Statement): Bag {
    return bagOf(spellOut(this.caller, this.#kept.get(source)?.own ?? []));
  }
}

export function expressionOf(words: readonly string[]): Bag {
  return bagOf(valueWords(words));
}

/** A statement's words without `return` and the semicolon. */
function valueWords(words: readonly string[]): string[] {
  return words.slice(words[0] === 'return' ? 1 : 0, -1);
}
