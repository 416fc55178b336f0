import { bind } from '../../../java/binding.ts';
import { declaredType, isVarargs, membersNamed, takes } from '../../../java/elements.ts';
import { typeTokens } from '../../../java/header.ts';
import { isCollection } from '../../../java/jdk.ts';
import { enclosing, type NodeOf } from '../../../java/tree.ts';
import { calleesOf } from '../bindings/overloads.ts';
import { isGenericIn } from '../evaluation/conversions.ts';
import { type Frame, isInferred, type NormalForm, type Term, walk } from '../normal-form/normal-form.ts';
import { calleeOf, isHandedOver, type Place, rewriteTerms, targetOf } from '../normal-form/places.ts';
import { textOf } from '../normal-form/terms.ts';

/** These keep the comparator of a sorted argument only if its static type says so. */
const SORTED = /Tree|Priority|SkipList|Enum/;

/**
 * Leaves out the type arguments after `new` where even the raw type means the same, and puts a mark in their place where
 * the variable or the method's result supplies the same ones.
 */
export function shortenCreations({ root }: NormalForm): void {
  for (const node of walk(root)) rewriteTerms(node, shortened);
}

function shortened(term: Term, place: Place): Term | null {
  const { frame, source } = term;
  if (
    source?.kind === 'call' &&
    term.kind === 'call' &&
    source.typeArguments.length > 0 &&
    source.arguments.length === 0
  )
    return isHandedOver(place) && !isInferred(targetOf(place)?.slot)
      ? { ...term, key: term.key.split(' <')[0]! }
      : null;
  if (source?.kind !== 'new' || term.kind !== 'new' || term.body || source.type.end === source.token + 1) return null;
  const raw = textOf(frame!, { start: source.keyword + 1, end: source.token + 1 });
  const callee = calleeOf(place);
  const callees = callee && calleesOf(callee);
  // The type of an empty object can reach no further than a call whose result is not used.
  const isLast =
    callees === 'unknown' && term.parts.length === 1 && !place.parent!.parent && place.node.kind === 'simple';
  const isPassed = isLast || (callees === 'one' && !isGenericIn(callee!));
  // What a lambda returns can decide the type of the call that takes the lambda.
  if (!isPassed && place.node.kind === 'return' && enclosing(source, 'lambda', 'class')?.kind === 'lambda') return null;
  if (!isPassed && !isHandedOver(place))
    return endsInDeclaredType(place) && hasOneConstructor(frame!, source) ? { ...term, key: raw } : null;
  if (hasOneConstructor(frame!, source)) return { ...term, key: raw };
  const written = frame!.element.tokens.slice(source.token + 1, source.type.end);
  const target = isPassed ? [] : targetType(frame!, source);
  const supplied = target.includes('<') ? target.slice(target.indexOf('<')) : [];
  const diamond = written.length === 2 && supplied.length > 0 && !supplied.includes('?');
  // Unlike a diamond, the mark does not equal one that stands where nothing supplies the arguments.
  return diamond || supplied.join() === written.join() ? { ...term, key: `${raw} < target >` } : null;
}

/** Whether the value only goes, through conditionals and the views of `Collections`, to where its type is written out. */
function endsInDeclaredType(place: Place): boolean {
  const { parent, index, node } = place;
  if (isHandedOver(place)) return !isInferred(targetOf(place)?.slot);
  if (!parent) return node.kind === 'forEach' && index === 1 && !isInferred(node.terms[0]!.slot);
  return index > 0 && (parent.term.kind === 'conditional' || isView(parent.term)) && endsInDeclaredType(parent);
}

function isView({ kind, frame, source }: Term): boolean {
  if (kind !== 'call' || source?.kind !== 'call' || source.receiver?.kind !== 'name') return false;
  if (!/^(unmodifiable|synchronized)/.test(source.name)) return false;
  const owner = bind(frame!.program, frame!.element, source.receiver.token);
  return owner.kind === 'type' && owner.type.name === 'java.util.Collections';
}

/** Whether type arguments can neither pick another constructor nor change the class of an array of varargs. */
function hasOneConstructor({ program, element }: Frame, { type, arguments: given }: NodeOf<'new'>): boolean {
  const { name, element: declaration } = program.typeAt(element, type);
  if (!declaration) return given.length === 0 || (isCollection(name) && !SORTED.test(name));
  const constructors = membersNamed(declaration, declaration.name).filter((each) => takes(each, given.length));
  return constructors.length <= 1 && !constructors.some(isVarargs);
}

/** The type of what the creation is assigned to, or returned as; empty if unknown. */
function targetType({ program, element }: Frame, { parent }: NodeOf<'new'>): string[] {
  if (parent?.kind === 'return') return enclosing(parent, 'lambda', 'class') ? [] : declaredType(element);
  if (parent?.kind === 'variable')
    return parent.local ? typeTokens(element.tokens, parent.local) : declaredType(element);
  const target = parent?.kind === 'assignment' ? parent.target : null;
  const binding = target?.kind === 'name' || target?.kind === 'access' ? bind(program, element, target.token) : null;
  if (binding?.kind === 'local') return typeTokens(element.tokens, binding.local);
  return binding?.kind === 'members' && binding.members[0] ? declaredType(binding.members[0]) : [];
}
