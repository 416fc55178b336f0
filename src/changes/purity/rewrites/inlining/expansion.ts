import { bodyOf, headOf } from '../../../../java/body.ts';
import { sameType, type Type, typeOf, writtenType } from '../../../../java/typing.ts';
import type { Site } from '../../../matching/types.ts';
import { converts, fitsUnconverted, isInferredAnew } from '../../evaluation/conversions.ts';
import { comesFirst, natureOf } from '../../evaluation/effects.ts';
import { comparesStrings, mayFold, noticesConstants } from '../../evaluation/folding.ts';
import {
  absorb,
  definedSlot,
  definition,
  type Frame,
  isBareReturn,
  made,
  type Node,
  parenthesised,
  type Slot,
  spelling,
  type Term,
  typeOfSlot,
  walkAll,
} from '../../normal-form/normal-form.ts';
import type { Call } from './call-sites.ts';
import { passArguments, survivesThrow, unify } from './parameters.ts';
import { readsAssigned } from './variables.ts';

/**
 * The nodes that do what `node` does, with the helper's body in the place of the call; null if there are none.
 * With `last`, the caller returns right after the node.
 */
export function expand(node: Node, call: Call, callee: Frame, body: Node[], last: boolean): Node[] | null {
  const { helper, range, values } = call;
  const shared: Site[] = [...node.sites, { element: helper, statement: headOf(helper) }];
  const returns = body.flatMap(returnsIn);
  const result = returns.length === 1 && returns[0] === body.at(-1) ? returns[0]!.terms.slice(1, -1) : null;
  const resultType = (): Type | null => helper.header.type && writtenType(callee.program, helper, helper.header.type);
  const whole = node.kind === 'simple' && range.end === node.terms.length - 1;
  const target = whole && range.start === 2 ? definedSlot(node) : null;
  const assigned = target !== null && sameType(typeOfSlot(target), resultType());
  const earlier = node.terms.slice(0, range.start);
  let nodes = body;
  let asExpression = false;
  if (whole && range.start === 0) {
    if (result) dropResult(nodes, result, resultType());
    else if (returns.length > 0 && !(last && returns.every(isBareReturn))) return null;
  } else if (whole && range.start === 1 && earlier[0]!.key === 'return' && keepsResult(call, resultType())) {
    // The helper's returns are now the caller's.
  } else if (result) {
    const actual = (): Type | null => typeOfResult(callee, returns[0]!);
    if (!assigned && !fitsUnconverted(resultType(), actual(), node.terms, range.start, range.end)) return null;
    if (foldsVisibly(call, result) || (isInferredAnew(result, node.terms, range.start, range.end) && !actual()))
      return null;
    const terms = [...earlier, ...parenthesised(result), ...node.terms.slice(range.end)];
    nodes = [...body.slice(0, -1), { ...node, terms, sites: returns[0]!.sites }];
    const first = comesFirst(node.terms, range.start, 'effect') && !readsAssigned(earlier, values.flat());
    asExpression = !(first && /^(simple|if|switch)$/.test(node.kind));
  } else {
    if (!assigned || returns.length === 0) return null;
    if ((walkAll(body).some(cleansUp) && survivesThrow(target, call)) || !assignResults(body, target)) return null;
  }
  const untouched = new Set(walkAll(node.children));
  for (const each of walkAll(nodes)) if (!untouched.has(each)) absorb(each, shared);
  const final = nodes.at(-1);
  passArguments(nodes, call, callee, shared, target, result);
  if (asExpression && (nodes.length !== 1 || nodes[0] !== final || !values.every(isTrivial))) return null;
  if (target && result?.length === 1 && result[0]!.slot?.frame === callee) unify(nodes, call, result[0]!.slot, target);
  return nodes.length > 0 ? nodes : null;
}

/** A call is never a constant, but its result may be one once it stands in the call's place. */
function foldsVisibly({ frame: { program, element }, token }: Call, result: readonly Term[]): boolean {
  if (!mayFold(result.map(spelling))) return false;
  const joins = result.some(({ key }) => key === '+');
  return noticesConstants(program, element, [token]) || (joins && comparesStrings(program, element));
}

/** Whether evaluating it can neither throw nor change anything. */
function isTrivial(value: readonly Term[]): boolean {
  const nature = natureOf(value);
  return nature === 'constant' || (nature === 'read' && value.length === 1);
}

/** Whether code runs, and can throw, between a `return` in the node and the caller getting the result. */
function cleansUp({ kind, terms }: Node): boolean {
  return kind === 'finally' || (kind === 'try' && terms.length > 1);
}

function returnsIn(node: Node): Node[] {
  return node.terms[0]?.key === 'return' ? [node] : node.children.flatMap(returnsIn);
}

function dropResult(nodes: Node[], result: Term[], type: Type | null): void {
  const last = nodes.pop()!;
  if (natureOf(result, type) !== natureOf(result) || !isTrivial(result))
    nodes.push({ ...last, terms: [...result, made(';')] });
  else if (nodes.length > 0) absorb(nodes.at(-1)!, last.sites);
}

/** Whether returning straight from the caller converts a value as passing it through the helper's result did. */
function keepsResult({ frame: { program, element }, token }: Call, resultType: Type | null): boolean {
  if (!resultType) return false;
  if (!converts(resultType)) return true;
  const nested = bodyOf(element).statements.some(
    ({ kind, start, end }) => (kind === 'lambda' || kind === 'class') && start <= token && token < end,
  );
  const { type } = element.header;
  return !nested && type !== null && sameType(writtenType(program, element, type), resultType);
}

function typeOfResult({ program, element }: Frame, node: Node): Type | null {
  const { start, end } = node.sites[0]!.statement;
  return typeOf(program, element, { start: start + 1, end: end - 1 });
}

/** Turns `return e` into `target = e`, if every return is the last thing that its path does. */
function assignResults(nodes: Node[], target: Slot): boolean {
  const last = nodes.at(-1);
  if (!last || nodes.slice(0, -1).some((node) => returnsIn(node).length > 0)) return false;
  if (last.terms[0]?.key === 'return') {
    target.reassigned = true;
    nodes[nodes.length - 1] = definition(target, last.terms.slice(1, -1), last.sites);
    return true;
  }
  if (last.kind !== 'if' && last.kind !== 'try') return last.terms[0]?.key === 'throw';
  const clauses = last.children.filter(({ kind }) => kind === 'else' || kind === 'catch' || kind === 'finally');
  const branch = last.children.slice(0, last.children.length - clauses.length);
  if (!assignResults(branch, target)) return false;
  last.children = [...branch, ...clauses];
  return clauses.every((clause) =>
    clause.kind === 'finally' ? returnsIn(clause).length === 0 : assignResults(clause.children, target),
  );
}
