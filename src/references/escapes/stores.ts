import { NON_STORING_METHOD, STORING_METHOD } from '../../conventions/libraries.ts';
import { bind } from '../../java/binding.ts';
import { withMembers } from '../../java/elements.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import {
  descendants,
  type Expression,
  enclosing,
  isExpression,
  type Node,
  type NodeOf,
  treeOf,
} from '../../java/tree.ts';
import { calleeOf } from './callees.ts';
import type { Destinations } from './destinations.ts';
import { resultsOf } from './origins.ts';

/** The variable or the array comes to hold the value. */
export function assignTo(to: Destinations, element: Element, target: Expression): void {
  if (target.kind === 'parentheses') assignTo(to, element, target.inner);
  else if (target.kind === 'name' || target.kind === 'access') {
    const binding = bind(to.program, element, target.token);
    if (binding.kind === 'local') {
      to.local(element, binding.local);
      if (binding.local.role === 'field') intoSelf(to, element, target);
    } else if (binding.kind === 'generated') to.holder(binding.owner);
    else if (binding.kind === 'members') for (const member of binding.members) to.member(member);
    else to.library(element, '', 'reads');
  } else to.container(element, target);
}

/**
 * All who share a container get what is put into it, so this goes back one step towards where the container was made.
 * One that cannot be followed counts as read. May throw `Pending`, and can then be called again.
 */
export function followContainer(to: Destinations, element: Element, node: Node): void {
  switch (node.kind) {
    case 'parentheses':
    case 'cast':
    case 'conditional':
      for (const inner of node.children.filter(isExpression).slice(node.kind === 'conditional' ? 1 : 0))
        to.container(element, inner);
      break;
    case 'index':
      to.container(element, node.array);
      break;
    case 'this':
    case 'super':
      intoSelf(to, element, node);
      break;
    case 'name':
    case 'access':
    case 'call':
      followName(to, element, node);
      break;
    case 'assignment':
    case 'switchExpression':
    case 'unparsed':
      to.library(element, '', 'reads');
      break;
    default:
  }
}

function followName(
  to: Destinations,
  element: Element,
  node: Extract<Node, { kind: 'name' | 'access' | 'call' }>,
): void {
  const binding = bind(to.program, element, node.token);
  if (binding.kind === 'local') sharedLocal(to, element, binding.local);
  else if (binding.kind === 'generated') to.holder(binding.owner);
  else if (binding.kind === 'members' && binding.members.length > 0)
    for (const member of binding.members) sharedMember(to, member);
  else if (node.kind === 'call') {
    const callee = calleeOf(to.program, element, node);
    if (callee.kind === 'library' && callee.treatment === 'reads') to.library(element, callee.library, 'reads');
    else to.container(element, node.receiver ?? node);
  } else if (binding.kind === 'unknown') to.library(element, '', 'reads');
}

function sharedLocal(to: Destinations, element: Element, local: Local): void {
  to.local(element, local);
  for (const value of assignedIn(element, local.name)) to.container(element, value);
  const variable = descendants(treeOf(element), 'variable').find((each) => each.local === local);
  const around = variable?.parent;
  if (!around) to.library(element, '', 'reads');
  else if (variable.initialiser) to.container(element, variable.initialiser);
  else if (around.kind === 'method' && !around.parent) to.filled(element, around.parameters.indexOf(variable));
  else if (around.kind === 'forEach') to.container(element, around.children.find(isExpression)!);
  else if (around.kind === 'lambda' && around.parent?.kind === 'call' && around.parent.receiver)
    to.container(element, around.parent.receiver);
  else if (local.role !== 'variable') to.library(element, '', 'reads');
}

function sharedMember(to: Destinations, member: Element): void {
  to.member(member);
  for (const result of resultsOf(member)) to.container(member, result);
  if (member.kind !== 'field' || !member.owner) return;
  for (const writer of withMembers(member.owner))
    for (const value of assignedIn(writer, member.name)) to.container(writer, value);
}

function assignedIn(element: Element, name: string): Expression[] {
  if (element.kind === 'class' || !element.tokens.includes(name)) return [];
  return descendants(treeOf(element), 'assignment').flatMap(({ target, value }) =>
    'name' in target && target.name === name ? value : [],
  );
}

/** The object whose code this is comes to hold the value. */
export function intoSelf(to: Destinations, element: Element, node: Node): void {
  const around = enclosing(node, 'class');
  if (around?.parent?.kind === 'new') to.expression(element, around.parent);
  // A local class is no element, so its objects cannot be traced.
  else if (around) to.library(element, '', 'reads');
  else if (element.owner) to.holder(element.owner);
}

/** Any method of a library's object may keep its argument, unless it is known not to. */
export function stored(
  to: Destinations,
  element: Element,
  call: NodeOf<'call' | 'methodReference'>,
  given?: Node,
): void {
  const { receiver, name } = call;
  const isStatic = !receiver || ('token' in receiver && bind(to.program, element, receiver.token).kind === 'type');
  // A cache's `get` keeps what its loader gives.
  const loads = name === 'get' && given?.kind === 'lambda';
  if (isStatic ? !STORING_METHOD.test(name) : NON_STORING_METHOD.test(name) && !loads) return;
  if (!isStatic) to.container(element, receiver);
  if (!isStatic || call.kind !== 'call') return;
  if (!receiver) intoSelf(to, element, call);
  for (const other of call.arguments) if (other !== given) to.container(element, other);
}
