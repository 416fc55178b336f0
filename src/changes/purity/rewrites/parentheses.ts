import { assigns, closes, opens, PRIMITIVES, partner, words } from '../../../java/tokens.ts';
import { isCallee } from '../bindings/overloads.ts';
import { BODY, keysOf, type Node, walk } from '../normal-form/normal-form.ts';

/** Loosest first. `<` and `>` count as comparisons even in type arguments and shifts, which only keeps more brackets. */
const LEVELS = ['->', '? :', '||', '&&', '|', '^', '&', '== !=', '< > <= >= instanceof', '<<', '+ -', '* / %'];
const PRECEDENCE = new Map(LEVELS.flatMap((level, i) => level.split(' ').map((operator) => [operator, i] as const)));
const UNARY = LEVELS.length;
const PRIMARY = UNARY + 1;
const STARTS_EXPRESSION = words('( [ { , ; return throw yield case ->');
const CLAUSES = words('if for while switch catch try synchronized');
const ENDS_EXPRESSION = words(') ] } , ;');

/** Drops brackets that group what precedence groups anyway. */
export function dropParentheses(root: Node): void {
  for (const node of walk(root)) {
    let keys: string[] | undefined;
    for (let at = node.terms.length - 2; at >= 0; at--) {
      if (node.terms[at]!.key !== '(' || !mayPrecedeGroup(node.terms[at - 1]?.key ?? ';')) continue;
      keys ??= keysOf(node.terms);
      const close = partner(keys, at);
      if (!isRedundant(keys, at, close)) continue;
      for (const list of [node.terms, keys]) {
        list.splice(close, 1);
        list.splice(at, 1);
      }
    }
  }
}

/** False before the brackets of a call, or of a statement such as `if`. */
function mayPrecedeGroup(key: string): boolean {
  return STARTS_EXPRESSION.has(key) || !(CLAUSES.has(key) || isCallee(key));
}

function isRedundant(keys: readonly string[], open: number, close: number): boolean {
  const [before, after] = [keys[open - 1] ?? ';', keys[close + 1] ?? ';'];
  if (close === open + 1 || close >= keys.length || (PRIMITIVES.has(keys[open + 1]!) && close === open + 2))
    return false;
  const inner = loosest(keys, open + 1, close);
  const starts = STARTS_EXPRESSION.has(before) || (assigns(keys, open - 1) && before !== '++' && before !== '--');
  const prefixed =
    before === '!' || before === '~' || before === ')' || (isSign(before) && !endsOperand(keys[open - 2]));
  const left = starts ? -2 : prefixed ? UNARY : PRECEDENCE.get(before);
  const postfixed = after === '.' || after === '[' || after === '::';
  const right = ENDS_EXPRESSION.has(after) ? -2 : postfixed ? PRIMARY : PRECEDENCE.get(after);
  if (left === undefined || right === undefined || after === '->') return false;
  // The second `>` of a shift binds tighter than it looks.
  const shift = (after === '>' && keys[close + 2] === '>') || (before === '>' && keys[open - 2] === '>');
  if (shift || (after === '[' && keys[open + 1] === 'new')) return inner === PRIMARY && after !== '[';
  // Operators group from the left, but for `?:`.
  return inner > left && (inner > right || (inner === right && inner !== PRECEDENCE.get('?')));
}

function loosest(keys: readonly string[], start: number, end: number): number {
  let level = PRIMARY;
  for (let at = start; at < end; at++) {
    const key = keys[at]!;
    if (key === '(' && at === start && !ENDS_EXPRESSION.has(keys[partner(keys, at) + 1]!)) level = UNARY;
    if (opens(key) && key !== '{') at = partner(keys, at);
    else if (key === '!' || key === '~' || key === '++' || key === '--' || key === 'switch')
      level = Math.min(level, UNARY);
    else if (assigns(keys, at) || key === ',' || key === '{' || key === BODY || key === '::') return -1;
    else if (isSign(key) && (at === start || !endsOperand(keys[at - 1]))) level = Math.min(level, UNARY);
    else level = Math.min(level, PRECEDENCE.get(key) ?? PRIMARY);
  }
  return level;
}

function isSign(key: string): boolean {
  return key === '+' || key === '-';
}

function endsOperand(key: string | undefined): boolean {
  if (key === undefined || STARTS_EXPRESSION.has(key)) return false;
  // No sign can follow a prefix `++`, so before a sign it is a postfix one.
  return closes(key) || key === '' || key === '++' || key === '--' || /^[\w$"'.\x80-\xff]/.test(key);
}
