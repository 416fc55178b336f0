import { conventionOf, reads } from '../../conventions/annotations.ts';
import {
  COLLECTION,
  MESSAGE_FUNCTIONS,
  OWN_CLASS_METHODS,
  TYPE_ARGUMENT_READERS,
  treatmentBy,
} from '../../conventions/libraries.ts';
import { bind } from '../../java/binding.ts';
import type { Element } from '../../java/source-file.ts';
import type { Range } from '../../java/tokens.ts';
import { enclosing, isExpression, type Node, nodeAt, treeOf, walk } from '../../java/tree.ts';
import type { Destinations } from './destinations.ts';
import { intoVariable, madeByLibrary } from './flow.ts';
import { resultsOf } from './origins.ts';

/** Starts from each place where an element names the class, or a type variable that stands for it. May throw `Pending`, and can then be called again. */
export function followType(to: Destinations, element: Element, name: string): void {
  const { tokens, header } = element;
  for (let at = tokens.indexOf(name); at >= 0; at = tokens.indexOf(name, at + 1)) {
    const holds = (range: Range | null): boolean => range !== null && range.start <= at && at < range.end;
    asTypeArgument(to, element, at);
    const annotation = header.annotations.find(holds);
    if (annotation) {
      const convention = conventionOf(element, annotation);
      const treatment = convention.maps ? 'reads' : 'manages';
      if (tokens[at + 2] === 'class') to.library(element, `@${annotation.name}`, treatment);
    } else if (element.kind === 'class') inClassHeader(to, element, holds, at);
    else if (holds(header.type)) {
      to.member(element);
      for (const result of resultsOf(element)) madeByLibrary(to, element, result);
    } else if (at !== header.token) inMember(to, element, holds, at);
  }
}

/** A library's `TableColumn<Order, String>` is for working with orders, however they get there. */
function asTypeArgument(to: Destinations, element: Element, at: number): void {
  const { tokens } = element;
  if (element.kind === 'class' || !/^[,>]/.test(tokens[at + 1] ?? '')) return;
  let open = at - 1;
  while (/^([\w,.?]|extends$)/.test(tokens[open] ?? '')) open--;
  if (tokens[open] !== '<' || !/^[A-Z]/.test(tokens[open - 1] ?? '')) return;
  let start = open - 1;
  while (tokens[start - 1] === '.') start -= 2;
  const type = to.program.typeAt(element, { start, end: open });
  if (!type.element && treatmentBy(type.name) === 'reads') to.library(element, type.name, 'reads');
}

function inClassHeader(to: Destinations, user: Element, holds: (range: Range | null) => boolean, at: number): void {
  if (user.header.variables.some(({ type }) => holds(type))) to.holder(user);
  for (const parameter of user.header.typeParameters)
    if (holds(parameter) && parameter.start !== at && user.tokens[parameter.start] !== user.tokens[at])
      followTypeVariable(to, user, parameter);
  const supertype = [...user.header.extended, ...user.header.implemented].find(holds);
  if (!supertype || supertype.end === at + 1) return;
  // It is a type argument, as in `JpaRepository<Owner, Long>`.
  const { known, foreign } = to.program.hierarchyOf(to.program.typeAt(user, supertype));
  const reader = foreign.find((each) => treatmentBy(each) === 'reads' || (reads(user, 'bean') && isFunction(each)));
  if (reader) to.library(user, reader, 'reads');
  if (known.some(({ file }) => TYPE_ARGUMENT_READERS.some((word) => file.source.includes(word))))
    to.library(user, '', 'reads');
  if (foreign.some((each) => COLLECTION.test(each))) to.holder(user);
  for (const each of known) for (const parameter of each.header.typeParameters) followTypeVariable(to, each, parameter);
}

function followTypeVariable(to: Destinations, { tokens, members }: Element, { start }: Range): void {
  for (const member of members) if (member.kind !== 'class') followType(to, member, tokens[start]!);
}

function isFunction(type: string): boolean {
  return MESSAGE_FUNCTIONS.has(type.replace('java.util.function.', ''));
}

function inMember(to: Destinations, element: Element, holds: (range: Range | null) => boolean, at: number): void {
  const node = nodeAt(element, at);
  if (node.kind === 'unparsed') to.library(element, '', 'reads');
  else if (node.kind === 'cast' || node.kind === 'classLiteral' || node.kind === 'newArray') {
    to.expression(element, node);
    if (node.kind === 'cast') madeByLibrary(to, element, node.operand);
  } else if (node.kind === 'new' && holds(node.type)) {
    to.expression(element, node);
    // `new TypeReference<List<Owner>>() {}` tells a library which class to make.
    if (node.token !== at) madeByLibrary(to, element, node);
  } else if (node.parent?.kind === 'methodReference' && node.parent.name === 'new') to.expression(element, node.parent);
  else if (node.kind === 'name' && node.parent && givesInstance(to, element, node.parent))
    to.expression(element, node.parent);
  else {
    // A variable's node starts at its name, so its type lies in the node around it.
    for (const variable of node.children) {
      if (variable.kind !== 'variable' || !holds(variable.type)) continue;
      intoVariable(to, element, variable);
      if (variable.initialiser) madeByLibrary(to, element, variable.initialiser);
      const giver = [node, node.parent].find((each) => each?.kind === 'instanceof' || each?.kind === 'forEach');
      const given = !variable.initialiser && giver?.children.find(isExpression);
      if (given) madeByLibrary(to, element, given);
      if (!node.parent && variable.local) to.parameter(element, node.children.indexOf(variable));
    }
  }
}

/** An enum's constant, or a generated factory such as `valueOf` or `builder`, has no declared type to start from. */
function givesInstance({ program }: Destinations, element: Element, use: Node): boolean {
  if (use.kind !== 'access' && use.kind !== 'call') return false;
  const binding = bind(program, element, use.token);
  return binding.kind === 'members' ? binding.members[0]?.header.form === 'constant' : binding.kind === 'generated';
}

/** Starts from `this` and `getClass()` in a member of the class or of a superclass. */
export function followSelf(to: Destinations, member: Element): void {
  walk(treeOf(member), (node) => {
    const isSelf = node.kind === 'this' && (node.qualifier !== null || !enclosing(node, 'class'));
    const isItsClass =
      node.kind === 'call' && OWN_CLASS_METHODS.includes(node.name) && (!node.receiver || node.name === 'lookupClass');
    if ((isSelf && node.parent?.kind !== 'access') || isItsClass) to.expression(member, node);
  });
}
