import { isCapitalised, isName } from './tokens.ts';

/** The index of the `.` or `::` that qualifies the name, past any type arguments; -1 if it is a simple name. */
export function qualifierDot(tokens: readonly string[], at: number): number {
  if (tokens[at - 1] === '.' || tokens[at - 1] === '::') return at - 1;
  if (tokens[at - 1] !== '>') return -1;
  const open = openingAngle(tokens, at - 1);
  return tokens[open - 1] === (tokens[at + 1] === '(' ? '.' : '::') ? open - 1 : -1;
}

export function openingAngle(tokens: readonly string[], close: number): number {
  let at = close;
  for (let depth = 0; at > 0 && tokens[at] !== ';' && tokens[at] !== '('; at--) {
    if (tokens[at] === '>') depth++;
    else if (tokens[at] === '<' && --depth === 0) break;
  }
  return at;
}

/** Whether the name is the last part of the class after a `new` or an `@`. */
export function isCreated(tokens: readonly string[], at: number): boolean {
  let start = at;
  while (tokens[start - 1] === '.' && isName(tokens[start - 2])) start -= 2;
  return tokens[start - 1] === 'new' || tokens[start - 1] === '@';
}

/** Tells `org.example.Type` from a chain of fields that a foreign supertype declares. */
export function startsPackage(tokens: readonly string[], start: number): boolean {
  let at = start;
  while (tokens[at + 1] === '.' && isName(tokens[at + 2]) && !isCapitalised(tokens[at]!)) at += 2;
  return at > start && /^[A-Z].*[a-z]|^[A-Z]{1,4}$/.test(tokens[at]!) && (at > start + 2 || tokens[at + 1] !== ';');
}

const CONTEXTUAL_KEYWORD = /^(assert|yield|var|when|enum|record|sealed)$/;

/** Whether a word that can be a name is a keyword here. */
export function isContextualKeyword(tokens: readonly string[], at: number): boolean {
  const [word, next] = [tokens[at]!, tokens[at + 1]];
  if (!CONTEXTUAL_KEYWORD.test(word) || next === '.' || tokens[at - 1] === '.') return false;
  return word === 'assert' || isName(next) || (word === 'yield' && next !== '=');
}

/** The last token of what qualifies the name; null if it is a simple name. */
export function qualifierWord(tokens: readonly string[], at: number): string | null {
  const dot = qualifierDot(tokens, at);
  return dot < 0 ? null : (tokens[dot - 1] ?? '');
}

/** Whether the name is a simple one, or follows a plain `this`. */
export function isOnSelf(tokens: readonly string[], at: number): boolean {
  const dot = qualifierDot(tokens, at);
  return dot < 0 || (tokens[dot - 1] === 'this' && tokens[dot - 2] !== '.');
}
