import { NULL, sameType, type Type } from '../../../java/typing.ts';
import { converts } from '../evaluation/values.ts';
import {
  assigning,
  assignmentIn,
  type Node,
  type NormalForm,
  type Term,
  typeOfTerm,
  walk,
} from '../normal-form/normal-form.ts';
import { otherwise } from './flow.ts';

/** Writes `return c ? a : b` and `x = c ? a : b` with `if` and `else`, unless the operator converts a branch. */
export function expandConditionals({ root }: NormalForm): void {
  for (const node of walk(root)) node.children = node.children.map(asIf);
}

/** The value that a node returns, or assigns to a plain variable, and how to do the same with another. */
export function deliveryOf(node: Node): { value: Term; deliver: (value: Term) => Node } | null {
  const { kind, terms, sites } = node;
  if (kind === 'return' && terms[0])
    return { value: terms[0], deliver: (value) => ({ kind, terms: [value], children: [], sites }) };
  const assignment = assignmentIn(node);
  if (!assignment || assignment[0].parts.length > 0) return null;
  return { value: assignment[1], deliver: (value) => assigning(assignment[0], value, sites) };
}

function asIf(node: Node): Node {
  const delivery = deliveryOf(node);
  if (delivery?.value.kind !== 'conditional') return node;
  const [condition, yes, no] = delivery.value.parts as [Term, Term, Term];
  if (!keepsBothTypes(typeOfTerm(yes), typeOfTerm(no))) return node;
  const children = [asIf(delivery.deliver(yes)), otherwise([asIf(delivery.deliver(no))])];
  return { kind: 'if', terms: [condition], children, sites: node.sites };
}

function keepsBothTypes(yes: Type | null, no: Type | null): boolean {
  // A string or a null in either branch makes it a choice between references, whatever the other is.
  return sameType(yes, no) || [yes, no].some((type) => type && (type.name === NULL || isNeverNumber(type)));
}

function isNeverNumber(type: Type): boolean {
  return !converts(type) && !type.name.startsWith("'");
}
