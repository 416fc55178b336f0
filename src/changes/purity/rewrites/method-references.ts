import { is, membersNamed, visibilityOf } from '../../../java/elements.ts';
import { hasArguments } from '../../../java/invocations.ts';
import { isOnSelf, qualifierDot } from '../../../java/names.ts';
import type { Program, TypeName } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { PRIMITIVES } from '../../../java/tokens.ts';
import { withSubclasses } from '../../../references/hierarchy.ts';
import { isNeverNull } from '../evaluation/nullness.ts';
import { bindingOf, fieldOf, isReassigned, isStable } from '../evaluation/stability.ts';
import {
  made,
  matches,
  NONE,
  type NormalForm,
  type Slot,
  spelling,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import { rewriteTerms } from '../normal-form/places.ts';
import { textOf } from '../normal-form/terms.ts';
import { nullTest } from './idioms/static-calls.ts';

/** Stands for the parameter in `x -> x.f()`, and for the class in `Type::f`. */
const ARGUMENT = made('token', 'argument');

/** The method reference that does what `slots -> value` does, or null. */
export function asReference(slots: readonly Slot[], value: Term): Term | null {
  const { kind, parts, source, frame } = value;
  if (kind !== 'call' && kind !== 'new')
    return slots.length === 1 && parts[0]?.slot === slots[0] ? asOperator(value) : null;
  if (value.body) return null;
  const [receiver, ...given] = parts as [Term, ...Term[]];
  const passes = (expected: readonly Slot[]): boolean =>
    given.length === expected.length && given.every(({ slot }, i) => slot === expected[i]);
  const on = (object: Term): Term => ({ ...value, kind: 'methodReference', parts: [object] });
  if (source?.kind === 'new') {
    const isInferred = source.type.end - source.token <= 3;
    const type = made('name', textOf(frame!, { start: source.keyword + 1, end: source.token + 1 }));
    return receiver === NONE && isInferred && passes(slots) ? made('methodReference', 'new', type) : null;
  }
  if (slots[0] && receiver.slot === slots[0] && passes(slots.slice(1))) return on(ARGUMENT);
  if (!passes(slots) || slots.includes(receiver.slot!)) return null;
  return receiver === NONE ? on(made('this', 'this')) : isFixed(receiver) ? on(receiver) : null;
}

/** The JDK's function that applies an operator to its argument. */
function asOperator(value: Term): Term | null {
  const { kind, key, parts, source, frame } = value;
  if (matches(value, 'binary', '==', '!=')) return matches(parts[1], 'literal', 'null') ? nullTest(key) : null;
  if (parts.length > 1 || (source?.kind !== 'instanceof' && source?.kind !== 'cast')) return null;
  const type = textOf(frame!, source.type);
  if (PRIMITIVES.has(type) || kind !== source.kind) return null;
  return made('methodReference', kind === 'cast' ? 'cast' : 'isInstance', made('classLiteral', `${type} . class`));
}

/** A reference evaluates its receiver at once, and fails if it is null. A lambda does both each time that it is called. */
function isFixed(receiver: Term): boolean {
  const { kind, slot, frame, source, parts } = receiver;
  if (!frame || !source) return false;
  const { program, element } = frame;
  const field = fieldOf(receiver);
  if (kind !== 'name' && kind !== 'access')
    return (
      /^(local|literal|this|super|classLiteral)$/.test(kind) &&
      !(slot && isReassigned(slot)) &&
      isNeverNull(program, element, source)
    );
  if (!isStable(receiver) || !parts.every(isFixed)) return false;
  if (field) return isNeverNull(program, element, source) && !mayBeUsedEarly(field, element);
  const setter = { out: 'setOut', err: 'setErr', in: 'setIn' }[spelling(receiver)];
  return typeof setter !== 'string' || program.sources.mentioning(setter)?.length === 0;
}

/** Whether the member may run before the field's initialiser has, or is the first to initialise the field's class. */
function mayBeUsedEarly(field: Element, user: Element): boolean {
  const owner = field.owner!;
  if (user.owner !== owner || user.header.form !== 'method') return true;
  const methods = new Set(owner.members.filter(({ header }) => header.form === 'method').map(({ name }) => name));
  const runsOwnCode = ({ tokens, header }: Element): boolean =>
    tokens.some((token, at) => {
      const isItself =
        token === 'this' ? qualifierDot(tokens, at + 2) !== at + 1 : token === owner.name && at !== header.token;
      return isItself || (methods.has(token) && hasArguments(tokens, at) && isOnSelf(tokens, at));
    });
  const isCalledBySuper = owner.header.extended.length > 0 && !is(field, 'static');
  const builtEarly = is(field, 'static') && (owner.header.form === 'enum' || owner.header.extended.length > 0);
  // Without an initialiser, the field is set by the constructors.
  const earlier = owner.members.filter(({ kind, header: { form }, index }) =>
    field.variable?.initialiser
      ? index <= field.index && (kind === 'field' || form === 'initialiser')
      : kind !== 'class' && form !== 'method',
  );
  const runsFirst = (each: Element): boolean =>
    is(each, 'static') === is(field, 'static') && runsOwnCode(each) && !isLogger(each);
  return isCalledBySuper || builtEarly || earlier.some(runsFirst);
}

function isLogger({ kind, tokens }: Element): boolean {
  return kind === 'field' && (tokens.includes('getLogger') || tokens.includes('getLog'));
}

/** Writes the references that one version has like those that the other's lambdas became, which are `converted`. */
export function unifyReferences(forms: readonly NormalForm[], converted: readonly Term[][]): void {
  const unbound = converted.map((terms) => terms.filter(({ parts }) => parts[0] === ARGUMENT));
  const count = (side: number, key: string): number => unbound[side]!.filter((term) => term.key === key).length;
  const names = new Set(converted.flat().map(spelling));
  const withArguments = (key: string): boolean =>
    unbound.flat().some((term) => term.key === key && term.source?.kind === 'call' && term.source.arguments.length > 0);
  for (const node of forms.flatMap(({ root }) => walk(root))) {
    rewriteTerms(node, (term) => {
      if (term.kind !== 'methodReference' || !names.has(spelling(term))) return null;
      // Only a lambda in the other version shows that a library's method is not a static one.
      const exchanged = count(0, term.key) !== count(1, term.key);
      return exchanged && isUnbound(term, withArguments(term.key)) ? { ...term, parts: [ARGUMENT] } : asStatic(term);
    });
  }
}

/** A static method is the same with any class before it, or none. */
function asStatic(reference: Term): Term | null {
  const binding = bindingOf(reference);
  const [method, another] = binding?.kind === 'members' && !binding.open ? binding.members : [];
  const receiver = reference.parts[0]!;
  const isEvaluated = receiver.frame ? bindingOf(receiver)?.kind !== 'type' : receiver.kind !== 'this';
  if (!method || another || isEvaluated || !is(method, 'static') || /[< ]/.test(reference.key)) return null;
  return { ...reference, key: `M:${reference.frame!.context.identity(method)}`, parts: [NONE] };
}

/** Whether `Type::method` calls the method on its first argument. The JDK's utility classes have only static ones. */
function isUnbound(reference: Term, withArguments: boolean): boolean {
  const owner = reference.source?.kind === 'methodReference' ? bindingOf(reference.parts[0]!) : null;
  if (owner?.kind !== 'type') return false;
  const { program } = reference.frame!;
  const method = bindingOf(reference);
  const spelled = spelling(reference);
  if (!method || (withArguments && mayGainOverloads(program, owner.type, spelled))) return false;
  // No subclass overrides a private method, though it may have one of that name.
  const hides = (member: Element): boolean =>
    visibilityOf(member) === 'private' && withSubclasses(program, member.owner!)?.length !== 1;
  if (method.kind === 'members') return !method.members.some((member) => is(member, 'static') || hides(member));
  if (method.kind === 'generated')
    return /^(getter|component)$/.test(method.role) && !(method.field && is(method.field, 'static'));
  return (
    /^java\.(?!.*(s|Math|System)$)/.test(owner.type.name) &&
    !/^(valueOf|of\w*|parse\w*|from\w*|is[A-Z]\w*Digit|compare|sum|min|max|to\w+String)$/.test(spelled) &&
    !/^java\.lang\.(Character|Integer|Long|Double)$/.test(owner.type.name)
  );
}

/** The JDK's classes without subclasses, and the methods that none of its subtypes overloads. */
const NEVER_OVERLOADED =
  /^java\.lang\.(String|StringBuilder)\.|^java\.(math|time)\.|\.(equals|contains|put|putAll|addAll)$/;

/** A lambda looks for the method in its parameter's type, which may be a subtype of the one that a reference names. */
function mayGainOverloads(program: Program, { name, element }: TypeName, method: string): boolean {
  if (!element) return !NEVER_OVERLOADED.test(`${name}.${method}`) && !(/List$|Set$/.test(name) && method === 'add');
  const own = new Set(membersNamed(element, method).map(({ signature }) => signature));
  const adds = (heir: Element): boolean => membersNamed(heir, method).some(({ signature }) => !own.has(signature));
  return withSubclasses(program, element)?.some(adds) ?? true;
}
