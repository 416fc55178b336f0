/** Tokens from `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

export function words(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

export const PRIMITIVES = words('boolean byte char short int long float double void');

export const MODIFIERS = words(
  'public protected private static final abstract native synchronized transient volatile strictfp default',
);

/** `enum` and `assert` are missing because they are ordinary names in Java 1.4 and before. */
const KEYWORDS = new Set([
  ...PRIMITIVES,
  ...MODIFIERS,
  ...words(`break case catch class continue do else extends finally for if implements import instanceof interface
    new package return super switch this throw throws try while true false null`),
]);

export const ASSIGNMENTS = words('= += -= *= /= %= &= |= ^= <<= ++ --');

export function isName(token: string | undefined): boolean {
  if (token === undefined) return false;
  const code = token.charCodeAt(0);
  if (code >= 97) return (code <= 122 || code >= 128) && !KEYWORDS.has(token);
  return (code >= 65 && code <= 90) || code === 95 || code === 36;
}

export function isString(token: string): boolean {
  return token.charCodeAt(0) === 34;
}

/** How many lines a token runs on after its first, as only a text block does. */
export function overhang(token: string): number {
  return token.length > 5 && token.startsWith('"""') ? token.split('\n').length - 1 : 0;
}

export function isNumber(token: string): boolean {
  const code = token.charCodeAt(token.charCodeAt(0) === 46 ? 1 : 0);
  return code >= 48 && code <= 57;
}

export function isLiteral(token: string): boolean {
  return isString(token) || isNumber(token) || token[0] === "'" || token === 'true' || token === 'false';
}

export function isCapitalised(token: string): boolean {
  // Classes such as `$Proxy` are named so too.
  const code = token.charCodeAt(token.charCodeAt(0) === 36 ? 1 : 0);
  return code >= 65 && code <= 90;
}

export function opens(token: string | undefined): boolean {
  return token === '(' || token === '{' || token === '[';
}

export function closes(token: string | undefined): boolean {
  return token === ')' || token === '}' || token === ']';
}

/** Whether the token at `at` assigns. The scanner gives `>>=` as `>` and `>=`. */
export function assigns(tokens: readonly string[], at: number): boolean {
  return ASSIGNMENTS.has(tokens[at]!) || (tokens[at] === '>=' && tokens[at - 1] === '>');
}

/** The bracket that pairs with the one at `at`, in either direction; the edge of the tokens where there is none. */
export function partner(tokens: readonly string[], at: number): number {
  const step = opens(tokens[at]) ? 1 : -1;
  let depth = 0;
  for (let i = at; i >= 0 && i < tokens.length; i += step) {
    if (tokens[i]!.length > 1) continue;
    if (opens(tokens[i])) depth++;
    else if (closes(tokens[i])) depth--;
    if (depth === 0) return i;
  }
  return step > 0 ? tokens.length : 0;
}

/** The index after a dotted name. */
export function skipName(tokens: readonly string[], start: number): number {
  let at = start + 1;
  while (tokens[at] === '.' && isName(tokens[at + 1])) at += 2;
  return at;
}

/** The index after the annotation at `start`, or `start` where there is none. */
export function skipAnnotation(tokens: readonly string[], start: number): number {
  if (tokens[start] !== '@' || tokens[start + 1] === 'interface') return start;
  const end = skipName(tokens, start + 1);
  return tokens[end] === '(' ? partner(tokens, end) + 1 : end;
}

const IN_TYPE_ARGUMENTS = new Set([...PRIMITIVES, ...words('. , ? extends super & [ ]')]);
const LONGEST_TYPE_ARGUMENTS = 500;

/** The index after the type arguments or parameters at `start`, or `start` where the tokens cannot be any. */
export function skipTypeArguments(tokens: readonly string[], start: number): number {
  if (tokens[start] !== '<') return start;
  let depth = 0;
  for (let at = start; at < Math.min(tokens.length, start + LONGEST_TYPE_ARGUMENTS); at++) {
    const token = tokens[at]!;
    if (token === '<') depth++;
    else if (token === '>') depth--;
    else if (token === '@') at = Math.max(at, skipAnnotation(tokens, at) - 1);
    else if (!IN_TYPE_ARGUMENTS.has(token) && !isName(token)) break;
    if (depth === 0) return at + 1;
  }
  return start;
}

/** The index after the type at `start`, or `start` where there is none. */
export function skipType(tokens: readonly string[], start: number): number {
  if (!isName(tokens[start]) && !PRIMITIVES.has(tokens[start]!)) return start;
  let at = skipTypeArguments(tokens, start + 1);
  for (;;) {
    const next = skipAnnotation(tokens, tokens[at] === '.' ? at + 1 : at);
    if (tokens[at] === '.' && isName(tokens[next])) at = skipTypeArguments(tokens, next + 1);
    else if (tokens[next] === '[' && tokens[next + 1] === ']') at = next + 2;
    else return tokens[next] === '...' ? next + 1 : at;
  }
}

/** The index of the comma, semicolon or closing bracket that ends the expression or list item at `start`. */
export function skipItem(tokens: readonly string[], start: number, end = tokens.length): number {
  for (let at = start; at < end; at++) {
    const token = tokens[at];
    if (token === ',' || token === ';' || closes(token)) return at;
    if (opens(token)) at = partner(tokens, at);
    else if (token === '<') {
      const after = skipTypeArguments(tokens, at);
      // In `f(a < b, c > d)` the comma does separate: only a capitalised type is followed by a name.
      const compares = tokens[at - 1] !== '.' && !isCapitalised(tokens[at - 1] ?? '') && isName(tokens[after]);
      if (after > at && !compares) at = after - 1;
    }
  }
  return end;
}

/** The comma-separated items from `start` to `end`. */
export function items(tokens: readonly string[], start: number, end: number): Range[] {
  const found: Range[] = [];
  for (let at = start; at < end; at = found.at(-1)!.end + 1) found.push({ start: at, end: skipItem(tokens, at, end) });
  return found;
}

/** The arguments or parameters inside the parenthesis at `open`. */
export function argumentsAt(tokens: readonly string[], open: number): Range[] {
  return items(tokens, open + 1, partner(tokens, open));
}

/** Tokens joined without spaces, to compare types and dotted names. */
export function spell(tokens: readonly string[], range: Range | null): string {
  let text = '';
  if (range) for (let at = range.start; at < range.end; at++) text += tokens[at];
  return text;
}

export function sameTokens(a: readonly string[], b: readonly string[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** A token or key as people read it: the scanner keeps UTF-8 bytes apart. */
export function readable(text: string): string {
  return /[\x80-\xff]/.test(text) ? Buffer.from(text, 'latin1').toString() : text;
}
