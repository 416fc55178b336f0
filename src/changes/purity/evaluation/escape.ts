import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { hasBody, is, isVarargs, membersNamed, takes, visibilityOf } from '../../../java/elements.ts';
import { OBJECT_METHODS } from '../../../java/jdk.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { words } from '../../../java/tokens.ts';
import { callTaking, type Node, type NodeOf, nodeAt, withParentheses } from '../../../java/tree.ts';
import { withSubclasses } from '../../../references/hierarchy.ts';
import { ONE_FUNCTION } from '../bindings/overloads.ts';
import { usesOfMember } from '../bindings/uses.ts';
import { parameterLocals } from '../context.ts';

/** Beside those that take one kind of function: the library methods and constructors that only call what they get. */
const ONLY_CALL = words(`submit schedule scheduleAtFixedRate scheduleWithFixedDelay invokeAndWait doPrivileged listFiles
  list min max binarySearch thenComparing addActionListener post postDelayed runOnUiThread runLater newFixedThreadPool
  newCachedThreadPool newSingleThreadExecutor newScheduledThreadPool newSingleThreadScheduledExecutor TreeMap TreeSet
  PriorityQueue FutureTask`);

/** A value that is passed on more often than this counts as escaped. */
const MOST_STEPS = 200;

/**
 * Whether nothing is done with a function but to call it, wherever it is stored or passed. Other code could see its
 * class, its generic supertype or its identity, in which a lambda differs from an anonymous class.
 */
export function isOnlyCalled(program: Program, element: Element, value: Node): boolean {
  const holders = new Set<unknown>();

  function follows(holder: unknown, user: Element, places: readonly number[]): boolean {
    if (holders.has(holder)) return true;
    holders.add(holder);
    const isCalledOnly = (node: Node): boolean => node.kind === 'call' || stays(user, node);
    return holders.size < MOST_STEPS && places.every((at) => isCalledOnly(nodeAt(user, at)));
  }

  function stays(user: Element, written: Node): boolean {
    const node = withParentheses(written);
    const { parent } = node;
    if (!parent) return false;
    if ('receiver' in parent && parent.receiver === node) return !OBJECT_METHODS.has(parent.name);
    if (parent.kind === 'binary') return /^[=!]=$/.test(parent.operator) && parent.children.some(isNull);
    if (parent.kind === 'variable') return staysInVariable(user, parent.token);
    if (parent.kind === 'assignment') {
      const { target, parent: around } = parent;
      if (around?.kind !== 'expressionStatement' || parent.operator !== '=') return false;
      return (
        target === node || ((target.kind === 'name' || target.kind === 'access') && staysInVariable(user, target.token))
      );
    }
    const call = callTaking(node);
    return (call?.kind === 'call' || call?.kind === 'new') && staysInCall(user, call, node);
  }

  function staysInVariable(user: Element, name: number): boolean {
    const local = bodyOf(user).localAt[name];
    if (local) return local.role !== 'field' && follows(local, user, local.uses);
    const binding = user.variable?.token === name ? null : bind(program, user, name);
    const field = binding ? binding.kind === 'members' && binding.members[0] : user;
    const users = field && field.header.annotations.length === 0 && usesOfMember(program, field);
    return (
      !!users && users.every(({ element, places }) => follows(element.tokens.join() + field.name, element, places))
    );
  }

  function staysInCall(
    user: Element,
    { name, token, arguments: given }: NodeOf<'call' | 'new'>,
    argument: Node,
  ): boolean {
    const binding = bind(program, user, token);
    const created = binding.kind === 'type' ? binding.type.element : null;
    const members = created ? membersNamed(created, created.name) : binding.kind === 'members' ? binding.members : [];
    const methods = members.filter((each) => takes(each, given.length));
    if (methods.length === 0) return !created && (ONE_FUNCTION.has(name) || ONLY_CALL.has(name));
    return methods.every((method) => {
      const parameter = parameterLocals(method)[(given as Node[]).indexOf(argument)];
      const known = hasBody(method) && !isVarargs(method) && !mayBeOverridden(program, method);
      return known && !!parameter && follows(parameter, method, parameter.uses);
    });
  }

  return stays(element, value);
}

function isNull(node: Node): boolean {
  return node.kind === 'literal' && node.text === 'null';
}

function mayBeOverridden(program: Program, method: Element): boolean {
  const { header, owner, name } = method;
  if (!owner || header.form !== 'method' || is(method, 'static') || visibilityOf(method) === 'private') return false;
  return withSubclasses(program, owner)?.some((heir) => heir !== owner && membersNamed(heir, name).length > 0) ?? true;
}
