// The ways out of a method: what it returns and what it throws.
import { memoised } from '../../collections.ts';
import { declaredType, is } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import { descendants, enclosing, type Node, treeOf } from '../../java/tree.ts';
import { branchesAround } from './conditions.ts';
import { around, beside, type Flow, isDeferred } from './flow.ts';
import { sourceOf } from './spelling.ts';
import type { Condition, Step } from './types.ts';

export interface Exit {
  /** The `throw`, the call that checks something, or the value that is returned. */
  at: Step;
  /** Null for a result, and empty for an exception whose class is not written there. */
  exception: string | null;
  /** The innermost test that leads here. */
  when: Condition | null;
}

const NULL_POINTER = 'NullPointerException';
const ILLEGAL_ARGUMENT = 'IllegalArgumentException';
/** The JDK's, Guava's and Spring's checks. */
const CHECKS: [RegExp, string][] = [
  [/^(Objects\.|Preconditions\.)?(requireNonNull|checkNotNull)$/, NULL_POINTER],
  [/^(Preconditions\.)?checkArgument$|^Assert\.(notNull|hasText|hasLength|notEmpty|isTrue)$/, ILLEGAL_ARGUMENT],
  [/^(Preconditions\.)?checkState$|^Assert\.state$/, 'IllegalStateException'],
  [/(^|\.)((int|long|short|byte)ValueExact|toIntExact)$/, 'ArithmeticException'],
];
/** Any call that may be a check. */
export const CHECKING: RegExp =
  /^(require|check|assert|validate|verify|ensure|not[A-Z]|orElseThrow|Assert$|Validate$)|Exact$/;

export const exitsOf: (flow: Flow) => Exit[] = memoised((flow: Flow) => {
  const thrown = flow.all('throw', 'call').flatMap((at): Exit | [] => {
    const exception =
      at.node.kind === 'throw' ? classOf(beside(at, at.node.value)) : checkedBy(flow, beside(at, at.node));
    if (exception === null || isDeferred(at) || catchesAround(at).length > 0) return [];
    return { at, exception, when: at.node.kind === 'throw' ? (branchesAround(at)[0] ?? null) : null };
  });
  const results = resultsOf(flow).filter(({ node }) => !thrown.some(({ at }) => at.node === node));
  return [...thrown, ...results.map((at) => ({ at, exception: null, when: branchesAround(at)[0] ?? null }))];
});

/** The expressions whose value the method returns. */
export function resultsOf(flow: Flow): Step[] {
  const returns = flow.all('return').filter(({ node }) => !enclosing(node, 'lambda', 'class'));
  const resultsVia = (call: Node | undefined): Step[] =>
    returns.filter(({ via }) => via?.node === call).flatMap((at) => valuesOf(beside(at, at.node.value ?? at.node)));
  const seen = new Set<Node>();
  function valuesOf(at: Step): Step[] {
    const { node } = at;
    if (seen.has(node)) return [];
    seen.add(node);
    if (node.kind === 'parentheses') return valuesOf(beside(at, node.inner));
    if (node.kind === 'conditional')
      return [node.consequent, node.alternative].flatMap((each) => valuesOf(beside(at, each)));
    return flow.helperAt(node) ? resultsVia(node) : [at];
  }
  return resultsVia(undefined);
}

export function keepsResultType({ pair }: Flow): boolean {
  return declaredType(pair.before).join() === declaredType(pair.after).join();
}

function classOf(value: Step): string {
  const { node } = sourceOf(value);
  if (node.kind === 'lambda') return classOf(beside(value, node.body));
  if (node.kind === 'methodReference' && node.name === 'new' && node.receiver?.kind === 'name')
    return node.receiver.name;
  return node.kind === 'new' ? node.name : '';
}

/** What a call throws, if checking is its purpose. */
function checkedBy(flow: Flow, call: Step<'call'>): string | null {
  const { name, receiver, arguments: given } = call.node;
  if (name === 'orElseThrow') return given[0] ? classOf(beside(call, given[0])) : 'NoSuchElementException';
  const full = receiver?.kind === 'name' ? `${receiver.name}.${name}` : name;
  if (!/^Validate\.(not|no|is|matches)|^check/.test(full) && !CHECKS.some(([pattern]) => pattern.test(full)))
    return null;
  // A project's own checks throw what they like.
  const [own] = flow.callees(call);
  if (!own) return CHECKS.find(([pattern]) => pattern.test(full))?.[1] ?? null;
  const created = new Set(
    descendants(treeOf(own), 'throw').map(({ value }) => classOf({ element: own, node: value, via: null })),
  );
  return created.size === 1 && is(own, 'static') && !flow.helperAt(call.node) ? [...created][0]! : null;
}

/** The `catch` clauses that would be tried if the step threw. */
export function catchesAround(step: Step): Step<'catch'>[] {
  const found: Step<'catch'>[] = [];
  for (const { outer, inner } of around(step)) {
    const { node } = outer;
    if (node.kind === 'lambda' || node.kind === 'class') break;
    if (node.kind === 'try' && inner.kind !== 'catch' && inner !== node.finaliser)
      found.push(...node.catches.map((each) => beside(outer, each)));
  }
  return found;
}

export function caughtBy({ element, node }: Step<'catch'>): string[] {
  return node.types.map((type) => erasure(element.tokens.slice(type.start, type.end)));
}
