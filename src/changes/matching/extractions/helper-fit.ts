import { bodyOf } from '../../../java/body.ts';
import { isVarargs, parametersOf } from '../../../java/elements.ts';
import type { Local } from '../../../java/locals.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import type { Call } from '../calls.ts';
import { indexesOf, spellOut } from '../differences.ts';
import { overlap } from '../similarity.ts';
import { isBare, isTrivial } from '../statements/statement-similarity.ts';
import { pairStatements } from '../statements/statements.ts';
import { expressionOf, type Host, vocabularyOf } from './host.ts';

/** The words that stand for a helper's parameters at one call, by the index of each parameter's name. */
export type Bindings = Map<number, string[]>;

export interface Fit {
  helper: Element;
  bindings: Bindings;
  /** The helper's statements to those of the host. */
  statements: Map<Statement, Statement>;
  /** Above zero where enough of the helper comes from the host. */
  score: number;
}

const LONGEST_ARGUMENT = 40;
/** How many of the host's statements are searched for an expression. */
const MOST_HOLDERS = 60;
/** A statement more similar than this to its source is an exact match. */
const EXACT = 0.9;
/** A helper comes from its host if its statements' mean similarity, or its share of the lost words, is enough. */
const ENOUGH = { similarity: 0.35, lostWords: 0.4 };
/** Failing both, it needs one exact match at this mean similarity, and several below it. */
const SOME_SIMILARITY = 0.12;
const SEVERAL_EXACT = 3;
/** A new helper may add code of its own, but a method of which less than this is left was deleted, not inlined. */
const INLINED = { similarity: 0.45, withExact: 0.2, lostWords: 0.25 };
/** What a statement must share with an expression to be its source. Less is needed where the call now stands. */
const HOLDER = { atCall: { overlap: 1, similarity: 0.5 }, elsewhere: { overlap: 2, similarity: 0.8 } };

/** How well a helper, with a call's arguments put in, accounts for what the host lost. */
export function fitHelper(host: Host, helper: Element, call: Call, outer: Bindings): Fit {
  const fit: Fit = { helper, bindings: bind(helper, call, outer), statements: new Map(), score: 0 };
  const inner = bodyOf(helper).statements.slice(1);
  const vocabulary = vocabularyOf(helper);
  const share = vocabulary.total > 0 ? overlap(vocabulary, host.lost) / vocabulary.total : 1;
  const texts = new Set(inner.map(({ text }) => text));
  if (share === 0 && !host.open.some(({ text }) => texts.has(text))) return fit;
  pairStatements(
    { statements: inner, spellings: (each) => [expand(helper, each.own, fit.bindings), spellOut(helper, each.own)] },
    { statements: host.open, spellings: (each) => [spellOut(host.whole, each.own)] },
    fit.statements,
  );
  const similarities = resolveSources(
    host,
    fit,
    inner.filter((each) => !isBare(each)),
  );
  const matched = [...similarities.values()].reduce((sum, each) => sum + each, 0) / (similarities.size || 1);
  const exact = [...similarities].filter(([each, similarity]) => similarity > EXACT && !isTrivial(each)).length;
  const isSure = !call.guessed || (matched > EXACT && share > EXACT && vocabulary.total > 0);
  // No place in the host points to a helper's helper, so it must hold one of the host's statements unchanged.
  const isDirect = call.caller === host.caller;
  if (isSure && (isDirect || exact > 0) && isEnough(host, matched, share, exact)) fit.score = matched + share;
  return fit;
}

function isEnough({ direction }: Host, matched: number, share: number, exact: number): boolean {
  if (matched === 0 || (share === 0 && exact === 0)) return false;
  if (direction === 'inline')
    return matched >= INLINED.similarity || (exact > 0 && matched >= INLINED.withExact && share >= INLINED.lostWords);
  return (
    matched >= ENOUGH.similarity ||
    share >= ENOUGH.lostWords ||
    exact >= (matched >= SOME_SIMILARITY ? 1 : SEVERAL_EXACT)
  );
}

/**
 * Pairs the statements that were only a part of one of the host's, and unpairs those that the host keeps. Returns how
 * like its source each statement is, leaving out the trivial ones that have none.
 */
function resolveSources(
  host: Host,
  { helper, bindings, statements }: Fit,
  inner: readonly Statement[],
): Map<Statement, number> {
  const taken = new Set(statements.values());
  const holders = [...new Set([...host.open.filter((each) => host.gaveWay(each)), ...host.open])].slice(
    0,
    MOST_HOLDERS,
  );
  const similarities = new Map<Statement, number>();
  for (const statement of inner) {
    const words = expand(helper, statement.own, bindings);
    const free = statement.kind === 'simple' ? holders.filter((each) => !taken.has(each)) : [];
    const source = statements.get(statement) ?? holderOf(host, words, free);
    if (source || !isTrivial(statement)) similarities.set(statement, 0);
    if (!source) continue;
    const similarity = source.text === statement.text ? 1 : host.similarityTo(source, words);
    if (host.keeps(source, similarity)) statements.delete(statement);
    else {
      statements.set(statement, source);
      similarities.set(statement, similarity);
      taken.add(source);
    }
  }
  return similarities;
}

/** The host's statement that had these words, or their result, as a part. */
function holderOf(host: Host, words: string[], free: readonly Statement[]): Statement | undefined {
  const value = expressionOf(words);
  let [best, most]: [Statement | undefined, number] = [undefined, 0];
  for (const each of free) {
    if (host.lostVerbatim(each, words)) return each;
    const least = host.gaveWay(each) ? HOLDER.atCall : HOLDER.elsewhere;
    if (overlap(value, host.lostFrom(each)) < least.overlap) continue;
    const similarity = host.similarityTo(each, words);
    if (similarity >= least.similarity && similarity > most) [best, most] = [each, similarity];
  }
  return best;
}

/** The helper's parameters that receive a variable which the host used in the same statements. */
export function passedVariables(whole: Element, { helper, bindings, statements }: Fit): Map<Local, Local> {
  const { localAt } = bodyOf(whole);
  const used = [...statements.values()].flatMap(({ own }) => own.flatMap((at) => localAt[at] ?? []));
  const byName = new Map(used.map((local) => [local.name, local]));
  const passed = new Map<Local, Local>();
  for (const [token, words] of bindings) {
    const [parameter, local] = [bodyOf(helper).localAt[token], byName.get(words.join(' '))];
    if (parameter && local && byName.delete(local.name)) passed.set(parameter, local);
  }
  return passed;
}

function bind(helper: Element, call: Call, outer: Bindings): Bindings {
  const bindings: Bindings = new Map();
  const parameters = parametersOf(helper);
  for (const [index, { token }] of parameters.entries()) {
    const first = call.arguments[index];
    const last = index === parameters.length - 1 && isVarargs(helper) ? call.arguments.at(-1) : first;
    // A variable number of arguments may be none.
    if (!first && call.arguments.length > 0) bindings.set(token, []);
    if (!first || !last || last.end - first.start > LONGEST_ARGUMENT) continue;
    bindings.set(token, expand(call.caller, indexesOf({ start: first.start, end: last.end }), outer));
  }
  return bindings;
}

function expand(element: Element, indexes: readonly number[], bindings: Bindings): string[] {
  const { localAt } = bodyOf(element);
  return indexes.flatMap((at) => bindings.get(localAt[at]?.token ?? -1) ?? element.tokens[at]!);
}
