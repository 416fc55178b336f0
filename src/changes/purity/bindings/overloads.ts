import { groupBy } from '../../../collections.ts';
import { candidatesAt } from '../../../java/binding.ts';
import { isVarargs, membersNamed, parametersOf, takes, visibilityOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { argumentsAt, closes, isName, opens, partner, words } from '../../../java/tokens.ts';
import type { Term } from '../normal-form/normal-form.ts';

/** Library methods that take one kind of function only, so that a lambda's form cannot pick another overload. */
export const ONE_FUNCTION =
  words(`forEach forEachOrdered ifPresent peek execute assertThrows assertThrowsExactly Thread map
  flatMap filter mapToInt mapToLong mapToDouble mapToObj anyMatch allMatch noneMatch removeIf orElseGet orElseThrow
  computeIfAbsent reduce collect toMap groupingBy toCollection comparing comparingInt comparingLong sorted sort
  withInitial invokeLater runAsync supplyAsync thenApply thenAccept thenRun`);

/** How many methods or constructors a call may mean, whatever its arguments' types. */
export type Callees = 'one' | 'several' | 'unknown';

/** For the call whose name is the term. */
export function calleesOf({ frame, token }: Pick<Term, 'frame' | 'token'>): Callees {
  if (!frame || !isName(frame.element.tokens[token])) return 'unknown';
  const { program, element } = frame;
  const found = candidatesAt(program, element, token);
  const first = found.kind === 'members' ? found.members[0] : undefined;
  const owner = found.kind === 'type' ? found.type.element : first?.owner;
  if (!owner) return 'unknown';
  const arity = argumentsAt(element.tokens, token + 1).length;
  const rivals = program
    .hierarchy(owner)
    .known.flatMap((each) => membersNamed(each, element.tokens[token]!))
    .filter((each) => each.kind === 'method' && takes(each, arity));
  if (new Set(rivals.map(({ signature }) => signature)).size > 1) return 'several';
  // A library's superclass may add an overload, though hardly to a private method.
  const open = found.kind === 'members' && found.open && visibilityOf(first!) !== 'private';
  return open || rivals.length === 0 || rivals.some(isVarargs) ? 'unknown' : 'one';
}

/** The index of the name of the call that has exactly these keys as an argument, or -1. */
export function callAround(keys: readonly string[], start: number, end: number): number {
  if (!['(', ','].includes(keys[start - 1]!) || ![')', ','].includes(keys[end]!)) return -1;
  let at = start - 1;
  for (; at >= 0 && !opens(keys[at]); at--) if (closes(keys[at])) at = partner(keys, at);
  return opensCall(keys, at) ? at - 1 : -1;
}

/** Whether the key at `at` opens the arguments of a call or a creation. */
export function opensCall(keys: readonly string[], at: number): boolean {
  return keys[at] === '(' && isCallee(keys[at - 1]);
}

/** Whether a bracket after the key would open arguments. */
export function isCallee(key: string | undefined): boolean {
  return isName(key) || key === '>' || key === 'this' || key === 'super';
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
