import type { Statement, StatementKind } from '../../java/statements.ts';
import { isName, isString, partner } from '../../java/tokens.ts';
import { align } from './align.ts';
import { bestFirst, type Candidate, candidates } from './pairing.ts';
import { type Bag, bagOf, dice, emptyBag, put, weightOf, wordsIn } from './similarity.ts';

/** The statements of one element that are open to pairing, and how to spell them for comparison. */
export interface Side {
  statements: readonly Statement[];
  /** One way to read the statement, or two. */
  spellings(statement: Statement): string[][];
}

/** A statement that found no equal in order. */
interface Loose {
  statement: Statement;
  text: string;
  bag: Bag;
  /** Its second spelling, or else the first. */
  alternative: Bag;
  /** The words inside its names and strings. */
  parts: Bag | null;
  /** What it does: `return`, the variable that it assigns, or the method that it calls. */
  role: string;
  /** The statements before and after it in the source, its own children aside. */
  previous: Statement | undefined;
  next: Statement | undefined;
  position: number;
}

/** Each round pairs what reaches its score, and so gives the next one more context. */
const ROUNDS = [1, 0.8, 0.62, 0.62];

const FAMILIES: Partial<Record<StatementKind, StatementKind>> = { while: 'for', do: 'for', lambda: 'member' };

/** It has no words of its own to be known by: `else`, `try`, a block. */
export function isBare({ kind, own }: Statement): boolean {
  return own.length <= 1 && kind !== 'simple';
}

/** Adds to `paired` the statements that a reader would call the same, whether edited or not. */
export function pairStatements(before: Side, after: Side, paired: Map<Statement, Statement>): void {
  pairEqual(before.statements, after.statements, paired);
  const taken = new Set(paired.values());
  if (before.statements.every((each) => paired.has(each)) || after.statements.every((each) => taken.has(each))) return;
  let open = candidates(loosen(before, paired), loosen(after, taken), featuresOf, likeness);
  for (const least of ROUNDS) {
    const scored = open.map((each) => ({ ...each, score: each.score + context(each, paired) }));
    for (const { before, after } of bestFirst(scored.filter(({ score }) => score >= least))) {
      paired.set(before.statement, after.statement);
      taken.add(after.statement);
    }
    open = open.filter(({ before, after }) => !paired.has(before.statement) && !taken.has(after.statement));
  }
}

/** Pairs equal statements in order, but leaves to the scores any that has both a new parent and a rival. */
function pairEqual(olds: readonly Statement[], news: readonly Statement[], paired: Map<Statement, Statement>): void {
  const [a, b] = [olds.map(keyOf), news.map(keyOf)];
  const aligned = align(a, b);
  for (const [i, j] of aligned) a[i] = b[j] = '';
  const rivals = new Set([...a, ...b]);
  for (const [i, j] of aligned) {
    const [before, after] = [olds[i]!, news[j]!];
    const settled = parentText(before) === parentText(after);
    if (settled || !(rivals.has(keyOf(before)) || before.own.length <= 3)) paired.set(before, after);
  }
}

function keyOf(statement: Statement): string {
  return isBare(statement) ? `${statement.kind} ${statement.children[0]?.text}` : statement.text;
}

function parentText({ parent }: Statement): string {
  return parent?.parent ? parent.text : '';
}

function loosen({ statements, spellings }: Side, done: { has(statement: Statement): boolean }): Loose[] {
  const latest = new Map<Statement | null, Statement>();
  const loose = new Map<Statement, Loose>();
  for (const [index, statement] of statements.entries()) {
    const previous = latest.get(statement.parent);
    latest.set(statement.parent, statement);
    const waiting = previous && loose.get(previous);
    if (waiting) waiting.next = statement;
    if (done.has(statement)) continue;
    const [words = [], second] = spellings(statement);
    const bag = bagOf(words);
    loose.set(statement, {
      statement,
      text: words.join(' '),
      bag,
      alternative: second ? bagOf(second) : bag,
      parts: null,
      role: statement.kind === 'simple' ? roleOf(words) : '',
      previous,
      next: undefined,
      position: index / statements.length,
    });
  }
  return [...loose.values()];
}

function roleOf(words: readonly string[]): string {
  if (words[0] === 'return' || words[0] === 'throw') return words[0];
  let role = '';
  for (let at = 1; at < words.length; at++) {
    if (words[at] === '=' || words[at] === '+=') return `${words[at - 1]}=`;
    if (words[at] !== '(') continue;
    role = words[at - 1]!;
    at = partner(words, at);
  }
  return role || `${words.at(-2)}=`;
}

function featuresOf({ statement, text, bag }: Loose): string[] {
  if (isBare(statement)) return [statement.kind, ...statement.children.map((child) => child.text)];
  return [text, ...bag.weights.keys()];
}

/** How alike two statements are by themselves; zero where they cannot pair. */
function likeness(before: Loose, after: Loose): number {
  const [a, b] = [before.statement, after.statement];
  if ((FAMILIES[a.kind] ?? a.kind) !== (FAMILIES[b.kind] ?? b.kind)) {
    // A declaration may become a resource, or a call a condition.
    const words = isClause(a, b) || isClause(b, a) ? dice(before.bag, after.bag) : 0;
    return words >= 0.6 ? 0.72 * words : 0;
  }
  const nearness = 0.02 * (1 - Math.abs(before.position - after.position));
  if (isBare(a) || isBare(b)) return nearness + (a.kind === b.kind ? 0.3 : 0.1);
  // `break;` or `return null;` is the same statement only at the same place.
  if (before.text === after.text)
    return nearness + (a.own.length <= 3 ? (a.text.split(' ').some(isName) ? 0.65 : 0.5) : a.text === b.text ? 1.1 : 1);
  const plain = before.alternative === before.bag && after.alternative === after.bag;
  const words = Math.max(dice(before.bag, after.bag), plain ? 0 : dice(before.alternative, after.alternative));
  const role = before.role && before.role === after.role ? (before.role === '$=' ? 0.05 : 0.15) : 0;
  if (words < 0.1 && a.kind === 'simple') return 0;
  return nearness + role + 0.85 * Math.max(words, (words + dice(partsOf(before), partsOf(after))) / 2);
}

function isClause(statement: Statement, other: Statement): boolean {
  return other.kind === 'simple' && (statement.kind === 'try' || statement.kind === 'if' || statement.kind === 'while');
}

function partsOf(loose: Loose): Bag {
  if (loose.parts) return loose.parts;
  loose.parts = emptyBag();
  for (const [token, weight] of loose.bag.weights) {
    const parts = isName(token) || isString(token) ? wordsIn(token) : [];
    for (const part of parts) put(loose.parts, part, weight / Math.sqrt(parts.length));
    if (parts.length === 0) put(loose.parts, token, Math.min(weight, weightOf(token)));
  }
  return loose.parts;
}

/** What the statements around and inside two candidates say for them. */
function context({ before, after }: Candidate<Loose>, paired: Map<Statement, Statement>): number {
  const [a, b] = [before.statement, after.statement];
  const siblings = paired.get(a.parent!) === b.parent;
  const follows = before.previous
    ? !!after.previous && paired.get(before.previous) === after.previous
    : siblings && !after.previous;
  const precedes = before.next ? !!after.next && paired.get(before.next) === after.next : siblings && !after.next;
  // An `else`, `catch` or `finally` belongs to the statement before it.
  const clause = a.kind === 'else' || a.kind === 'catch' || a.kind === 'finally';
  let score = (siblings ? 0.1 : 0) + (follows ? (clause ? 0.25 : 0.13) : 0) + (precedes ? 0.13 : 0);
  if (a.children.length > 0 && b.children.length > 0) {
    const kept = a.children.filter((child) => paired.get(child)?.parent === b).length;
    if (kept > 0) score += 0.2 + (0.7 * kept) / (a.children.length + b.children.length);
  }
  return score;
}
