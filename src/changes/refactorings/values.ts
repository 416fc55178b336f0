import { bodyOf } from '../../java/body.ts';
import { isWritten, type Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { type Range, sameTokens } from '../../java/tokens.ts';
import { type Expression, isExpression, type Node, nodeAt } from '../../java/tree.ts';
import { indexesOf } from '../matching/differences.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Site } from '../matching/types.ts';

/** Only so many of a variable's uses are searched for its value. */
const MOST_USES = 20;
/** Variables inside a value are replaced by their own values this deep, and only in values up to this long. */
const DEEPEST_VALUE = 3;
const LONGEST_EXPANDED = 60;

/** The value that a plain assignment gives the variable there. */
export function assignedAt(element: Element, at: number): Expression | null {
  const write = isWritten(element.tokens, at) ? nodeAt(element, at).parent : null;
  return write?.kind === 'assignment' && write.operator === '=' && write.target.start === at ? write.value : null;
}

/** What the variable is given, in order. */
export function valuesOf(element: Element, { initialiser, uses }: Local): Range[] {
  return [initialiser, ...uses.slice(0, MOST_USES).map((at) => assignedAt(element, at))].filter((value) => !!value);
}

/**
 * A value as the other version would spell it. `names` has that version's name for each variable that it shares, and
 * any other variable gives way to its own value.
 */
export function respell(element: Element, value: Range, names: ReadonlyMap<Local, string>, depth = 0): string[] {
  const { localAt } = bodyOf(element);
  const expands = depth < DEEPEST_VALUE && value.end - value.start <= LONGEST_EXPANDED;
  return indexesOf(value).flatMap((at) => {
    const local = localAt[at];
    const name = local && names.get(local);
    if (name || !expands || !local?.initialiser || local.token >= value.start) return name ?? element.tokens[at]!;
    return respell(element, local.initialiser, names, depth + 1);
  });
}

/** The statement's expressions that are spelled like the value. */
export function occurrences(site: Site, value: readonly string[]): Node[] {
  // A statement's text ends where the body of a lambda or class in it begins.
  const head = value.includes('{') ? value.slice(0, value.indexOf('{')) : value;
  if (value.length === 0 || !site.statement.text.includes(head.join(' '))) return [];
  const { tokens } = site.element;
  return nodesIn(site).filter(
    (node) =>
      node.end - node.start === value.length &&
      isExpression(node) &&
      sameTokens(tokens.slice(node.start, node.end), value),
  );
}
