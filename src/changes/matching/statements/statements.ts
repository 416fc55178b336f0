import type { Statement } from '../../../java/statements.ts';
import { align } from '../align.ts';
import { bestFirst, type Candidate, candidates } from '../pairing.ts';
import {
  featuresOf,
  isBare,
  isTrivial,
  type Side,
  scoreOf,
  type Unpaired,
  unpairedIn,
} from './statement-similarity.ts';

/** Each round pairs what reaches its score, and so gives the next one more context. */
const ROUNDS = [1, 0.8, 0.62, 0.62];
/** What it adds to two statements' score that their parents, neighbours or children are paired. */
const CONTEXT_BONUS = { parent: 0.1, neighbour: 0.13, clauseOwner: 0.25, anyChild: 0.2, children: 0.7 };

/** Adds to `paired` the statements that a reader would call the same, whether edited or not. */
export function pairStatements(before: Side, after: Side, paired: Map<Statement, Statement>): void {
  pairEqual(before.statements, after.statements, paired);
  const taken = new Set(paired.values());
  if (before.statements.every((each) => paired.has(each)) || after.statements.every((each) => taken.has(each))) return;
  let open = candidates(unpairedIn(before, paired), unpairedIn(after, taken), featuresOf, scoreOf);
  for (const least of ROUNDS) {
    if (open.length === 0) break;
    const scored = open.map((each) => ({
      before: each.before,
      after: each.after,
      score: each.score + context(each, paired),
    }));
    for (const { before, after } of bestFirst(scored.filter(({ score }) => score >= least))) {
      paired.set(before.statement, after.statement);
      taken.add(after.statement);
    }
    open = open.filter(({ before, after }) => !paired.has(before.statement) && !taken.has(after.statement));
  }
}

/** Pairs equal statements in order, but leaves to the scores any that has both a new parent and a rival. */
function pairEqual(olds: readonly Statement[], news: readonly Statement[], paired: Map<Statement, Statement>): void {
  const a = olds.map(keyOf);
  const b = news.map(keyOf);
  const aligned = align(a, b);
  let rivals: Set<string> | undefined;
  for (const { 0: i, 1: j } of aligned) a[i] = b[j] = '';
  for (const { 0: i, 1: j } of aligned) {
    const before = olds[i]!;
    const after = news[j]!;
    if (parentText(before) === parentText(after)) paired.set(before, after);
    else {
      rivals ??= new Set([...a, ...b]);
      if (!rivals.has(keyOf(before)) && !isTrivial(before)) paired.set(before, after);
    }
  }
}

function keyOf(statement: Statement): string {
  return isBare(statement) ? `${statement.kind} ${statement.children[0]?.text}` : statement.text;
}

function parentText({ parent }: Statement): string {
  return parent?.parent ? parent.text : '';
}

/** What the statements around and inside two candidates say for them. */
function context({ before, after }: Candidate<Unpaired>, paired: Map<Statement, Statement>): number {
  const [a, b] = [before.statement, after.statement];
  const siblings = paired.get(a.parent!) === b.parent;
  const follows = before.previous
    ? !!after.previous && paired.get(before.previous) === after.previous
    : siblings && !after.previous;
  const precedes = before.next ? !!after.next && paired.get(before.next) === after.next : siblings && !after.next;
  // An `else`, `catch` or `finally` belongs to the statement before it.
  const clause = a.kind === 'else' || a.kind === 'catch' || a.kind === 'finally';
  let score =
    (siblings ? CONTEXT_BONUS.parent : 0) +
    (follows ? (clause ? CONTEXT_BONUS.clauseOwner : CONTEXT_BONUS.neighbour) : 0) +
    (precedes ? CONTEXT_BONUS.neighbour : 0);
  if (a.children.length > 0 && b.children.length > 0) {
    const kept = a.children.filter((child) => paired.get(child)?.parent === b).length;
    if (kept > 0)
      score += CONTEXT_BONUS.anyChild + (CONTEXT_BONUS.children * kept) / (a.children.length + b.children.length);
  }
  return score;
}
