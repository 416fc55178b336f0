import { bind } from '../../../java/binding.ts';
import { headOf } from '../../../java/body.ts';
import { hasBody, is, isVarargs } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { argumentsAt, partner, type Range } from '../../../java/tokens.ts';
import { receiverOf, sameType, type Type, typeOf, variableType, writtenType } from '../../../java/typing.ts';
import type { Site } from '../../matching/types.ts';
import { isManaged } from '../annotations.ts';
import { parameterLocals } from '../context.ts';
import { comesFirst, isReassigned, natureOf } from '../effects.ts';
import { type Lowered, lower } from '../nodes.ts';
import {
  absorb,
  definedSlot,
  definition,
  type Frame,
  inside,
  keysOf,
  made,
  type Node,
  parenthesised,
  type Slot,
  slotOf,
  type Term,
  walk,
} from '../normal-form.ts';
import { withoutEarlyReturns } from './branches.ts';
import { fitsUnconverted } from './conversions.ts';
import { inlineDefinition } from './variables.ts';

/** More calls than this in one member stay calls. */
const MOST_CALLS = 40;

interface Call {
  helper: Element;
  /** The terms of the whole call, its receiver included. */
  range: Range;
  receiver: Term[] | null;
  values: Term[][];
  typeOfValue: (index: number) => Type | null;
}

/** Replaces calls to the helpers, which only this version has, by their bodies. Returns the frames of those bodies. */
export function inlineCalls(lowered: Lowered, host: Frame, helpers: ReadonlySet<Element>): Frame[] {
  const frames: Frame[] = [];
  const names = new Set([...helpers].map(({ name }) => name));

  const calledFrom = new Map<Frame, Frame>();

  function callers(frame: Frame | undefined): Element[] {
    return frame ? [frame.element, ...callers(calledFrom.get(frame))] : [];
  }

  function visit(parent: Node, endsMember: boolean): void {
    const nodes = parent.children;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      const next = nodes[at + 1];
      const last =
        next?.terms[0]?.key === 'return' ? next.terms.length === 2 : endsMember && (!next || next.kind === 'else');
      const replacement = expandFirstCall(node, last);
      if (replacement) nodes.splice(at--, 1, ...replacement);
      else {
        for (const body of inside(node)) if (!node.children.includes(body)) visit(body, false);
        visit(node, last && (node.kind === 'if' || node.kind === 'else'));
      }
    }
  }

  function expandFirstCall(node: Node, last: boolean): Node[] | null {
    for (let at = 0; at < node.terms.length && frames.length < MOST_CALLS; at++) {
      const { frame, token } = node.terms[at]!;
      const call = frame && names.has(frame.element.tokens[token]!) && callAt(node.terms, at, helpers);
      if (!call || callers(frame).includes(call.helper)) continue;
      const callee: Frame = {
        ...host,
        element: call.helper,
        receiver: call.receiver ?? frame.receiver,
        slots: new Map(),
      };
      const { root, idle } = lower(callee);
      const replacement = expand(node, call, callee, last ? root.children : withoutEarlyReturns(root.children), last);
      if (!replacement) continue;
      frames.push(callee);
      calledFrom.set(callee, frame);
      lowered.idle.push(...idle);
      return replacement;
    }
    return null;
  }

  if (host.element.kind === 'field')
    lowered.root.terms = expandFirstCall(lowered.root, false)?.[0]?.terms ?? lowered.root.terms;
  for (const body of inside(lowered.root)) if (!lowered.root.children.includes(body)) visit(body, false);
  visit(lowered.root, true);
  return frames;
}

function callAt(terms: readonly Term[], at: number, helpers: ReadonlySet<Element>): Call | null {
  const { token } = terms[at]!;
  const { program, element } = terms[at]!.frame!;
  const keys = keysOf(terms);
  if (keys[at + 1] !== '(' || keys[at - 1] === '>' || keys[at - 2] === 'super') return null;
  const binding = bind(program, element, token);
  const helper = binding.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null;
  if (!helper || !helpers.has(helper) || !hasBody(helper) || isVarargs(helper) || helper.chunk.declaration.broken)
    return null;
  if (is(helper, 'synchronized') || isManaged(helper.header.annotations, helper.file)) return null;
  const start =
    keys[at - 1] === '.'
      ? receiverOf(
          keys.map((key) => key || 'local'),
          at - 1,
        ).start
      : at;
  const receiver = start < at && keys[start] !== 'this' ? terms.slice(start, at - 1) : null;
  if (start < at && !receiver && start !== at - 2) return null;
  if (receiver && (is(helper, 'static') || natureOf(receiver) !== 'constant' || receiver.length > 1)) return null;
  const written = argumentsAt(element.tokens, token + 1);
  return {
    helper,
    range: { start, end: partner(keys, at + 1) + 1 },
    receiver,
    values: argumentsAt(keys, at + 1).map((range) => terms.slice(range.start, range.end)),
    typeOfValue: (index) => typeOf(program, element, written[index]!),
  };
}

function expand(node: Node, call: Call, callee: Frame, body: Node[], last: boolean): Node[] | null {
  const { helper, range } = call;
  const keys = keysOf(node.terms);
  const shared: Site[] = [...node.sites, { element: helper, statement: headOf(helper) }];
  const returns = body.flatMap(returnsIn);
  const result = returns.length === 1 && returns[0] === body.at(-1) ? returns[0]!.terms.slice(1, -1) : null;
  const resultType = (): Type | null => helper.header.type && writtenType(callee.program, helper, helper.header.type);
  const whole = node.kind === 'simple' && range.end === keys.length - 1;
  const target = whole && range.start === 2 ? definedSlot(node) : null;
  let nodes: Node[];
  let asExpression = false;
  if (whole && range.start === 0) {
    nodes = body;
    if (result) dropResult(nodes, result);
    else if (returns.length > 0 && !(last && returns.every(({ terms }) => terms.length === 2))) return null;
  } else if (whole && range.start === 1 && keys[0] === 'return' && keepsResult(node, resultType())) nodes = body;
  else if (result) {
    const actual = (): Type | null => typeOfResult(callee, returns[0]!);
    const assigned = whole && keys[range.start - 1] === '=' && target && sameType(typeOfSlot(target), resultType());
    if (!assigned && !fitsUnconverted(resultType(), actual(), node.terms, range.start, range.end)) return null;
    const terms = [...node.terms.slice(0, range.start), ...parenthesised(result), ...node.terms.slice(range.end)];
    nodes = [...body.slice(0, -1), { ...node, terms, sites: returns[0]!.sites }];
    asExpression = !(/^(simple|if|switch)$/.test(node.kind) && comesFirst(node.terms, range.start, 'effect'));
  } else if (target && returns.length > 0 && sameType(typeOfSlot(target), resultType()) && assignResults(body, target))
    nodes = body;
  else return null;
  const untouched = new Set(node.children.flatMap((child) => walk(child)));
  for (const each of nodes.flatMap((top) => walk(top))) if (!untouched.has(each)) absorb(each, shared);
  const final = nodes.at(-1);
  passArguments(nodes, call, callee, shared, target, result);
  if (
    asExpression &&
    (nodes.length !== 1 ||
      nodes[0] !== final ||
      call.values.some((value) => natureOf(value) === 'effect' || (natureOf(value) === 'read' && value.length > 1)))
  )
    return null;
  if (target && result?.length === 1 && result[0]!.slot?.frame === callee) unify(nodes, result[0]!.slot, target);
  return nodes.length > 0 ? nodes : null;
}

function returnsIn(node: Node): Node[] {
  return node.terms[0]?.key === 'return' ? [node] : node.children.flatMap(returnsIn);
}

function dropResult(nodes: Node[], result: Term[]): void {
  const last = nodes.pop()!;
  if (natureOf(result) === 'effect') nodes.push({ ...last, terms: [...result, made(';')] });
  else if (nodes.length > 0) absorb(nodes.at(-1)!, last.sites);
}

/** Whether returning straight from the caller converts a value as passing it through the helper's result did. */
function keepsResult(node: Node, resultType: Type | null): boolean {
  const { program, element } = node.terms[0]!.frame ?? {};
  if (!resultType || !element?.header.type) return false;
  const callerType = writtenType(program!, element, element.header.type);
  return sameType(callerType, resultType) || fitsUnconverted(resultType, null, [], 0, 0);
}

function typeOfResult({ program, element }: Frame, node: Node): Type | null {
  const { start, end } = node.sites[0]!.statement;
  return typeOf(program, element, { start: start + 1, end: end - 1 });
}

function typeOfSlot({ local, frame }: Slot): Type | null {
  return variableType(frame.program, frame.element, local);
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

/** Defines each parameter before the body, then inlines those definitions where it can. */
function passArguments(
  nodes: Node[],
  call: Call,
  callee: Frame,
  sites: Site[],
  target: Slot | null,
  result: Term[] | null,
): void {
  const parameters = parameterLocals(call.helper).map((local) => slotOf(callee, local));
  for (let i = parameters.length - 1; i >= 0; i--) {
    const [parameter, value] = [parameters[i]!, call.values[i]!];
    const given = value.length === 1 ? value[0]!.slot : null;
    // The helper cannot change the caller's variable, so its own copy differs only if it changes that.
    const handedBack = given === target && result?.length === 1 && result[0]!.slot === parameter;
    const alone = call.values.filter((other) => other.some((term) => term.slot === given)).length === 1;
    const same = given && (!isReassigned(parameter) || (alone && (handedBack || isLastUse(value[0]!))));
    if (same && sameType(typeOfSlot(given), typeOfSlot(parameter)) && (given !== target || result))
      replaceSlot(nodes, parameter, given);
    else {
      nodes.unshift(definition(parameter, value, [...sites]));
      inlineDefinition(nodes, 0, () => call.typeOfValue(i));
    }
  }
}

function isLastUse({ slot, frame, token }: Term): boolean {
  const { tokens } = frame?.element ?? { tokens: [] };
  const repeats = tokens.some((each, at) => at > slot!.local.token && at < token && /^(for|while|do)$/.test(each));
  return slot!.frame === frame && slot!.local.uses.at(-1) === token && !repeats;
}

/** Where the helper builds its result in a variable of its own, that variable is the caller's. */
function unify(nodes: Node[], result: Slot, target: Slot): void {
  const handOver = nodes.at(-1)!;
  const earlier = nodes.slice(0, -1).flatMap((node) => walk(node));
  // If the helper throws, a variable declared before the call must keep its old value.
  const fresh =
    target.local.statement === handOver.sites.find(({ element }) => element === target.frame.element)?.statement;
  const guarded = target.frame.element.tokens.includes('try');
  if (handOver.terms[2]?.slot !== target) {
    if (earlier.some(({ terms }) => terms.some(({ slot }) => slot === target)) || (!fresh && guarded)) return;
    if (!sameType(typeOfSlot(result), typeOfSlot(target))) return;
    replaceSlot(nodes, result, target);
  }
  if (nodes.length > 1) absorb(nodes.at(-2)!, nodes.pop()!.sites);
}

function replaceSlot(nodes: readonly Node[], from: Slot, to: Slot): void {
  for (const node of nodes.flatMap((top) => walk(top))) {
    node.terms = node.terms.map((term) => (term.slot === from ? { ...term, slot: to } : term));
  }
  if (isReassigned(from) || from.local.role === 'variable') to.reassigned = true;
  from.frame.slots.delete(from.local);
}
