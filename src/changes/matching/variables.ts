import { bodyOf } from '../../java/body.ts';
import { erasure, typeTokens } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { counterparts } from './differences.ts';
import { bestFirst, type Candidate, groupBy, pairByKey } from './pairing.ts';
import { nameSimilarity } from './similarity.ts';

/** Only so many variables of one statement are compared each with each. */
const MOST_DECLARED = 30;

/** Pairs the variables of two elements, by where their paired statements declare and use them. */
export function pairVariables(
  before: Element,
  after: Element,
  statements: Map<Statement, Statement>,
): Map<Local, Local> {
  const [a, b] = [bodyOf(before), bodyOf(after)];
  const paired = new Map<Local, Local>();
  if (a.locals.length === 0 || b.locals.length === 0) return paired;
  const [olds, news] = [
    groupBy(a.locals, ({ statement }) => statement),
    groupBy(b.locals, ({ statement }) => statement),
  ];
  const taken = new Set<Local>();

  function pair(old: Local, current: Local): void {
    paired.set(old, current);
    taken.add(current);
  }

  for (const [statement, locals] of olds) {
    for (const both of pairByKey(locals, news.get(statements.get(statement)!) ?? [], nameOf)) pair(...both);
  }
  if (paired.size === a.locals.length || paired.size === b.locals.length) return paired;
  const votes = countUses(before, after, statements);
  const [left, right] = [a.locals.filter((each) => !paired.has(each)), b.locals.filter((each) => !taken.has(each))];
  for (const [old, current] of pairByKey(left, right, nameOf)) vote(votes, old, current).score += 0.9;
  for (const [statement, locals] of olds) {
    const others = news.get(statements.get(statement)!) ?? [];
    for (const [i, old] of locals.slice(0, MOST_DECLARED).entries()) {
      for (const [j, current] of paired.has(old) ? [] : others.slice(0, MOST_DECLARED).entries()) {
        if (taken.has(current) || old.role !== current.role) continue;
        const follows = i === 0 ? j === 0 : j > 0 && paired.get(locals[i - 1]!) === others[j - 1];
        const precedes =
          i === locals.length - 1
            ? j === others.length - 1
            : !!others[j + 1] && paired.get(locals[i + 1]!) === others[j + 1];
        const place = Math.max(Number(follows) + Number(precedes), Number(i === j && locals.length === others.length));
        const type = nameSimilarity(typeOf(before, old), typeOf(after, current));
        vote(votes, old, current).score +=
          (old.role === 'parameter' ? 0.25 : 0.1) * place + 0.3 * type + 0.4 * nameSimilarity(old.name, current.name);
      }
    }
  }
  const open = [...votes.values()].flatMap((row) => [...row.values()]);
  const likely = open.filter(({ before, after, score }) => score >= 0.5 && !paired.has(before) && !taken.has(after));
  // Where several variables gave way to one of another type, or one to several, none was merely renamed.
  const [sources, targets] = [groupBy(likely, ({ after }) => after), groupBy(likely, ({ before }) => before)];
  const best = bestFirst(likely);
  const [chosenOld, chosenNew] = [new Set(best.map(({ before }) => before)), new Set(best.map(({ after }) => after))];
  for (const { before: old, after: current } of best) {
    const merged = sources.get(current)!.some(({ before }) => !chosenOld.has(before));
    const split = targets.get(old)!.some(({ after }) => !chosenNew.has(after));
    if (!(merged || split) || old.name === current.name || typeOf(before, old) === typeOf(after, current))
      pair(old, current);
  }
  return paired;
}

type Votes = Map<Local, Map<Local, Candidate<Local>>>;

function vote(votes: Votes, before: Local, after: Local): Candidate<Local> {
  const row = votes.get(before) ?? new Map<Local, Candidate<Local>>();
  const candidate = row.get(after) ?? { before, after, score: 0 };
  votes.set(before, row.set(after, candidate));
  return candidate;
}

/** Scores two variables by the share of their uses in which one stands for the other. */
function countUses(before: Element, after: Element, statements: Map<Statement, Statement>): Votes {
  const [a, b] = [bodyOf(before).localAt, bodyOf(after).localAt];
  const votes: Votes = new Map();

  function count(i: number, j: number): void {
    const [old, current] = [a[i], b[j]];
    if (!old || !current || old.token === i || current.token === j) return;
    const candidate = vote(votes, old, current);
    candidate.score += (candidate.score === 0 ? 0.1 : 0) + 1.6 / (old.uses.length + current.uses.length);
  }

  for (const [old, current] of statements) {
    for (const [i, j] of counterparts(before, old, after, current)) count(i, j);
  }
  return votes;
}

function nameOf({ name }: Local): string {
  return name;
}

function typeOf({ tokens }: Element, local: Local): string {
  return erasure(typeTokens(tokens, local));
}
