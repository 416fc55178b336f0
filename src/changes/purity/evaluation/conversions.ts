import { findMembers } from '../../../java/binding.ts';
import { declaredType, is, isVarargs } from '../../../java/elements.ts';
import { STRING } from '../../../java/jdk.ts';
import { words } from '../../../java/tokens.ts';
import { isPrimitive, NULL, sameType, type Type } from '../../../java/typing.ts';
import { calleesOf } from '../bindings/overloads.ts';
import { typeVariables } from '../context.ts';
import {
  bodiesIn,
  isInferred,
  matches,
  type Node,
  type Slot,
  spelling,
  subterms,
  type Term,
  typeOfSlot,
  typeOfTerm,
  walk,
  walkAll,
} from '../normal-form/normal-form.ts';
import { calleeOf, isHandedOver, memberOf, type Place, targetOf, usesIn } from '../normal-form/places.ts';
import { bindingOf } from './stability.ts';
import { converts, isNamed } from './values.ts';

/**
 * Whether an expression of type `actual` means the same in the place as it did when it passed through a variable,
 * parameter or result of type `declared`. Null is an unknown type.
 */
export function fitsUnconverted(declared: Type | null, actual: Type | null, place: Place): boolean {
  if (!declared || place.parent?.term.kind === 'run') return false;
  if (!isFinalType(declared) && !isIdentical(declared, actual) && choosesOverload(place)) return false;
  const member = memberOf(place);
  if (sameType(declared, actual)) return !member || !actual!.held() || declared.held() !== null;
  const callee = calleeOf(place);
  if (isNamed(declared, 'boolean')) return isTested(place);
  if (converts(declared) || (actual && converts(actual))) return false;
  // No other class can have been assigned to a `String`. But `valueOf` would take a generic result for a `char[]`.
  if (isNamed(declared, STRING) && actual?.name !== NULL) return !callee || spelling(callee) !== 'valueOf';
  if (member) return findsSameMember(actual, member);
  return !passesTypeOn(place) && (!callee || (calleesOf(callee) === 'one' && !isGenericIn(callee)));
}

/** The type of a value that is taken out of its place. The arms of a switch are converted one by one, to what it needs. */
export function movedType(value: Term): Type | null {
  const type = typeOfTerm(value);
  return value.kind === 'switchExpression' && type && converts(type) ? null : type;
}

/** The same class with the same type arguments. */
export function isIdentical(one: Type | null, other: Type | null): boolean {
  if (!sameType(one, other) || one!.wildcard !== other!.wildcard) return false;
  const [ours, theirs] = [one!.arguments(), other!.arguments()];
  return ours.length === theirs.length && ours.every((each, i) => isIdentical(each, theirs[i]!));
}

function isFinalType(type: Type): boolean {
  return converts(type) || isNamed(type, STRING);
}

/** Whether what stands around the term takes its own type, or the kind of its operation, from the term's. */
function passesTypeOn(place: Place): boolean {
  const { parent, node } = place;
  if (!parent) return node.kind === 'yield' || (node.kind === 'forEach' && isInferred(node.terms[0]!.slot));
  const { term } = parent;
  if (term.kind === 'cast') return !!typeOfTerm(term) && isPrimitive(typeOfTerm(term)!);
  const combines = term.kind === 'conditional' || term.kind === 'lambda' || matches(term, 'binary', '+');
  return combines || isInferred(targetOf(place)?.slot);
}

/**
 * Whether the term, or a member or element of it whose type may follow its own, is given to an overloaded method. With
 * `widened`, that type may become `Object` too, which also shows in operators.
 */
export function choosesOverload(place: Place, widened = false): boolean {
  const isOverloaded = (term: Term): boolean =>
    (term.kind === 'call' || term.kind === 'new') && calleesOf(term) === 'several';
  let last = place;
  let functions = false;
  while (memberOf(last) || (last.parent?.term.kind === 'index' && last.index === 0)) {
    last = last.parent!;
    // The type also reaches the parameters of a lambda further down the chain.
    const lambdas = last.term.parts.slice(1).filter(({ kind }) => kind === 'lambda');
    const inside = subterms([...lambdas, ...walkAll(bodiesIn(lambdas)).flatMap(({ terms }) => terms)]);
    if (inside.some(isOverloaded) || (functions && isOverloaded(last.term))) return true;
    functions ||= lambdas.length > 0;
  }
  const callee = calleeOf(last);
  const overloaded = !!callee && (isOverloaded(callee) || /^(valueOf|remove|asList)$/.test(spelling(callee)));
  const around = last.parent?.term;
  const compared =
    matches(around, 'binary', '==', '!=') && !around!.parts.some((part) => matches(part, 'literal', 'null'));
  const chosen = around?.kind === 'conditional' && last.index > 0;
  const isKept = last !== place && isInferred(targetOf(last)?.slot);
  if (!overloaded && !isKept && !(widened && (compared || chosen))) return false;
  const type = last === place || widened ? null : typeOfTerm(last.term);
  return !type || !isFinalType(type);
}

/** A generic method gives its result a type that follows its arguments'. */
export function isGenericIn(call: Term): boolean {
  const binding = bindingOf(call);
  return (
    binding?.kind === 'members' &&
    binding.members.some((method) => typeVariables(method).some((name) => declaredType(method).includes(name)))
  );
}

/** `remove(int)` and `remove(Object)` are the JDK's trap; in the repository any overload, field or static method is. */
function findsSameMember(receiver: Type | null, member: Term): boolean {
  const name = spelling(member);
  if (!receiver?.element || !member.frame) return name !== 'remove';
  if (member.kind === 'access') return false;
  const hierarchy = member.frame.program.hierarchy(receiver.element);
  const found = findMembers(hierarchy, { name, kind: 'method', arity: null }, null);
  return found.kind !== 'members' || (found.members.length === 1 && !is(found.members[0]!, 'static'));
}

/** Library methods with a `char[]`, a `Throwable` or varargs among their overloads. */
const TAKES_ARRAYS = words(`valueOf asList of format formatted printf hash addAll join newArrayList newHashSet contains
  containsExactly trace debug info warn error`);

/** Getters and the like, which libraries seldom declare as `<T> T`. */
const SELDOM_GENERIC = /^(?!get(Value|Bean|Property|Attribute|Argument|Object|Data|Result|Field|As)$)(get|to)[A-Z]/;

/**
 * Whether a value's type may be inferred anew in the place. As an argument, the result of `<T> T get()` takes the type
 * of the most specific overload, or becomes the array of varargs.
 */
export function isInferredAnew(value: Term, place: Place): boolean {
  const callee = calleeOf(place);
  if (value.kind === 'new' && value.key.endsWith('< >') && value.source?.parent?.kind !== 'call')
    return !isHandedOver(place) && (!callee || value.parts.length > 1 || calleesOf(callee) === 'several');
  if (!callee || value.kind !== 'call' || calleesOf(callee) === 'one' || typeOfTerm(value)) return false;
  const binding = bindingOf(value);
  if (binding?.kind === 'members')
    return binding.members.some((method) => typeVariables(method).includes(declaredType(method).join('')));
  if (SELDOM_GENERIC.test(spelling(value))) return false;
  const ours = callee.kind === 'call' && bindingOf(callee)?.kind === 'members';
  return ours || calleesOf(callee) === 'several' || TAKES_ARRAYS.has(spelling(callee));
}

/** Whether the type that a value is assigned to may decide what it does: how arms convert, or what varargs make. */
export function mayTakeTargetType(value: Term): boolean {
  if (value.kind === 'conditional' || value.kind === 'switchExpression') return true;
  if (value.kind !== 'call') return false;
  const binding = bindingOf(value);
  if (binding?.kind === 'members') return isGenericIn(value) && binding.members.some(isVarargs);
  return /^(asList|of)$/.test(spelling(value)) && value.parts.length === 2;
}

/** Whether a boolean is unboxed where it stands. */
export function isTested({ parent, index, node }: Place): boolean {
  if (!parent)
    return node.kind === 'if' || node.kind === 'while' || node.kind === 'do' || (node.kind === 'for' && index === 1);
  const { term } = parent;
  return (
    matches(term, 'unary', '!') || matches(term, 'binary', '&&', '||') || (term.kind === 'conditional' && index === 0)
  );
}

/** Whether the code means the same if a lambda's parameter is given a narrower class than was written for it. */
export function survivesInference(slot: Slot, code: Node): boolean {
  const type = typeOfSlot(slot);
  if (type && converts(type)) return true;
  const isDeclaration = ({ parent, index }: Place): boolean =>
    parent?.term.kind === 'lambda' && index < parent.term.parts.length - 1;
  return walk(code).every((node) =>
    usesIn(node, slot).every((use) => isDeclaration(use) || fitsUnconverted(type, null, use)),
  );
}
