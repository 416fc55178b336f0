import {
  ANY_TYPE,
  CLASS_PRINTERS,
  COMPOSING_METHODS,
  DRAINING_METHODS,
  FUNCTION_TAKING_METHOD,
  LOCATING_METHODS,
  MAPPING_METHODS,
  NAMING_LIBRARY,
  NAMING_METHODS,
  PLAIN_RESULTS,
  REFLECTING_METHOD,
} from '../../conventions/libraries.ts';
import { type Binding, bind } from '../../java/binding.ts';
import { declaredType, membersNamed } from '../../java/elements.ts';
import { typeTokens } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Expression, enclosing, type Node, type NodeOf } from '../../java/tree.ts';
import { calleeOf, type Invocation } from './callees.ts';
import type { Destinations } from './destinations.ts';
import { makersOf } from './origins.ts';
import { assignTo, intoSelf, stored } from './stores.ts';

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
      if (around) assignTo(to, element, parent.target);
      else if (node === parent.target) madeByLibrary(to, element, parent.value);
      else if (isClassObject(node)) to.named();
      break;
    case 'binary':
      if (parent.operator === '+' && isClassObject(node)) to.named();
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

function isClassObject(node: Node | null | undefined): boolean {
  return node?.kind === 'classLiteral' || (node?.kind === 'call' && node.name === 'getClass');
}

export function intoVariable(to: Destinations, element: Element, variable: NodeOf<'variable'>): void {
  const { local, name } = variable;
  if (local?.role === 'field') intoSelf(to, element, variable);
  if (local) to.local(element, local);
  else if (element.owner) for (const field of membersNamed(element.owner, name)) if (field.variable) to.member(field);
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
  if (name === 'toString' && isClassObject(call.receiver)) to.named();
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
    if (DRAINING_METHODS.has(name) && values[0]) to.container(element, values[0]);
    // `toCollection(() -> rows)` fills a container that was there before.
    for (const lambda of name === 'collect' ? values.flatMap((each) => descendants(each, 'lambda')) : [])
      if (lambda.parameters.length === 0) to.container(element, lambda.children.at(-1)!);
    // A function that is written elsewhere may do anything.
    if (!isTraced && FUNCTION_TAKING_METHOD.test(name) && !values.some(isIdentity)) to.library(element, '', 'reads');
    const parts = COMPOSING_METHODS.has(name)
      ? values.flatMap((each) => descendants(each, 'lambda', 'methodReference'))
      : [];
    intoFunctions(to, element, [...values, ...parts]);
  }
}

function isIdentity(value: Expression): boolean {
  return value.kind === 'call' && value.name === 'identity';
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
    else if (NAMING_METHODS.has(value.name) && element.tokens[value.start] === 'Class') to.named();
    else if (!isOwnMethod(to.classes, value.name) && !PLAIN_RESULTS.has(value.name)) passed(to, element, value, null);
  }
}

function passed(to: Destinations, element: Element, call: Invocation, index: number | null): void {
  if (call.name === 'equals' || /^getLog(ger)?$/.test(call.name)) return;
  if (LOCATING_METHODS.has(call.name)) to.located();
  if (CLASS_PRINTERS.has(call.name)) to.named();
  const callee = calleeOf(to.program, element, call);
  const given = index === null || call.kind === 'methodReference' ? undefined : call.arguments[index];
  if (callee.kind === 'library' && NAMING_LIBRARY.test(callee.library) && isClassObject(given)) to.named();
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
    if (call.kind === 'call') intoFunctions(to, element, call.arguments);
    if (call.kind === 'call' || call.kind === 'methodReference') stored(to, element, call, given);
  }
}
