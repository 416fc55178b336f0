import { headOf } from '../../../../java/body.ts';
import { enclosing } from '../../../../java/tree.ts';
import { sameType, type Type, writtenType } from '../../../../java/typing.ts';
import { fitsUnconverted, isInferredAnew, movedType } from '../../evaluation/conversions.ts';
import { comesFirst, earlierTerms, natureOf } from '../../evaluation/effects.ts';
import { comparesStrings, noticesConstants } from '../../evaluation/folding.ts';
import { converts, joins, mayFold } from '../../evaluation/values.ts';
import {
  absorb,
  assigning,
  type Frame,
  isBareReturn,
  isInferred,
  type Node,
  type NormalForm,
  type Slot,
  slotTerm,
  type Term,
  typeOfSlot,
  walkAll,
} from '../../normal-form/normal-form.ts';
import { targetOf, termsWith } from '../../normal-form/places.ts';
import type { Call } from './call-sites.ts';
import { passArguments, survivesThrow, unify } from './parameters.ts';
import { EVALUATED_ONCE, readsAssigned } from './variables.ts';

/**
 * The nodes that do what the call's node does, with the helper's body in the place of the call; null if there are none.
 * With `last`, the caller returns right after the node.
 */
export function expand(
  { dropped, calls }: NormalForm,
  call: Call,
  callee: Frame,
  body: Node[],
  last: boolean,
): Node[] | null {
  const { helper, place, values } = call;
  const { node } = place;
  const sites = [...node.sites, { element: helper, statement: headOf(helper) }];
  const returns = body.flatMap(returnsIn);
  const result = (returns.length === 1 && returns[0] === body.at(-1) && returns[0]!.terms[0]) || null;
  const resultType = (): Type | null => helper.header.type && writtenType(callee.program, helper, helper.header.type);
  const target = (node.kind === 'simple' && !place.parent?.parent && targetOf(place)?.slot) || null;
  const assigned = target !== null && !isInferred(target) && sameType(typeOfSlot(target), resultType());
  let nodes = body;
  let asExpression = false;
  if (!place.parent && node.kind === 'simple') {
    if (result) dropResult(nodes, result, resultType());
    else if (returns.length > 0 && !(last && returns.every(isBareReturn))) return null;
  } else if (!place.parent && node.kind === 'return' && keepsResult(call, resultType())) {
    // The helper's returns are now the caller's.
  } else if (result) {
    if (!assigned && !fitsUnconverted(resultType(), movedType(result), place)) return null;
    if (foldsVisibly(call, result) || isInferredAnew(result, place)) return null;
    nodes = [...body.slice(0, -1), { ...node, terms: termsWith(place, result), sites: returns[0]!.sites }];
    const first = comesFirst(place, 'effect') && !readsAssigned(earlierTerms(place), values);
    asExpression = !(first && EVALUATED_ONCE.has(node.kind));
  } else {
    if (!assigned || returns.length === 0) return null;
    if ((walkAll(body).some(cleansUp) && survivesThrow(target, call)) || !assignResults(body, target)) return null;
  }
  const untouched = new Set(walkAll(node.children));
  // An edit inside the body then costs that statement alone, unless it takes an argument or gives the result.
  const isLoose = isOnlyCall(call) && (result !== null || target === null);
  const isTied = (each: Node): boolean =>
    !isLoose || each.kind === 'return' || (result !== null && each === nodes.at(-1));
  for (const each of walkAll(nodes)) if (!untouched.has(each) && isTied(each)) absorb(each, sites);
  const final = nodes.at(-1);
  const expansion = { call, callee, sites, target, result, dropped };
  passArguments(nodes, expansion);
  if (asExpression && (nodes.length !== 1 || nodes[0] !== final || !values.every(isTrivial))) return null;
  if (target && result?.slot?.frame === callee) unify(nodes, expansion, result.slot, target);
  if (nodes.length > 0 && isLoose) calls.push({ helper, sites });
  return nodes.length > 0 ? nodes : null;
}

/** With several hosts, a helper's statement may be right for one of them, and then the other's call is the edit. */
function isOnlyCall({ helper, receiver, place, frame: { context, element } }: Call): boolean {
  const hosts = context.matching.extractions.filter((each) => each.helper === helper);
  const isHost = hosts.length === 1 && [hosts[0]!.host.before, hosts[0]!.host.after].includes(element);
  const written = element.tokens.filter((token) => token === helper.name).length;
  return isHost && written === 1 && helper.owner === element.owner && !receiver && place.node.sites.length === 1;
}

/** A call is never a constant, but its result may be one once it stands in the call's place. */
function foldsVisibly({ frame: { program, element }, token }: Call, result: Term): boolean {
  if (!mayFold(result)) return false;
  return noticesConstants(program, element, [token]) || (joins(result) && comparesStrings(program, element));
}

/** Whether evaluating it can neither throw nor change anything. */
function isTrivial(value: Term): boolean {
  const nature = natureOf(value);
  return nature === 'constant' || (nature === 'read' && value.parts.length === 0);
}

/** Whether code runs, and can throw, between a `return` in the node and the caller getting the result. */
function cleansUp({ kind, terms }: Node): boolean {
  return kind === 'finally' || (kind === 'try' && terms.length > 0);
}

function returnsIn(node: Node): Node[] {
  return node.kind === 'return' ? [node] : node.children.flatMap(returnsIn);
}

function dropResult(nodes: Node[], result: Term, type: Type | null): void {
  const last = nodes.pop()!;
  if (natureOf(result, type) !== natureOf(result) || !isTrivial(result)) nodes.push({ ...last, kind: 'simple' });
  else if (nodes.length > 0) absorb(nodes.at(-1)!, last.sites);
}

/** Whether returning straight from the caller converts a value as passing it through the helper's result did. */
function keepsResult({ frame: { program, element }, place }: Call, resultType: Type | null): boolean {
  if (!resultType) return false;
  if (!converts(resultType)) return true;
  const nested = enclosing(place.term.source!, 'lambda', 'class');
  const { type } = element.header;
  return !nested && type !== null && sameType(writtenType(program, element, type), resultType);
}

/** Turns `return e` into `target = e`, if every return is the last thing that its path does. */
function assignResults(nodes: Node[], target: Slot): boolean {
  const last = nodes.at(-1);
  if (!last || nodes.slice(0, -1).some((node) => returnsIn(node).length > 0)) return false;
  if (last.kind === 'return') {
    target.reassigned = true;
    nodes[nodes.length - 1] = assigning(slotTerm(target), last.terms[0]!, last.sites);
    return true;
  }
  if (last.kind !== 'if' && last.kind !== 'try') return last.kind === 'throw';
  const clauses = last.children.filter(({ kind }) => kind === 'else' || kind === 'catch' || kind === 'finally');
  const branch = last.children.slice(0, last.children.length - clauses.length);
  if (!assignResults(branch, target)) return false;
  last.children = [...branch, ...clauses];
  return clauses.every((clause) =>
    clause.kind === 'finally' ? returnsIn(clause).length === 0 : assignResults(clause.children, target),
  );
}
