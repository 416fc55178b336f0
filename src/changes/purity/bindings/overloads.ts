import { groupBy } from '../../../collections.ts';
import { bindCall, candidatesAt } from '../../../java/binding.ts';
import { isVarargs, membersNamed, parametersOf, takes, visibilityOf } from '../../../java/elements.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { words } from '../../../java/tokens.ts';
import type { Node } from '../../../java/tree.ts';
import { variableType } from '../../../java/typing.ts';
import type { Term } from '../normal-form/normal-form.ts';

/** Library methods that take one kind of function only, so that a lambda's form cannot pick another overload. */
export const ONE_FUNCTION =
  words(`forEach forEachOrdered ifPresent peek execute assertThrows assertThrowsExactly Thread map
  flatMap filter mapToInt mapToLong mapToDouble mapToObj anyMatch allMatch noneMatch removeIf orElseGet orElseThrow
  computeIfAbsent reduce collect toMap groupingBy toCollection comparing comparingInt comparingLong sorted sort
  withInitial invokeLater runAsync supplyAsync thenApply thenAccept thenRun`);

/** How many methods or constructors a call may mean, whatever its arguments' types. */
export type Callees = 'one' | 'several' | 'unknown';

/** With `argument`, overloads that take the same class of the repository there count as one. */
export function calleesAt(program: Program, element: Element, call: Node, argument = -1): Callees {
  if (call.kind !== 'call' && call.kind !== 'new') return 'unknown';
  const found = candidatesAt(program, element, call.token);
  const first = found.kind === 'members' ? found.members[0] : undefined;
  const owner = found.kind === 'type' ? found.type.element : first?.owner;
  if (!owner) return 'unknown';
  const rivals = program
    .hierarchy(owner)
    .known.flatMap((each) => membersNamed(each, call.name))
    .filter((each) => each.kind === 'method' && takes(each, call.arguments.length));
  const keyOf = (rival: Element): Element | string => {
    const parameter = parametersOf(rival)[argument];
    const type = parameter && variableType(program, rival, parameter);
    return (
      (type && type.dimensions === 0 && type.element?.header.typeParameters.length === 0 && type.element) ||
      rival.signature
    );
  };
  if (new Set(rivals.map(keyOf)).size > 1) return 'several';
  // A library's superclass may add an overload, though hardly to a private method.
  const open = found.kind === 'members' && found.open && visibilityOf(first!) !== 'private';
  // The arguments of a generic class's constructor may decide its type.
  const infers = call.kind === 'new' && call.type.end > call.token + 1;
  return open || infers || rivals.length === 0 || rivals.some(isVarargs) ? 'unknown' : 'one';
}

export function calleesOf({ frame, source }: Term, argument = -1): Callees {
  return frame && source ? calleesAt(frame.program, frame.element, source, argument) : 'unknown';
}

/** The identity of the repository's method or constructor that a call was written to mean; null unless that is certain. */
export function overloadOf({ frame, source }: Term): string | null {
  if (!frame || (source?.kind !== 'call' && source?.kind !== 'new' && source?.kind !== 'constructorCall')) return null;
  const binding = bindCall(frame.program, frame.element, source);
  if (binding.kind !== 'members' || binding.open || binding.members.length !== 1) return null;
  const callee = binding.members[0]!;
  // An argument's type may decide whether it is the array of varargs, and what type arguments are inferred.
  const infers = [callee, ...(source.kind === 'new' ? [callee.owner!] : [])].some(
    ({ header }) => header.typeParameters.length > 0,
  );
  return infers || isVarargs(callee) ? null : frame.context.identity(callee);
}

/** Whether the same call can pick one overload from inside the class's package and another from outside. */
export function overloadsDependOnPackage({ members }: Element): boolean {
  const methods = members.filter((each) => each.kind === 'method' && visibilityOf(each) !== 'private');
  const isPublic = (method: Element): boolean => visibilityOf(method) === 'public';
  return [...groupBy(methods, ({ name }) => name).values()].some((overloads) =>
    overloads.some((one) => !isPublic(one) && overloads.some((other) => isPublic(other) && compete(one, other))),
  );
}

function compete(one: Element, other: Element): boolean {
  return one !== other && (takes(one, parametersOf(other).length) || takes(other, parametersOf(one).length));
}
