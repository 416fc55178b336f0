import { bodyOf } from '../../../java/body.ts';
import { is } from '../../../java/elements.ts';
import type { Variable } from '../../../java/header.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { closes, isName, opens, PRIMITIVES, partner, type Range, words } from '../../../java/tokens.ts';
import { typeOf } from '../../../java/typing.ts';
import { usesOfMember } from '../bindings/uses.ts';
import { startsItsClass } from './class-loading.ts';

/** Whether the compiler may fold the value: only literals, names and operators, for a primitive or a string. */
export function mayBeConstant({ tokens }: Element, { type, initialiser, dimensions }: Variable): boolean {
  if (!type || !initialiser || dimensions > 0) return false;
  const name = tokens[type.end - 1]!;
  if (!PRIMITIVES.has(name) && name !== 'String' && name !== 'var') return false;
  return mayFold(tokens.slice(initialiser.start, initialiser.end));
}

export function mayFold(value: readonly string[]): boolean {
  return value.every(
    (token, at) => token !== 'new' && token !== 'null' && token !== '[' && !(isName(token) && value[at + 1] === '('),
  );
}

/**
 * Whether it matters if the operands at these tokens are constants. It does where strings are joined and then compared
 * by identity, and where a conditional chooses between an `int` and a narrower type.
 */
export function noticesConstants(program: Program, element: Element, operands: readonly number[]): boolean {
  const { tokens } = element;
  if (!tokens.includes('?') && !tokens.includes('+') && !tokens.includes('switch')) return false;
  const { locals, statements } = bodyOf(element);
  const uses = new Set(operands);
  // What is computed from a constant may be one too.
  for (const use of uses) {
    for (const local of locals)
      if (local.initialiser && holds(local.initialiser, use) && mayBeConstant(element, local))
        for (const each of local.uses) uses.add(each);
  }
  const joined = statements.some(({ own }) => own.some((at) => uses.has(at)) && own.some((at) => tokens[at] === '+'));
  if (joined && comparesStrings(program, element)) return true;
  // The arms of a `switch` expression are narrowed as a conditional's branches are.
  const isArm = (use: number): boolean => /^(->|yield)$/.test(tokens[use - 1]!) && tokens[use + 1] === ';';
  const isInt = (use: number): boolean => typeOf(program, element, { start: use, end: use + 1 })?.name === 'int';
  if (tokens.includes('switch') && [...uses].some((use) => isArm(use) && isInt(use))) return true;
  return tokens.some((token, at) => token === '?' && mayNarrow(program, element, at, [...uses]));
}

/** Whether some code can tell that a field has become a constant, whose readers also no longer initialise its class. */
export function noticesConstantField(program: Program, field: Element): boolean {
  if (!field.variable || !mayBeConstant(field, field.variable)) return false;
  const users = usesOfMember(program, field);
  if (!users || startsItsClass(program, field)) return true;
  // An enum's constants, and the fields above this one, are made before its initialiser runs.
  const isEarlier = ({ owner, kind, index }: Element): boolean =>
    owner === field.owner && kind === 'field' && index < field.index;
  if ((field.owner?.header.form === 'enum' && is(field, 'static')) || users.some(({ element }) => isEarlier(element)))
    return true;
  return users.some(
    ({ element, places }) =>
      (element.variable && is(element, 'final') && mayBeConstant(element, element.variable)) ||
      noticesConstants(program, element, places),
  );
}

const MAY_HOLD_STRING = /^java\.lang\.(String|Object|CharSequence|Comparable)$/;

/** Whether any code in the member's file applies `==` or `!=` to what may be two strings. */
export function comparesStrings(program: Program, { file }: Element): boolean {
  return file.elements.some((each) => program.remember(each, 'compares strings', () => holdsComparison(program, each)));
}

function holdsComparison(program: Program, element: Element): boolean {
  const { tokens } = element;
  return tokens.some((token, at) => {
    if ((token !== '==' && token !== '!=') || tokens[at + 1] === 'null' || tokens[at - 1] === 'null') return false;
    const operands = [
      { start: operandEdge(tokens, at, -1) + 1, end: at },
      { start: at + 1, end: operandEdge(tokens, at, 1) },
    ];
    const known = operands.flatMap((range) => typeOf(program, element, range) ?? []);
    return known.length > 0 && known.every(({ name }) => MAY_HOLD_STRING.test(name));
  });
}

const LOOSER_THAN_EQUALITY = words('== != & ^ | && || ? : = -> , ; { } return assert yield');

function operandEdge(tokens: readonly string[], operator: number, step: 1 | -1): number {
  const [enters, leaves] = step > 0 ? [opens, closes] : [closes, opens];
  let at = operator + step;
  for (; tokens[at] && !LOOSER_THAN_EQUALITY.has(tokens[at]!) && !leaves(tokens[at]); at += step)
    if (enters(tokens[at])) at = partner(tokens, at);
  return at;
}

const NARROW = /^(char|byte|short|java\.lang\.(Character|Byte|Short))$/;

/** In `c ? 'x' : i` the result is a `char` if `i` is a constant, and an `int` otherwise. */
function mayNarrow(program: Program, element: Element, question: number, uses: readonly number[]): boolean {
  const { tokens } = element;
  const colon = branchEnd(tokens, question + 1);
  if (tokens[question - 1] === '<' || tokens[question - 1] === ',' || tokens[colon] !== ':') return false;
  const branches = [
    { start: question + 1, end: colon },
    { start: colon + 1, end: branchEnd(tokens, colon + 1) },
  ];
  const typeName = (range: Range, unknown: string): string => typeOf(program, element, range)?.name ?? unknown;
  return branches.some(
    (branch, i) =>
      uses.some((use) => holds(branch, use)) &&
      typeName(branch, 'int') === 'int' &&
      NARROW.test(typeName(branches[1 - i]!, 'char')),
  );
}

function branchEnd(tokens: readonly string[], start: number): number {
  let at = start;
  for (let nested = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (opens(token)) at = partner(tokens, at);
    else if (token === '?') nested++;
    else if (closes(token) || token === ',' || token === ';' || (token === ':' && nested-- === 0)) break;
  }
  return at;
}

function holds({ start, end }: Range, at: number): boolean {
  return start <= at && at < end;
}
