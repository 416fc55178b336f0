import { assigns, opens, partner, skipItem } from '../../../java/tokens.ts';
import { NULL, sameType, type Type, typeOf } from '../../../java/typing.ts';
import { converts } from '../evaluation/conversions.ts';
import { definedSlot, keysOf, made, type Node, type Term, walk } from '../normal-form/normal-form.ts';

/** Writes `return c ? a : b` and `x = c ? a : b` with `if` and `else`, unless the operator converts a branch. */
export function expandConditionals(root: Node): void {
  for (const node of walk(root)) node.children = node.children.map(asIf);
}

function asIf(node: Node): Node {
  const { terms, sites } = node;
  const keys = keysOf(terms);
  const start = keys[0] === 'return' ? 1 : node.kind === 'simple' && keys[1] === '=' ? 2 : 0;
  const parts = start > 0 ? splitConditional(keys, start) : null;
  if (!parts) return node;
  const [question, colon] = parts;
  const [yes, no] = [terms.slice(question + 1, colon), terms.slice(colon + 1, -1)];
  if (!keepsBothTypes(typeBetween(terms[question]!, terms[colon]!), typeBetween(terms[colon]!, terms.at(-1)!)))
    return node;
  const slot = definedSlot(node);
  if (slot) slot.reassigned = true;
  const branch = (value: Term[]): Node =>
    asIf({
      kind: 'simple',
      terms: [...terms.slice(0, start), ...value, terms.at(-1)!],
      children: [],
      sites: [...sites],
    });
  const otherwise: Node = { kind: 'else', terms: [made('else')], children: [branch(no)], sites: [] };
  const condition = [made('if'), made('('), ...terms.slice(start, question), made(')')];
  return { kind: 'if', terms: condition, children: [branch(yes), otherwise], sites };
}

/** The `?` and `:` of an expression that is one conditional, with no other in its first branch. */
function splitConditional(keys: readonly string[], start: number): [number, number] | null {
  let question = -1;
  for (let at = start; at < keys.length; at++) {
    const key = keys[at]!;
    if (opens(key)) at = partner(keys, at);
    else if (key === '->' || assigns(keys, at) || (key === '?' && question >= 0)) return null;
    else if (key === '?') question = at;
    else if (key === ':') return question < 0 ? null : [question, at];
  }
  return null;
}

function keepsBothTypes(yes: Type | null, no: Type | null): boolean {
  // A string or a null in either branch makes it a choice between references, whatever the other is.
  return sameType(yes, no) || [yes, no].some((type) => type && (type.name === NULL || isNeverNumber(type)));
}

function isNeverNumber(type: Type): boolean {
  return !converts(type) && !type.name.startsWith("'");
}

function typeBetween(before: Term, after: Term): Type | null {
  const { frame, token } = before;
  if (!frame) return null;
  const { program, element } = frame;
  const end = after.frame === frame && after.key === ':' ? after.token : skipItem(element.tokens, token + 1);
  return typeOf(program, element, { start: token + 1, end });
}
