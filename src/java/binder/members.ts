import { is, membersNamed, parametersOf, takes, visibilityOf } from '../elements.ts';
import { mayDeclare, OBJECT } from '../jdk.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { generatedMembers } from './generated.ts';
import { isFromJdk, listsMembers } from './jdk-classes.ts';
import { parameterNamesOf } from './overriding.ts';
import { ancestryOf, argumentsOf, asSuper, classesOf, isInterface, isSubtype } from './supertypes.ts';
import { boundsOf, erased, isRaw, parameterType, rawType, sameType, substitute, type Type } from './types.ts';

/** A name as it is used: a field, a call with so many arguments, or a method reference. */
export interface Use {
  name: string;
  kind: 'field' | 'method';
  arity: number | null;
}

/** The members that a name may mean, those of the JDK and generated ones included. Overridden ones come later. */
export interface Candidates {
  /** What they were looked up in; null for static imports. */
  receiver: Type | null;
  members: readonly Element[];
  /** Something unknown may add others. */
  open: boolean;
  /** Something unknown may hide them all, whatever the arguments. */
  guessed?: boolean;
}

/** Null where the type is not known to have a member of that name, whatever its arity. */
export function lookUp(program: Program, receiver: Type, use: Use, user: Element): Candidates | null {
  let found: Candidates | null = null;
  let open = false;
  for (const { declaration } of classesOf(program, receiver)) {
    const own = declaration && membersOf(program, declaration, use);
    open ||= !own || own.open;
    if (!own?.named) continue;
    const members: readonly Element[] = found ? [...found.members, ...own.members] : own.members;
    found = { receiver, members, open };
  }
  return found && { receiver, members: reachable(program, found.members, user), open: open && use.kind === 'method' };
}

/** An overload that the caller cannot reach is no candidate. */
export function reachable(program: Program, members: readonly Element[], user: Element): readonly Element[] {
  const within = members.length < 2 ? members : members.filter((member) => reaches(program, user, member));
  return within.length > 0 ? within : members;
}

function reaches(program: Program, user: Element, member: Element): boolean {
  const visibility = visibilityOf(member);
  if (visibility === 'public' || member.file === user.file) return true;
  if (visibility === 'private') return false;
  if (member.file.packageName === user.file.packageName) return true;
  if (visibility === 'package') return isFromJdk(member);
  const declaring = rawType(member.owner!);
  for (let around = user.owner; around; around = around.owner) {
    if (isSubtype(program, rawType(around), declaring) !== false) return true;
  }
  // An anonymous or local class may extend it.
  return user.tokens.some((token, at) => (token === 'new' || token === 'extends') && user.tokens.indexOf('{', at) > 0);
}

/** Indexed by name and arity, since a visitor has hundreds of overloads. */
function membersOf(
  program: Program,
  declaration: Element,
  use: Use,
): { members: Element[]; named: boolean; open: boolean } {
  const { name, kind, arity } = use;
  return program.remember(declaration, `${kind} ${name} ${arity}`, () => {
    const members: Element[] = [];
    let open = false;
    for (const { declaration: owner, name: type } of ancestryOf(program, declaration).types.values()) {
      if (!owner || (isFromJdk(owner) && !listsMembers(type))) open ||= mayDeclare(type, name);
      for (const member of owner ? declaredIn(owner, name) : []) {
        if (member.kind !== kind || member.header.form === 'constructor') continue;
        if (owner === declaration || isInherited(member, declaration)) members.push(member);
      }
      if (kind === 'field' && members.length > 0) break;
    }
    const named = members.length > 0;
    return { members: arity === null ? members : members.filter((each) => takes(each, arity)), named, open };
  });
}

export function declaredIn(owner: Element, name: string): readonly Element[] {
  const written = membersNamed(owner, name);
  const generated = isFromJdk(owner) ? [] : generatedMembers(owner);
  return generated.length === 0 ? written : [...written, ...generated.filter((each) => each.name === name)];
}

export function isInherited(member: Element, heir: Element): boolean {
  if (member.kind === 'method' && isInterface(member.owner!) && is(member, 'static')) return false;
  const visibility = visibilityOf(member);
  if (visibility !== 'package') return visibility !== 'private';
  return isFromJdk(member) || member.file.packageName === heir.file.packageName;
}

/** Above this many, the answer is uncertain anyway, and comparing qualified names would read a file for each. */
const MOST_COMPARED = 16;

/** Drops each method that one before it overrides or hides. */
export function withoutOverridden(
  program: Program,
  receiver: Type | null,
  methods: readonly Element[],
): readonly Element[] {
  if (methods.length < 2 || methods.every(({ owner }) => owner === methods[0]!.owner)) return methods;
  if (methods.length > MOST_COMPARED) {
    const first = new Map(methods.toReversed().map((method) => [parameterNamesOf(method).text, method.owner]));
    return methods.filter((method) => first.get(parameterNamesOf(method).text) === method.owner);
  }
  return methods.filter(
    (method, index) =>
      !methods
        .slice(0, index)
        .some((nearer) => nearer.owner !== method.owner && replaces(program, receiver, nearer, method)),
  );
}

function replaces(program: Program, receiver: Type | null, nearer: Element, method: Element): boolean {
  if (!receiver || parametersOf(nearer).length !== parametersOf(method).length) return false;
  // Seen from the class that declares the nearer one, since the receiver may be raw.
  const views = [receiver, ancestryOf(program, nearer.owner!).types.values().next().value ?? receiver];
  return views.some((view) =>
    parametersOf(method).every((_, index) => {
      const [a, b] = [nearer, method].map((each) => {
        const written = parameterType(program, each, index);
        return erased(program, memberType(program, view, each, written) ?? written);
      });
      return sameType(a!, b!);
    }),
  );
}

/** A type in a member's declaration, as it is for one receiver: the `T` of a `Box<Foo>` is `Foo`. It may be a wildcard. */
export function memberType(program: Program, receiver: Type | null, member: Element, type: Type): Type | null {
  const owner = member.owner!;
  if (!receiver || owner.header.typeParameters.length === 0 || is(member, 'static')) return type;
  const view = asSuper(program, receiver, rawType(owner).name);
  if (!view) return type;
  if (isRaw(view)) return erased(program, type);
  const given = argumentsOf(view);
  return substitute(type, (variable) => {
    const value = given(variable);
    if (value?.wildcard !== 'extends') return value;
    // A wildcard also has the bound that the variable is declared with.
    const bound = boundsOf(program, { ...value, variable })[0]!;
    if (bound.name === OBJECT || isSubtype(program, value, bound)) return value;
    return isSubtype(program, bound, value)
      ? { ...erased(program, bound), arguments: () => [null], wildcard: 'extends' }
      : null;
  });
}
