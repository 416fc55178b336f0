import {
  ANY_TYPE,
  DRAINING_METHODS,
  LOCATING_METHODS,
  MAPPING_METHODS,
  NAMING_METHODS,
  PLAIN_RESULTS,
  REFLECTING_METHOD,
  STORING_METHOD,
} from '../../conventions/libraries.ts';
import { type Binding, bind } from '../../java/binding.ts';
import { declaredType, membersNamed } from '../../java/elements.ts';
import { typeTokens } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Expression, enclosing, type Node, type NodeOf, treeOf } from '../../java/tree.ts';
import { calleeOf, type Invocation } from './callees.ts';
import { makersOf } from './origins.ts';

/** Told where a value goes next. A value is an object of the traced class, the class itself, or a container of either. */
export interface Destinations {
  readonly program: Program;
  /** The traced class with its relatives. */
  readonly classes: readonly Element[];
  expression(element: Element, node: Node): void;
  local(element: Element, local: Local): void;
  /** A field that holds the value, or a method that returns it. */
  member(member: Element): void;
  /** With no index, any of the parameters. */
  parameter(method: Element, index: number | null): void;
  /** The value is put into a container that the method was given, so its callers have it too. */
  filled(method: Element, index: number): void;
  holder(owner: Element): void;
  library(element: Element, library: string, treatment: 'manages' | 'reads'): void;
  /** The class's name is read. */
  named(): void;
  /** Something is looked up by the class's package. */
  located(): void;
}

/** Follows the value of an expression one step. May throw `Pending`, and can then be called again. */
export function followValue(to: Destinations, element: Element, node: Node): void {
  const { parent } = node;
  const around = parent && sameValueAround(node, parent);
  if (around) to.expression(element, around);
  switch (parent?.kind) {
    case 'variable':
      intoVariable(to, element, parent);
      break;
    case 'forEach':
      intoVariable(to, element, parent.variable);
      break;
    case 'instanceof':
      for (const variable of parent.pattern ? descendants(parent.pattern, 'variable') : [])
        intoVariable(to, element, variable);
      break;
    case 'switch':
    case 'switchExpression':
      for (const label of parent.cases.flatMap(({ labels }) => labels))
        for (const variable of descendants(label, 'variable')) intoVariable(to, element, variable);
      break;
    case 'access':
      if (givesContents(to, bind(to.program, element, parent.token))) to.expression(element, parent);
      break;
    case 'throw':
      // Any handler up the stack may write what it catches.
      to.library(element, '', 'reads');
      break;
    case 'assignment':
      if (around) into(to, element, parent.target);
      else if (node === parent.target) madeByLibrary(to, element, parent.value);
      break;
    case 'binary':
      if (
        parent.operator === '+' &&
        (node.kind === 'classLiteral' || (node.kind === 'call' && node.name === 'getClass'))
      )
        to.named();
      break;
    case 'return':
      returned(to, element, parent);
      break;
    case 'methodReference':
      calledOn(to, element, parent);
      break;
    case 'call':
    case 'new':
    case 'constructorCall':
    case 'constant': {
      const index = parent.arguments.indexOf(node as Expression);
      if (index >= 0) passed(to, element, parent, index);
      else if (parent.kind === 'call') calledOn(to, element, parent);
      break;
    }
    default:
  }
}

/** The expression that gives the node's value in its turn, or holds it. */
function sameValueAround(node: Node, parent: Node): Node | null {
  switch (parent.kind) {
    case 'parentheses':
    case 'cast':
    case 'array':
    case 'newArray':
    case 'lambda':
      return parent;
    case 'conditional':
      return node === parent.condition ? null : parent;
    case 'index':
      return node === parent.array ? parent : null;
    case 'assignment':
      return node === parent.value && parent.operator === '=' ? parent : null;
    case 'yield':
      return enclosing(parent, 'switchExpression');
    case 'expressionStatement':
      return parent.parent?.parent?.kind === 'switchExpression' ? parent.parent.parent : null;
    default:
      return null;
  }
}

export function madeByLibrary(to: Destinations, element: Element, value: Expression): void {
  for (const { library, treatment } of makersOf(to.program, element, value)) to.library(element, library, treatment);
}

export function intoVariable(to: Destinations, element: Element, { local, name }: NodeOf<'variable'>): void {
  if (local) to.local(element, local);
  else if (element.owner) for (const field of membersNamed(element.owner, name)) if (field.variable) to.member(field);
}

/** The variable at the root of an expression comes to hold the value. */
export function into(to: Destinations, element: Element, target: Expression): void {
  if (target.kind === 'index') into(to, element, target.array);
  else if (target.kind === 'parentheses') into(to, element, target.inner);
  else if (target.kind === 'name' || target.kind === 'access' || target.kind === 'call') {
    const binding = bind(to.program, element, target.token);
    if (binding.kind === 'local') intoLocal(to, element, binding.local);
    else if (binding.kind === 'generated') to.holder(binding.owner);
    else if (binding.kind === 'members') for (const member of binding.members) to.member(member);
    else if (target.kind === 'call' && target.receiver) into(to, element, target.receiver);
    else if (target.kind === 'access' && binding.kind === 'unknown') to.library(element, '', 'reads');
  }
}

function intoLocal(to: Destinations, element: Element, local: Local): void {
  to.local(element, local);
  const tree = treeOf(element);
  const index = tree.kind === 'method' ? tree.parameters.findIndex((each) => each.local === local) : -1;
  if (index >= 0) to.filled(element, index);
}

function returned(to: Destinations, element: Element, statement: Node): void {
  const around = enclosing(statement, 'lambda', 'class');
  if (!around) to.member(element);
  else if (around.kind === 'lambda') to.expression(element, around);
  // An anonymous class gives its results to whoever has it, as a lambda does.
  else if (around.parent?.kind === 'new') to.expression(element, around.parent);
  else to.library(element, '', 'reads');
}

function calledOn(to: Destinations, element: Element, call: NodeOf<'call' | 'methodReference'>): void {
  const { name } = call;
  const isAbsolute = element.tokens[call.token + 2]?.startsWith('"/');
  if (LOCATING_METHODS.has(name) && !isAbsolute) to.located();
  if (PLAIN_RESULTS.has(name)) return;
  const binding = bind(to.program, element, call.token);
  if (binding.kind === 'generated' || (binding.kind === 'members' && binding.members.length > 0)) {
    if (givesContents(to, binding)) to.expression(element, call);
    return;
  }
  if (binding.kind !== 'foreign' && isOwnMethod(to.classes, name)) return;
  if (REFLECTING_METHOD.test(name)) to.library(element, 'java.lang.Class', 'reads');
  else if (NAMING_METHODS.has(name)) {
    if (!namesLogger(to, element, call)) to.named();
  } else {
    const values = call.kind === 'call' ? call.arguments : [];
    const isTraced = values.every(({ kind }) => kind === 'lambda' || kind === 'methodReference');
    if (!MAPPING_METHODS.has(name) || !isTraced) to.expression(element, call);
    if (DRAINING_METHODS.has(name) && values[0]) into(to, element, values[0]);
    intoFunctions(to, element, values);
  }
}

/** A generic class of the repository gives back what was put into it. So do generated getters and builders. */
function givesContents({ classes }: Destinations, binding: Binding): boolean {
  if (binding.kind === 'members')
    return binding.members.some(
      (member) => !classes.includes(member.owner!) && declaredType(member).some((token) => ANY_TYPE.test(token)),
    );
  if (binding.kind !== 'generated') return false;
  const { role, owner, field, component } = binding;
  if (role !== 'getter' && role !== 'component') return true;
  const type = field ? declaredType(field) : component ? typeTokens(owner.tokens, component) : [];
  return type.some((token) => ANY_TYPE.test(token) || classes.some(({ name }) => name === token));
}

/** Declared by the class, or generated from one of its fields. */
function isOwnMethod(classes: readonly Element[], name: string): boolean {
  const field = name.replace(/^(?:get|is|set)(.)/, (_, initial: string) => initial.toLowerCase());
  return classes.some(
    (each) =>
      membersNamed(each, name).length + membersNamed(each, field).length > 0 ||
      each.header.variables.some((component) => component.name === name),
  );
}

/** A logger's name shows only where a configuration names its class or package, which is looked for apart. */
function namesLogger(to: Destinations, element: Element, name: Node): boolean {
  const call = enclosing(name, 'call');
  if (!call) return false;
  const callee = calleeOf(to.program, element, call);
  return /^getLog(ger)?$/.test(call.name) || (callee.kind === 'library' && /\blog|slf4j/i.test(callee.library));
}

/** A container hands its contents to the functions that it is given. */
function intoFunctions(to: Destinations, element: Element, values: readonly Expression[]): void {
  for (const value of values) {
    if (value.kind === 'lambda') for (const parameter of value.parameters) intoVariable(to, element, parameter);
    else if (value.kind !== 'methodReference') continue;
    else if (!isOwnMethod(to.classes, value.name) && !PLAIN_RESULTS.has(value.name)) passed(to, element, value, null);
  }
}

function passed(to: Destinations, element: Element, call: Invocation, index: number | null): void {
  if (call.name === 'equals' || /^getLog(ger)?$/.test(call.name)) return;
  if (LOCATING_METHODS.has(call.name)) to.located();
  const callee = calleeOf(to.program, element, call);
  if (callee.kind === 'members') {
    for (const member of callee.members) {
      if (member.kind === 'method') to.parameter(member, index);
      else if (member.kind === 'field') to.member(member);
      else to.holder(member);
    }
  } else if (callee.kind === 'generated') to.holder(callee.owner);
  else if (callee.treatment === 'manages' || callee.treatment === 'reads')
    to.library(element, callee.library, callee.treatment);
  else if (callee.treatment === 'blind' && !PLAIN_RESULTS.has(call.name)) {
    to.expression(element, call);
    if (call.kind === 'methodReference' && call.receiver && STORING_METHOD.test(call.name))
      into(to, element, call.receiver);
    if (call.kind !== 'call') return;
    intoFunctions(to, element, call.arguments);
    if (!STORING_METHOD.test(call.name)) return;
    if (!call.receiver || call.receiver.kind === 'this' || call.receiver.kind === 'super') intoSelf(to, element, call);
    const isStatic =
      !call.receiver || ('token' in call.receiver && bind(to.program, element, call.receiver.token).kind === 'type');
    for (const target of isStatic ? call.arguments.filter((_, at) => at !== index) : [call.receiver!])
      into(to, element, target);
  }
}

/** A subclass of a container stores the value in itself. */
function intoSelf(to: Destinations, element: Element, call: Node): void {
  const creation = enclosing(call, 'class')?.parent;
  if (creation?.kind === 'new') to.expression(element, creation);
  else if (element.owner) to.holder(element.owner);
}
