import { bind } from '../../../java/binding.ts';
import { is } from '../../../java/elements.ts';
import { isWritten, type Local } from '../../../java/locals.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import {
  descendants,
  type Expression,
  initialiserOf,
  isAlwaysEvaluated,
  type Node,
  type NodeOf,
  nodeAt,
  receiverOf,
  treeOf,
  withoutParentheses,
} from '../../../java/tree.ts';

/** Whether a receiver cannot be null: a class, `this`, a literal, a new object, or a variable already used. */
export function isNeverNull(program: Program, element: Element, node: Node): boolean {
  if (node.kind === 'parentheses') return isNeverNull(program, element, node.inner);
  if (node.kind === 'literal') return node.text !== 'null';
  if (node.kind === 'call') return isFactory(program, element, node);
  if (node.kind !== 'name' && node.kind !== 'access') return /^(this|super|new|classLiteral)$/.test(node.kind);
  const binding = bind(program, element, node.token);
  if (binding.kind === 'local') return isSet(element, binding.local, node.token);
  if (binding.kind !== 'members') return binding.kind === 'type';
  return binding.members.every((field) => is(field, 'final') && isAlwaysSet(program, field));
}

/** The JDK's static methods that never return null. */
const FACTORY =
  /^java\.util\.(Objects\.requireNonNull|(List|Set|Map|EnumSet)\.(of|copyOf|noneOf|allOf)|Arrays\.asList|regex\.Pattern\.compile|Collections\.(empty|singleton|unmodifiable|synchronized)\w*)$/;

function isFactory(program: Program, element: Element, { receiver, name, token }: NodeOf<'call'>): boolean {
  if (receiver && receiver.kind !== 'name' && receiver.kind !== 'access') return false;
  const binding = bind(program, element, receiver?.token ?? token);
  const owner = binding.kind === 'type' ? binding.type.name : !receiver && binding.kind === 'foreign' && binding.owner;
  return FACTORY.test(`${owner}.${name}`);
}

/** Whether a final field's initialiser, or else each assignment in the constructors, gives it an object. */
function isAlwaysSet(program: Program, field: Element): boolean {
  const isObject = (user: Element, value: Expression): boolean =>
    !/^(name|access)$/.test(withoutParentheses(value).kind) && isNeverNull(program, user, value);
  const initialiser = initialiserOf(field);
  if (initialiser) return isObject(field, initialiser);
  const { header, members } = field.owner!;
  // An annotation may add a constructor.
  if (!field.variable || header.annotations.some(({ name }) => /Constructor$|^(Data|Value|\w*Builder)$/.test(name)))
    return false;
  const values = members
    .filter((each) => each.kind !== 'class' && each.header.form !== 'method' && each.tokens.includes(field.name))
    .flatMap((user) => descendants(treeOf(user), 'assignment', 'unparsed').map((node) => ({ user, node })))
    .filter(({ node }) => node.kind === 'unparsed' || ('name' in node.target && node.target.name === field.name));
  return (
    values.length > 0 && values.every(({ user, node }) => node.kind === 'assignment' && isObject(user, node.value))
  );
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
