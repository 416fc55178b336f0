import { is, parametersOf, takes } from '../elements.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { enclosing, type NodeOf } from '../tree.ts';
import { functionArgument } from './functions.ts';
import { givenTo } from './inference.ts';
import { isFromJdk } from './jdk-classes.ts';
import { type Candidates, declaredIn, reachable, withoutOverridden } from './members.ts';
import { meaningOf } from './names.ts';
import { chooseOverloads } from './overloads.ts';
import { isSubtype, superclassOf } from './supertypes.ts';
import { erased, isRaw, ownType, type Type, withArguments, writtenType } from './types.ts';
import { createdType, expressionType, qualifierOf } from './values.ts';

/** Anything that passes arguments to a method or constructor. */
export type Call = NodeOf<'call' | 'new' | 'constructorCall' | 'constant'>;

/** What a call may mean before the types of its arguments are looked at; null where nothing is known. */
export function candidatesOf(program: Program, element: Element, call: Call): Candidates | null {
  if (call.kind !== 'call')
    return constructorsOf(program, element, constructed(program, element, call), call.arguments.length);
  const meaning = meaningOf(program, element, call.token);
  return meaning.kind === 'candidates' ? meaning : null;
}

export function resolveCall(program: Program, element: Element, call: Call): Candidates | null {
  return program.remember(element, `call ${call.token}`, () => {
    const found = candidatesOf(program, element, call);
    if (!found || (found.members.length < 2 && !found.open)) return found;
    const given = call.arguments.map((each) => functionArgument(each) ?? expressionType(program, element, each));
    return chooseOverloads(program, found, given);
  });
}

/** The class whose constructor is called. */
export function constructed(program: Program, element: Element, call: Exclude<Call, { kind: 'call' }>): Type | null {
  if (call.kind === 'new') return createdType(program, element, call);
  const local = enclosing(call, 'class');
  if (local) {
    const extended = call.name === 'super' && local.header?.extended[0];
    return extended ? writtenType(program, element, extended) : null;
  }
  return element.owner && (call.name === 'super' ? superclassOf(program, element.owner) : ownType(element.owner));
}

function constructorsOf(program: Program, user: Element, type: Type | null, arity: number | null): Candidates | null {
  const declaration = type?.dimensions === 0 && type.declaration;
  if (!declaration || isFromJdk(declaration)) return null;
  const members = declaredIn(declaration, declaration.name).filter(
    (each) => each.header.form === 'constructor' && !isCompact(each) && (arity === null || takes(each, arity)),
  );
  return { receiver: type, members: reachable(program, members, user), open: false };
}

/** A record's constructor without a list of parameters. The generated one stands for it. */
export function isCompact({ header, tokens }: Element): boolean {
  return header.form === 'constructor' && tokens[header.token + 1] === '{';
}

/** JLS 15.13.1: `Type::method` passes all its parameters on, or calls the method on the first. */
export function resolveReference(
  program: Program,
  element: Element,
  node: NodeOf<'methodReference'>,
): Candidates | null {
  return program.remember(element, `call ${node.token}`, () => {
    const qualifier = qualifierOf(program, element, node);
    const meaning = node.name === 'new' ? null : meaningOf(program, element, node.token);
    const found = meaning
      ? meaning.kind === 'candidates' && meaning
      : constructorsOf(program, element, qualifier, null);
    if (!found) return null;
    const all = { ...found, members: withoutOverridden(program, found.receiver, found.members) };
    const given = givenTo(program, element, node);
    if (!given) return all;
    const choose = (members: readonly Element[], taken: (Type | null)[]): Candidates =>
      chooseOverloads(program, { ...found, members: members.filter((each) => takes(each, taken.length)) }, taken);
    if (!qualifier || node.name === 'new') return choose(all.members, given);
    const first = given[0];
    const mayBeUnbound =
      given.length > 0 && (!first || isSubtype(program, first, erased(program, qualifier)) !== false);
    const statics = choose(
      all.members.filter((each) => is(each, 'static')),
      given,
    );
    const unbound = choose(mayBeUnbound ? all.members.filter((each) => !is(each, 'static')) : [], given.slice(1));
    // A raw `Map.Entry::getKey` takes its type arguments from the first parameter.
    const receiver = isRaw(qualifier) ? (first ?? withArguments(qualifier, () => [null])) : qualifier;
    const members = [...statics.members, ...unbound.members];
    const isExact = members.length === 1 && !unbound.open && parametersOf(members[0]!).length === 0;
    return {
      receiver,
      members: members.length > 0 || found.open ? members : all.members,
      open: found.open && !isExact,
    };
  });
}
