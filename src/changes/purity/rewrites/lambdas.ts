import { bind } from '../../../java/binding.ts';
import { is } from '../../../java/elements.ts';
import { lambdaEnd } from '../../../java/locals.ts';
import { argumentsAt, isName, partner, skipItem, words } from '../../../java/tokens.ts';
import { isStable } from '../effects.ts';
import { absorb, keysOf, made, type Node, type Slot, type Term, walk } from '../normal-form.ts';
import { callAround, hasOneCallee } from './conversions.ts';

/** Library methods that take one kind of function only, so that a lambda's form cannot pick another overload. */
const ONE_FUNCTION = words(`forEach forEachOrdered ifPresent peek execute assertThrows assertThrowsExactly Thread map
  flatMap filter mapToInt mapToLong mapToDouble mapToObj anyMatch allMatch noneMatch removeIf orElseGet orElseThrow
  computeIfAbsent reduce collect toMap groupingBy toCollection comparing comparingInt comparingLong sorted sort
  withInitial invokeLater runAsync supplyAsync thenApply thenAccept thenRun`);

/** Writes `x -> { return f(x); }`, `(x) -> f(x)` and `this::f` alike. */
export function simplifyLambdas(root: Node): void {
  for (const node of walk(root).reverse()) {
    for (let at = node.terms.length - 1; at > 0; at--) {
      const { key } = node.terms[at]!;
      if (key === '->' && node.kind !== 'case') simplifyLambda(node, at);
      else if (key === '::' && isUnbound(node.terms, at)) node.terms[at - 1] = made('argument');
    }
  }
}

function simplifyLambda(node: Node, arrow: number): void {
  const keys = keysOf(node.terms);
  const start = keys[arrow - 1] === ')' ? partner(keys, arrow - 1) : arrow - 1;
  const body = node.terms[arrow + 1]?.body;
  const end = body
    ? arrow + 2
    : Math.min(
        skipItem(
          keys.map((key) => (key === '{' ? 'body' : key)),
          arrow + 1,
        ),
        lambdaEnd(keys, arrow),
      );
  const call = callAround(keys, start, end);
  const callee = node.terms[call - 1];
  const assigned = keys[start - 1] === '=' || keys[start - 1] === 'return';
  const certain =
    assigned ||
    (call >= 0 &&
      (ONE_FUNCTION.has(callee!.frame?.element.tokens[callee!.token] ?? '') || hasOneCallee(node.terms, call)));
  let value = node.terms.slice(arrow + 1, end);
  const only = body?.children.length === 1 ? body.children[0]! : null;
  if (
    only?.kind === 'simple' &&
    (only.terms[0]!.key === 'return' ? only.terms.length > 2 : certain && only.terms[0]!.key !== 'throw')
  ) {
    value = only.terms.slice(Number(only.terms[0]!.key === 'return'), -1);
    absorb(node, [...body!.sites, ...only.sites]);
  }
  let parameters = node.terms.slice(start, arrow);
  if (parameters.length === 3 && parameters[1]!.slot) parameters = [parameters[1]!];
  const untyped = parameters.every(({ key }) => key === '' || '(,)'.includes(key));
  const slots = parameters.flatMap(({ slot }) => slot ?? []);
  const reference = certain && untyped ? asReference(slots, value) : null;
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
    return [made('argument'), made('::'), name];
  if (!passes(slots)) return null;
  if (open === 2 && keys[0] === 'new') return [name, made('::'), made('new')];
  if (open === 1) return [made('this'), made('::'), name];
  // A reference evaluates its receiver at once and a lambda each time, so it must be a class or `System.out`.
  const receiver = value.slice(0, open - 2);
  const fixed = receiver.every((term, i) => (i % 2 ? term.key === '.' : isName(term.key) && isStatic(term)));
  return fixed && keys[open - 2] === '.' ? [...receiver, made('::'), name] : null;
}

function isStatic(term: Term): boolean {
  return isStable(term) && bind(term.frame!.program, term.frame!.element, term.token).kind !== 'members';
}

/** Whether `Type::method` calls the method on its first argument. The JDK's utility classes have only static ones. */
function isUnbound(terms: readonly Term[], at: number): boolean {
  const [type, name] = [terms[at - 1]!, terms[at + 1]];
  if (!type.frame || !name?.frame || !isName(type.key) || !isName(name.key) || terms[at - 2]?.key === '.') return false;
  const { program, element } = type.frame;
  const owner = bind(program, element, type.token);
  if (owner.kind !== 'type') return false;
  const method = bind(program, element, name.token);
  if (method.kind === 'members') return !method.members.some((member) => is(member, 'static'));
  const spelled = element.tokens[name.token]!;
  return (
    /^java\.(?!.*(s|Math|System)$)/.test(owner.type.name) &&
    !/^(valueOf|of\w*|parse\w*|from\w*|is[A-Z]\w*Digit|compare|sum|min|max|to\w+String)$/.test(spelled) &&
    !/^java\.lang\.(Character|Integer|Long|Double)$/.test(owner.type.name)
  );
}
