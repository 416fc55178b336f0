import { bodyOf } from '../../java/body.ts';
import { isVarargs, parametersOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { isLiteral, isName } from '../../java/tokens.ts';
import type { Call } from './calls.ts';
import { indexesOf, spellOut } from './differences.ts';
import { memoised } from './memoised.ts';
import { type Bag, bagOf, dice, overlap, without } from './similarity.ts';
import { isBare, pairStatements } from './statements.ts';

/** A member in the version that holds some code, and in the version that calls a helper instead. */
export interface Host {
  whole: Element;
  caller: Element;
  /** Statements of `whole` to those of `caller`. */
  kept: Map<Statement, Statement>;
  /** The statements of `caller` that call some helper. */
  calling: Set<Statement>;
  /** Statements of `whole` that are gone or changed, and that no helper has taken yet. */
  open: Statement[];
  /** The words that `whole` has more often than `caller`. */
  lost: Bag;
  /** The same for single statements, as far as it was needed. */
  losses: Map<Statement, Bag>;
}

/** The words that stand for a helper's parameters at one call, by the index of each parameter's name. */
export type Bindings = Map<number, string[]>;

export interface Fit {
  helper: Element;
  bindings: Bindings;
  /** The helper's statements to those of `whole`. */
  statements: Map<Statement, Statement>;
  /** Above zero where enough of the helper comes from the host. */
  score: number;
}

const LONGEST_ARGUMENT = 40;

/** How well a helper, with a call's arguments put in, accounts for what the host lost. */
export function fitHelper(host: Host, helper: Element, call: Call, outer: Bindings): Fit {
  const bindings = bind(helper, call, outer);
  const inner = bodyOf(helper).statements.slice(1);
  const statements = new Map<Statement, Statement>();
  const fit: Fit = { helper, bindings, statements, score: 0 };
  const own = vocabularyOf(helper);
  const shared = overlap(own, host.lost);
  const texts = new Set(inner.map(({ text }) => text));
  if (shared === 0 && own.total > 0 && !host.open.some(({ text }) => texts.has(text))) return fit;
  const wordsOf = (statement: Statement): string[] => expand(helper, statement.own, bindings);
  pairStatements(
    { statements: inner, spellings: (each) => [wordsOf(each), spellOut(helper, each.own)] },
    { statements: host.open, spellings: (each) => [spellOut(host.whole, each.own)] },
    statements,
  );
  const taken = new Set(statements.values());
  const site = host.open.filter((each) => host.calling.has(host.kept.get(each)!)).slice(0, 20);
  let [matched, exact, total] = [0, 0, 0];
  for (const statement of inner) {
    if (isBare(statement)) continue;
    const words = wordsOf(statement);
    const source =
      statements.get(statement) ??
      holderOf(
        host,
        statement,
        words,
        [...site, ...host.open.slice(0, 40)].filter((each) => !taken.has(each)),
      );
    if (source || statement.own.length > 3) total++;
    if (!source) continue;
    const similarity = source.text === statement.text ? 1 : similarityTo(host, source, words);
    if (staysInHost(host, source, similarity)) statements.delete(statement);
    else {
      statements.set(statement, source);
      taken.add(source);
      matched += similarity;
      if (similarity > 0.9 && statement.own.length > 3) exact++;
    }
  }
  const share = own.total > 0 ? shared / own.total : 1;
  const enough = matched >= 0.45 * total || (exact > 0 && matched >= 0.12 * total) || exact >= 3 || share >= 0.4;
  if (matched > 0 && enough && (share > 0 || exact > 0)) fit.score = matched / total + share;
  return fit;
}

/** The names and literals in a member's body, without its own variables. */
export const vocabularyOf = memoised((element: Element): Bag => {
  const { tokens, header } = element;
  const { localAt } = bodyOf(element);
  return bagOf(tokens.filter((token, at) => at >= header.end && !localAt[at] && (isName(token) || isLiteral(token))));
});

function bind(helper: Element, call: Call, outer: Bindings): Bindings {
  const bindings: Bindings = new Map();
  const parameters = parametersOf(helper);
  for (const [index, { token }] of parameters.entries()) {
    const first = call.arguments[index];
    const last = index === parameters.length - 1 && isVarargs(helper) ? call.arguments.at(-1) : first;
    if (!first || !last || last.end - first.start > LONGEST_ARGUMENT) continue;
    bindings.set(token, expand(call.caller, indexesOf({ start: first.start, end: last.end }), outer));
  }
  return bindings;
}

function expand(element: Element, indexes: readonly number[], bindings: Bindings): string[] {
  const { localAt } = bodyOf(element);
  return indexes.flatMap((at) => bindings.get(localAt[at]?.token ?? -1) ?? element.tokens[at]!);
}

/** The host's statement that had a helper's statement, or its result, as a part. */
function holderOf(
  host: Host,
  statement: Statement,
  words: string[],
  open: readonly Statement[],
): Statement | undefined {
  if (statement.kind !== 'simple') return undefined;
  const value = expressionOf(words);
  let [best, most]: [Statement | undefined, number] = [undefined, 0];
  for (const each of open) {
    const calls = host.calling.has(host.kept.get(each)!);
    if (overlap(value, lostFrom(host, each)) < (calls ? 1 : 2)) continue;
    const similarity = similarityTo(host, each, words);
    if (similarity >= (calls ? 0.5 : 0.8) && similarity > most) [best, most] = [each, similarity];
  }
  return best;
}

function expressionOf(words: readonly string[]): Bag {
  return bagOf(words.slice(words[0] === 'return' ? 1 : 0, -1));
}

/** As a whole, as a part of the host's statement, or as what holds the part which that statement lost. */
function similarityTo(host: Host, source: Statement, words: string[]): number {
  const [bag, value] = [bagOf(spellOut(host.whole, source.own)), expressionOf(words)];
  const lost = lostFrom(host, source);
  const part = overlap(value, lost) >= 1 ? overlap(value, bag) / value.total : 0;
  const holds =
    host.calling.has(host.kept.get(source)!) && lost.total >= 2 ? (0.8 * overlap(value, lost)) / lost.total : 0;
  return Math.max(dice(bagOf(words), bag), part, holds);
}

function lostFrom({ whole, caller, kept, losses }: Host, source: Statement): Bag {
  const lost =
    losses.get(source) ??
    without(bagOf(spellOut(whole, source.own)), bagOf(spellOut(caller, kept.get(source)?.own ?? [])));
  losses.set(source, lost);
  return lost;
}

function staysInHost({ whole, caller, kept, calling }: Host, source: Statement, similarity: number): boolean {
  const rival = kept.get(source);
  if (!rival || calling.has(rival)) return false;
  return dice(bagOf(spellOut(caller, rival.own)), bagOf(spellOut(whole, source.own))) >= similarity;
}
