import { bind } from '../../../java/binding.ts';
import { is, membersNamed, visibilityOf } from '../../../java/elements.ts';
import { lambdaEnd } from '../../../java/locals.ts';
import type { Program, TypeName } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { argumentsAt, isName, partner } from '../../../java/tokens.ts';
import { withSubclasses } from '../../../references/hierarchy.ts';
import { callAround, calleesOf, ONE_FUNCTION } from '../bindings/overloads.ts';
import { isStable } from '../evaluation/stability.ts';
import { absorb, keysOf, made, type Node, type Slot, spelling, type Term, walk } from '../normal-form/normal-form.ts';

/** Stands for the parameter in `x -> x.f()`, and for the class in `Type::f`. */
const ARGUMENT = 'argument';

/** Writes `x -> { return f(x); }`, `(x) -> f(x)` and `this::f` alike. */
export function simplifyLambdas(before: Node, after: Node): void {
  const sides = [before, after].map((root) => walk(root).reverse());
  const withArguments = new Set<string>();
  for (const node of sides.flat()) {
    // A reference can be shorter than the parameters alone, which leaves `at` past the end.
    for (let at = node.terms.length - 1; at > 0; at--)
      if (node.terms[at]?.key === '->' && node.kind !== 'case') simplifyLambda(node, at, withArguments);
  }
  // Only a lambda in the other version shows that a library's method is not a static one.
  const [old, current] = sides.map(methodsOfArguments) as [string[], string[]];
  const count = (names: string[], name: string): number => names.filter((each) => each === name).length;
  const exchanged = new Set([...old, ...current].filter((name) => count(old, name) !== count(current, name)));
  for (const { terms } of exchanged.size > 0 ? sides.flat() : []) {
    for (const [at, { key }] of terms.entries())
      if (key === '::' && exchanged.has(terms[at + 1]?.key ?? '') && isUnbound(terms, at, withArguments))
        terms[at - 1] = made(ARGUMENT);
  }
}

function methodsOfArguments(nodes: readonly Node[]): string[] {
  return nodes.flatMap(({ terms }) => terms.filter((_, at) => isArgument(terms[at - 2])).map(({ key }) => key));
}

function isArgument(term: Term | undefined): boolean {
  return term?.key === ARGUMENT && !term.frame;
}

/** Whether the function from `start` to `end` has the same type however it is written. */
function hasOneTarget(terms: readonly Term[], keys: readonly string[], start: number, end: number): boolean {
  if (keys[start - 1] === '=' || keys[start - 1] === 'return') return true;
  const callee = terms[callAround(keys, start, end)];
  const callees = callee && calleesOf(callee);
  return callees === 'one' || (callees === 'unknown' && ONE_FUNCTION.has(spelling(callee!)));
}

/** Notes in `withArguments` the methods that a lambda calls on its first parameter, passing the others. */
function simplifyLambda(node: Node, arrow: number, withArguments: Set<string>): void {
  const keys = keysOf(node.terms);
  const start = keys[arrow - 1] === ')' ? partner(keys, arrow - 1) : arrow - 1;
  const body = node.terms[arrow + 1]?.body;
  const end = body ? arrow + 2 : lambdaEnd(keys, arrow);
  const certain = hasOneTarget(node.terms, keys, start, end);
  let value = node.terms.slice(arrow + 1, end);
  const only = body?.children.length === 1 ? body.children[0]! : null;
  const returns = only?.terms[0]?.key === 'return';
  if (only?.kind === 'simple' && (returns ? only.terms.length > 2 : certain && only.terms[0]!.key !== 'throw')) {
    value = only.terms.slice(Number(returns), -1);
    absorb(node, [...body!.sites, ...only.sites]);
  }
  let parameters = node.terms.slice(start, arrow);
  if (parameters.length === 3 && parameters[1]!.slot) parameters = [parameters[1]!];
  const untyped = parameters.every(({ key }) => key === '' || '(,)'.includes(key));
  const slots = parameters.flatMap(({ slot }) => slot ?? []);
  const reference = certain && untyped ? asReference(slots, value) : null;
  if (reference && slots.length > 1 && isArgument(reference[0])) withArguments.add(reference[2]!.key);
  if (reference) for (const slot of slots) slot.frame.slots.delete(slot.local);
  node.terms.splice(start, end - start, ...(reference ?? [...parameters, node.terms[arrow]!, ...value]));
}

/** The method reference that does what `slots -> value` does, or null. */
function asReference(slots: readonly Slot[], value: readonly Term[]): Term[] | null {
  const keys = keysOf(value);
  if (keys.at(-1) !== ')') return null;
  const open = partner(keys, keys.length - 1);
  const given = argumentsAt(keys, open).map(({ start, end }) => (end - start === 1 ? value[start]!.slot : null));
  const passes = (expected: readonly Slot[]): boolean =>
    given.length === expected.length && given.every((slot, i) => slot === expected[i]);
  const name = value[open - 1];
  if (!name || !isName(name.key)) return null;
  if (open === 3 && slots[0] && value[0]!.slot === slots[0] && passes(slots.slice(1)))
    return [made(ARGUMENT), made('::'), name];
  if (!passes(slots)) return null;
  if (open === 2 && keys[0] === 'new') return [name, made('::'), made('new')];
  if (open === 1) return [made('this'), made('::'), name];
  // A reference evaluates its receiver at once and a lambda each time, so it must be a class or `System.out`.
  const receiver = value.slice(0, open - 2);
  const fixed = receiver.every((term, i) => (i % 2 ? term.key === '.' : isName(term.key) && isStatic(term)));
  return fixed && keys[open - 2] === '.' ? [...receiver, made('::'), name] : null;
}

function isStatic(term: Term): boolean {
  if (!isStable(term)) return false;
  const { program, element } = term.frame!;
  const setter = { out: 'setOut', err: 'setErr', in: 'setIn' }[spelling(term)];
  if (typeof setter === 'string' && program.sources.mentioning(setter)?.length !== 0) return false;
  return bind(program, element, term.token).kind !== 'members';
}

/** Whether `Type::method` calls the method on its first argument. The JDK's utility classes have only static ones. */
function isUnbound(terms: readonly Term[], at: number, withArguments: ReadonlySet<string>): boolean {
  const [type, name] = [terms[at - 1]!, terms[at + 1]];
  if (!type.frame || !name?.frame || !isName(type.key) || !isName(name.key) || terms[at - 2]?.key === '.') return false;
  const { program, element } = type.frame;
  const owner = bind(program, element, type.token);
  if (owner.kind !== 'type') return false;
  const method = bind(program, element, name.token);
  const spelled = element.tokens[name.token]!;
  if (withArguments.has(name.key) && mayGainOverloads(program, owner.type, spelled)) return false;
  // No subclass overrides a private method, though it may have one of that name.
  const hides = (member: Element): boolean =>
    visibilityOf(member) === 'private' && withSubclasses(program, member.owner!)?.length !== 1;
  if (method.kind === 'members') return !method.members.some((member) => is(member, 'static') || hides(member));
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
