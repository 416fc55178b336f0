// What happens to a value that may be null. Look-ups may throw `Pending`.
import { comparedWithNull, isDereferenced } from '../../changes/behaviour/conditions.ts';
import { bodyOf } from '../../java/body.ts';
import { hasBody, isVarargs, parametersOf } from '../../java/elements.ts';
import type { Local } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { PRIMITIVES, type Range, spell } from '../../java/tokens.ts';
import { enclosing, type Node, nodeAt } from '../../java/tree.ts';
import { type Call, type Code, calleeOf } from './code.ts';
import { guardsAt } from './guards.ts';

/** The calls that throw for a null argument, in the JDK, Guava, Commons Lang, Spring and their many imitations. */
const REJECTS_NULL = /^(requireNonNull|checkNotNull|notNull)$/;
const DEEPEST_CALL = 5;

/** The outermost expression that has the same value. */
function widened(node: Node): Node {
  return node.parent?.kind === 'parentheses' || node.parent?.kind === 'cast' ? widened(node.parent) : node;
}

/** How the code around a value fails if it is null; null where it does not. */
export function failureOf({ element, node: value }: Code): 'dereferences' | 'unboxes' | null {
  if (isDereferenced(value)) return 'dereferences';
  const node = widened(value);
  const outer = node.parent;
  const isPrimitive = (type: Range | null): boolean => PRIMITIVES.has(spell(element.tokens, type));
  switch (outer?.kind) {
    case 'if':
    case 'while':
    case 'conditional':
      return outer.condition === node ? 'unboxes' : null;
    case 'index':
    case 'unary':
      return 'unboxes';
    case 'binary':
      return ['==', '!=', '+'].includes(outer.operator) ? null : 'unboxes';
    case 'variable':
      return isPrimitive(outer.type) && !outer.local?.dimensions ? 'unboxes' : null;
    case 'return':
      return !enclosing(outer, 'lambda', 'class') && isPrimitive(element.header.type) ? 'unboxes' : null;
    default:
      return null;
  }
}

export function isTested(value: Node): boolean {
  const node = widened(value);
  const outer = node.parent;
  if (outer?.kind === 'assignment' && outer.value === node) return isTested(outer);
  if (outer?.kind === 'call' && outer.receiver !== node) return /^(ofNullable|isNull|nonNull)$/.test(outer.name);
  return !!outer && (outer.kind === 'instanceof' || comparedWithNull(outer) !== null);
}

/** The local variable that a value is stored in. */
export function localHolding({ element, node: value }: Code): Local | null {
  const node = widened(value);
  const outer = node.parent;
  if (outer?.kind === 'variable') return outer.local;
  if (outer?.kind !== 'assignment' || outer.value !== node || outer.target.kind !== 'name') return null;
  return bodyOf(element).localAt[outer.target.token] ?? null;
}

export function isAssigned(node: Node): boolean {
  return node.parent?.kind === 'assignment' && node.parent.target === node;
}

/** The uses of the variable that a value is stored in, from there on; or else the value itself. */
export function usesOfValue(value: Code): Node[] {
  const local = localHolding(value);
  if (!local) return [value.node];
  return local.uses.filter((use) => use > value.node.start).map((use) => nodeAt(value.element, use));
}

/** Where a null argument is certain to fail: the first use of its parameter, here or in a method that it is passed on to. */
export function rejectionOf(program: Program, { element, node }: Code, depth = 0): Code | null {
  const call = widened(node).parent;
  if (call?.kind !== 'call' && call?.kind !== 'new' && call?.kind !== 'constructorCall') return null;
  const position = (call.arguments as Node[]).indexOf(widened(node));
  if (position < 0 || depth > DEEPEST_CALL) return null;
  const callee = calleeOf(program, element, call);
  if (depth > 0 && position === 0 && rejects(call, callee)) return { element, node: call };
  if (!callee || !hasBody(callee) || isVarargs(callee)) return null;
  const first = bodyOf(callee).localAt[parametersOf(callee)[position]?.token ?? -1]?.uses[0];
  if (first === undefined) return null;
  const use = { element: callee, node: nodeAt(callee, first) };
  if (guardsAt(use).length > 0 || enclosing(use.node, 'lambda', 'class', 'try', 'case', 'assert')) return null;
  return failureOf(use) ? { element: callee, node: use.node.parent! } : rejectionOf(program, use, depth + 1);
}

function rejects({ name }: Call, callee: Element | null): boolean {
  return REJECTS_NULL.test(name) && (!callee || callee.tokens.includes('throw'));
}
