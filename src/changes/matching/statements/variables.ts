import { groupBy } from '../../../collections.ts';
import { bodyOf } from '../../../java/body.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import type { Local } from '../../../java/locals.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import { counterparts } from '../differences.ts';
import { bestFirst, type Candidate, inverse, pairByKey } from '../pairing.ts';
import { nameSimilarity } from '../similarity.ts';

/** Two elements, with what has been paired in them so far. */
interface Scope {
  before: Element;
  after: Element;
  statements: Map<Statement, Statement>;
  paired: Map<Local, Local>;
}

/** Adds to the evidence that one variable became another. */
type Vote = (before: Local, after: Local, score: number) => void;

/** What each sign adds to two variables' score. `uses` is shared among the uses of both. */
const VOTE = { sameName: 0.9, uses: 2.4, type: 0.3, name: 0.4, sameValue: 0.3 };
/** What standing at the same place adds. For a local variable that has uses, it is they that must speak. */
const PLACE = { parameter: 0.25, unused: 0.1, used: 0.05 };
const MIN_SCORE = 0.5;
/** Many variables start with a shorter value, such as `new ArrayList<>()`. */
const DISTINCTIVE_VALUE = 8;
/** Only so many variables of one statement are compared each with each. */
const MOST_DECLARED = 30;

/** Adds to the `known` pairs of two elements' variables, by where their paired statements declare and use them. */
export function pairVariables(
  before: Element,
  after: Element,
  statements: Scope['statements'],
  known: ReadonlyMap<Local, Local> = new Map(),
): Map<Local, Local> {
  const [olds, news] = [bodyOf(before).locals, bodyOf(after).locals];
  const paired = new Map(known);
  if (olds.length === 0 || news.length === 0) return paired;
  const declared = groupBy(news, ({ statement }) => statement);
  const lists = [...groupBy(olds, ({ statement }) => statement)].map(([statement, list]) => ({
    list,
    others: declared.get(statements.get(statement)!) ?? [],
  }));
  const given = new Set(known.values());
  for (const { list, others } of lists) {
    for (const [old, current] of pairByKey(list, others, nameOf))
      if (!given.has(current) && !isAmbiguous(old, list, others)) paired.set(old, current);
  }
  // A declaration that changes in nothing but its name outweighs whatever now stands where the variable was used.
  for (const { list, others } of lists) {
    const [old, current] = [list[0]!, others[0]];
    if (list.length > 1 || others.length !== 1 || paired.has(old) || given.has(current!)) continue;
    if (isRedeclared(before, old, after, current!)) paired.set(old, current!);
  }
  if (paired.size === olds.length || paired.size === news.length) return paired;

  const taken = inverse(paired);
  const votes = new Map<string, Candidate<Local>>();
  const vote: Vote = (old, current, score) => {
    if (paired.has(old) || taken.has(current)) return;
    const key = `${old.token} ${current.token}`;
    votes.set(key, { before: old, after: current, score: score + (votes.get(key)?.score ?? 0) });
  };
  const scope: Scope = { before, after, statements, paired };
  voteByUse(scope, vote);
  for (const { list, others } of lists) voteByDeclaration(scope, list, others, vote);
  const [left, right] = [olds.filter((each) => !paired.has(each)), news.filter((each) => !taken.has(each))];
  for (const both of pairByKey(left, right, nameOf)) vote(...both, VOTE.sameName);
  pairWinners(
    scope,
    [...votes.values()].filter(({ score }) => score >= MIN_SCORE),
  );
  return paired;
}

function isRedeclared(before: Element, old: Local, after: Element, current: Local): boolean {
  const { start = 0, end = 0 } = old.initialiser ?? {};
  return (
    end - start >= DISTINCTIVE_VALUE &&
    typeOf(before, old) === typeOf(after, current) &&
    firstValue(before, old) === firstValue(after, current)
  );
}

/** The lambdas of one statement may repeat a name. If only some of them keep it, their uses must say which. */
function isAmbiguous({ name, role }: Local, olds: readonly Local[], news: readonly Local[]): boolean {
  if (role !== 'lambda' || olds.length + news.length > 2 * MOST_DECLARED) return false;
  return olds.filter((each) => each.name === name).length !== news.filter((each) => each.name === name).length;
}

/** Scores two variables by the share of their uses in which one stands for the other. */
function voteByUse({ before, after, statements }: Scope, vote: Vote): void {
  const [a, b] = [bodyOf(before).localAt, bodyOf(after).localAt];
  for (const both of statements) {
    for (const [i, j] of counterparts(before, both[0], after, both[1])) {
      const [old, current] = [a[i], b[j]];
      if (!old || !current || old.token === i || current.token === j) continue;
      vote(old, current, VOTE.uses / (old.uses.length + current.uses.length));
    }
  }
}

/** Scores the variables that two paired statements declare, by place, type, name and value. */
function voteByDeclaration({ before, after, paired }: Scope, olds: Local[], news: Local[], vote: Vote): void {
  const agree = (old?: Local, current?: Local): number =>
    Number(old ? !!current && paired.get(old) === current : !current);
  for (const [i, old] of olds.slice(0, MOST_DECLARED).entries()) {
    if (paired.has(old)) continue;
    for (const [j, current] of news.slice(0, MOST_DECLARED).entries()) {
      if (old.role !== current.role) continue;
      const neighbours = agree(olds[i - 1], news[j - 1]) + agree(olds[i + 1], news[j + 1]);
      const place = Math.max(neighbours, Number(i === j && olds.length === news.length));
      const type = typeSimilarity(typeOf(before, old), typeOf(after, current));
      const sameValue = old.initialiser && firstValue(before, old) === firstValue(after, current);
      const name = nameSimilarity(old.name, current.name);
      vote(
        old,
        current,
        placeWeight(old, current) * place + VOTE.type * type + VOTE.name * name + (sameValue ? VOTE.sameValue : 0),
      );
    }
  }
}

/** A variable's first value, without its own type, which may have changed with it. */
function firstValue(element: Element, local: Local): string {
  const { start = 0, end = 0 } = local.initialiser ?? {};
  const type = typeOf(element, local);
  return element.tokens
    .slice(start, end)
    .map((token) => (token === type ? '' : token))
    .join(' ');
}

function placeWeight(old: Local, current: Local): number {
  if (old.role === 'parameter' || !old.statement.parent || old.statement.kind === 'catch') return PLACE.parameter;
  return old.uses.length + current.uses.length === 0 ? PLACE.unused : PLACE.used;
}

/** Where several variables gave way to one of another type, or one to several, none was merely renamed. */
function pairWinners({ before, after, paired }: Scope, likely: Candidate<Local>[]): void {
  const best = new Map(bestFirst(likely).map((each) => [each.before, each.after]));
  const chosen = inverse(best);
  const merged = new Set(likely.filter((each) => !best.has(each.before)).map((each) => each.after));
  const split = new Set(likely.filter((each) => !chosen.has(each.after)).map((each) => each.before));
  for (const [old, current] of best) {
    const alike = old.name === current.name || typeSimilarity(typeOf(before, old), typeOf(after, current)) === 1;
    if (alike || !(merged.has(current) || split.has(old))) paired.set(old, current);
  }
}

function nameOf({ name }: Local): string {
  return name;
}

/** `var` may stand for any type. */
function typeSimilarity(a: string, b: string): number {
  return a === 'var' || b === 'var' ? 1 : nameSimilarity(a, b);
}

function typeOf({ tokens }: Element, local: Local): string {
  return erasure(typeTokens(tokens, local));
}
