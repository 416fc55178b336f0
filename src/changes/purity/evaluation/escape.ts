import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { hasBody, is, isVarargs, membersNamed, takes, visibilityOf } from '../../../java/elements.ts';
import { OBJECT_METHODS } from '../../../java/jdk.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { argumentsAt, isName, type Range, words } from '../../../java/tokens.ts';
import { receiverOf } from '../../../java/typing.ts';
import { withSubclasses } from '../../../references/hierarchy.ts';
import { callAround, isCallee, ONE_FUNCTION } from '../bindings/overloads.ts';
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
export function isOnlyCalled(program: Program, element: Element, value: Range): boolean {
  const holders = new Set<unknown>();

  function follows(holder: unknown, user: Element, places: readonly number[]): boolean {
    if (holders.has(holder)) return true;
    holders.add(holder);
    const { tokens } = user;
    return (
      holders.size < MOST_STEPS &&
      places.every((at) =>
        stays(
          user,
          tokens[at - 1] === '.' ? { ...receiverOf(tokens, at - 1), end: at + 1 } : { start: at, end: at + 1 },
        ),
      )
    );
  }

  function stays(user: Element, { start, end }: Range): boolean {
    const { tokens } = user;
    const [before, after] = [tokens[start - 1], tokens[end]];
    if (after === '.' || after === '::') return !OBJECT_METHODS.has(tokens[end + 1]!);
    if (after === '=' || (/^[=!]=$/.test(after ?? '') && tokens[end + 1] === 'null')) return true;
    if (before === '=' && after === ';') return isName(tokens[start - 2]) && staysInVariable(user, start - 2);
    const callee = callAround(tokens, start, end);
    return callee >= 0 && isCallee(tokens[callee]) && staysInCall(user, callee, start);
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

  function staysInCall(user: Element, callee: number, argument: number): boolean {
    const { tokens } = user;
    const name = tokens[callee] === '>' ? tokens.lastIndexOf('new', callee) + 1 : callee;
    if (!isName(tokens[name])) return false;
    const given = argumentsAt(tokens, callee + 1);
    const binding = bind(program, user, name);
    const created = binding.kind === 'type' ? binding.type.element : null;
    const members = created ? membersNamed(created, created.name) : binding.kind === 'members' ? binding.members : [];
    const methods = members.filter((each) => takes(each, given.length));
    if (methods.length === 0) return !created && (ONE_FUNCTION.has(tokens[name]!) || ONLY_CALL.has(tokens[name]!));
    return methods.every((method) => {
      const parameter = parameterLocals(method)[given.findIndex(({ start }) => start === argument)];
      const known = hasBody(method) && !isVarargs(method) && !mayBeOverridden(program, method);
      return known && !!parameter && follows(parameter, method, parameter.uses);
    });
  }

  return stays(element, value);
}

function mayBeOverridden(program: Program, method: Element): boolean {
  const { header, owner, name } = method;
  if (!owner || header.form !== 'method' || is(method, 'static') || visibilityOf(method) === 'private') return false;
  return withSubclasses(program, owner)?.some((heir) => heir !== owner && membersNamed(heir, name).length > 0) ?? true;
}
