import type { Statement, StatementKind } from '../../../java/statements.ts';
import { isName, isString, partner } from '../../../java/tokens.ts';
import { type Bag, bagOf, dice, emptyBag, put, weightOf, wordsIn } from '../similarity.ts';

/** The statements of one element that are open to pairing, and how to spell them for comparison. */
export interface Side {
  statements: readonly Statement[];
  /** One way to read the statement, or two. */
  spellings(statement: Statement): string[][];
}

/** A statement that found no equal in order. */
export interface Unpaired {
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

/** The score of two statements that are spelled alike. `bare` and `trivial` ones need their context to pair. */
const EQUAL = { text: 1.1, butForNames: 1, trivialWithName: 0.65, trivial: 0.5, bare: 0.3, bareOfOtherKind: 0.1 };
/** The parts of the score of two statements that differ. Assigning some new variable is a weak role. */
const WEIGHT = { words: 0.85, role: 0.15, weakRole: 0.05, nearness: 0.02, wordsAcrossKinds: 0.72 };
/** Statements that share fewer of their words never pair. */
const MIN_WORDS = { simple: 0.1, acrossKinds: 0.6 };
const MOST_TRIVIAL_TOKENS = 3;

const FAMILIES: Partial<Record<StatementKind, StatementKind>> = { while: 'for', do: 'for', lambda: 'member' };

/** It has no words of its own to be known by: `else`, `try`, a block. */
export function isBare({ kind, own }: Statement): boolean {
  return own.length <= 1 && kind !== 'simple';
}

/** As short as `break;` or `return null;`, which are the same statement only at the same place. */
export function isTrivial({ own }: Statement): boolean {
  return own.length <= MOST_TRIVIAL_TOKENS;
}

export function unpairedIn({ statements, spellings }: Side, done: { has(statement: Statement): boolean }): Unpaired[] {
  const latest = new Map<Statement | null, Statement>();
  const unpaired = new Map<Statement, Unpaired>();
  for (const [index, statement] of statements.entries()) {
    const previous = latest.get(statement.parent);
    latest.set(statement.parent, statement);
    const waiting = previous && unpaired.get(previous);
    if (waiting) waiting.next = statement;
    if (done.has(statement)) continue;
    const [words = [], second] = spellings(statement);
    const bag = bagOf(words);
    unpaired.set(statement, {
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
  return [...unpaired.values()];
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

export function featuresOf({ statement, text, bag }: Unpaired): string[] {
  if (isBare(statement)) return [statement.kind, ...statement.children.map((child) => child.text)];
  return [text, ...bag.weights.keys()];
}

/** How alike two statements are by themselves; zero where they cannot pair. */
export function scoreOf(before: Unpaired, after: Unpaired): number {
  const [a, b] = [before.statement, after.statement];
  if ((FAMILIES[a.kind] ?? a.kind) !== (FAMILIES[b.kind] ?? b.kind)) {
    // A declaration may become a resource, or a call a condition.
    const words = isClause(a, b) || isClause(b, a) ? dice(before.bag, after.bag) : 0;
    return words >= MIN_WORDS.acrossKinds ? WEIGHT.wordsAcrossKinds * words : 0;
  }
  const nearness = WEIGHT.nearness * (1 - Math.abs(before.position - after.position));
  if (isBare(a) || isBare(b)) return nearness + (a.kind === b.kind ? EQUAL.bare : EQUAL.bareOfOtherKind);
  // The headers of an anonymous class's methods are much alike, so only its body can show that one was renamed.
  if (a.header?.form === 'method' && b.header && a.header.name !== b.header.name && !haveSameBody(a, b))
    return nearness + EQUAL.bareOfOtherKind;
  if (before.text === after.text) {
    if (isTrivial(a)) return nearness + (a.text.split(' ').some(isName) ? EQUAL.trivialWithName : EQUAL.trivial);
    return nearness + (a.text === b.text ? EQUAL.text : EQUAL.butForNames);
  }
  const plain = before.alternative === before.bag && after.alternative === after.bag;
  const words = Math.max(dice(before.bag, after.bag), plain ? 0 : dice(before.alternative, after.alternative));
  const role = before.role && before.role === after.role ? (before.role === '$=' ? WEIGHT.weakRole : WEIGHT.role) : 0;
  if (words < MIN_WORDS.simple && a.kind === 'simple') return 0;
  return nearness + role + WEIGHT.words * Math.max(words, (words + dice(partsOf(before), partsOf(after))) / 2);
}

function isClause(statement: Statement, other: Statement): boolean {
  return other.kind === 'simple' && (statement.kind === 'try' || statement.kind === 'if' || statement.kind === 'while');
}

function partsOf(unpaired: Unpaired): Bag {
  if (unpaired.parts) return unpaired.parts;
  unpaired.parts = emptyBag();
  for (const [token, weight] of unpaired.bag.weights) {
    const parts = isName(token) || isString(token) ? wordsIn(token) : [];
    for (const part of parts) put(unpaired.parts, part, weight / Math.sqrt(parts.length));
    if (parts.length === 0) put(unpaired.parts, token, Math.min(weight, weightOf(token)));
  }
  return unpaired.parts;
}

function haveSameBody({ children }: Statement, other: Statement): boolean {
  return (
    children.length === other.children.length && children.every(({ text }, at) => text === other.children[at]!.text)
  );
}
