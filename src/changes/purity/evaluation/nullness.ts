import { bind } from '../../../java/binding.ts';
import { is } from '../../../java/elements.ts';
import { isWritten, type Local } from '../../../java/locals.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { initialiserOf, isAlwaysEvaluated, type Node, nodeAt, receiverOf } from '../../../java/tree.ts';

/** Whether a receiver cannot be null: a class, `this`, a literal, a new object, or a variable already used. */
export function isNeverNull(program: Program, element: Element, node: Node): boolean {
  if (node.kind === 'parentheses') return isNeverNull(program, element, node.inner);
  if (node.kind === 'literal') return node.text !== 'null';
  if (node.kind !== 'name' && node.kind !== 'access')
    return node.kind === 'this' || node.kind === 'super' || node.kind === 'new' || node.kind === 'classLiteral';
  const binding = bind(program, element, node.token);
  if (binding.kind === 'local') return isSet(element, binding.local, node.token);
  if (binding.kind !== 'members') return binding.kind === 'type';
  return binding.members.every((field) => is(field, 'final') && initialiserOf(field)?.kind === 'new');
}

function isSet(element: Element, local: Local, at: number): boolean {
  if (local.uses.some((use) => isWritten(element.tokens, use))) return false;
  const variable = nodeAt(element, local.token);
  if (variable.kind === 'variable' && variable.initialiser?.kind === 'new') return true;
  return local.uses.some((use) => {
    const node = nodeAt(element, use);
    const { kind, end, parent } = node.statement;
    const precedes = kind === 'simple' && end <= at && at < parent!.end && parent!.kind !== 'do';
    return precedes && receiverOf(node.parent!) === node && isAlwaysEvaluated(node);
  });
}
