// A default or a limit changes: a field's first value, a number or flag in a statement, or the edge of a comparison.
import { declaredType, is } from '../../java/elements.ts';
import { initialiserOf, isExpression, type Node } from '../../java/tree.ts';
import type { ElementPair } from '../matching/types.ts';
import { beside, type Flow } from './flow.ts';
import { editedStatements } from './kept-code.ts';
import { constantOf, fieldOf, isReassigned, localOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';
import type { Versions } from './versions.ts';

const NUMBER_OR_FLAG = /^(-?\d|true$|false$)/;
/** Their argument is only a first capacity. */
const SIZED = /^(ArrayList|(Linked|Concurrent)?Hash(Map|Set)|ArrayDeque|StringBu(ilder|ffer))$/;
const OPPOSITES: Record<string, string> = { '&&': '||', '||': '&&', '+': '-', '-': '+' };
const EDGES: Record<string, string> = { '<': '<=', '<=': '<', '>': '>=', '>=': '>' };

export function values(flows: Flows): Difference[] {
  return editedStatements(flows).flatMap(({ was, now }) => {
    const found = unequalParts(flows, was, now);
    return found.length === 1 ? (changeOf(flows, ...found[0]!) ?? []) : [];
  });
}

/** The smallest parts in which two statements differ, leaving out the statements in them. */
function unequalParts(flows: Flows, was: Step, now: Step): [Step, Step][] {
  const own = ({ node }: Step): Node[] => node.children.filter(({ statement }) => statement === node.statement);
  const [old, current] = [own(was), own(now)];
  if (isExpression(now.node) && spelling(flows.before, was) === spelling(flows.after, now)) return [];
  const isLeaf = old.length === 0 && isExpression(now.node);
  if (isLeaf || old.length !== current.length || labelOf(flows.before, was) !== labelOf(flows.after, now))
    return [[was, now]];
  return old.flatMap((part, index) => unequalParts(flows, beside(was, part), beside(now, current[index]!)));
}

function labelOf(flow: Flow, { node }: Step): string {
  const name = 'name' in node && node.kind !== 'variable' ? flow.nameOf(node.name) : '';
  return `${node.kind} ${name} ${'operator' in node && node.operator}`;
}

function changeOf({ before, after }: Flows, was: Step, at: Step): Difference | null {
  const [a, b] = [was.node, at.node];
  if (a.kind === 'binary' && b.kind === 'binary' && EDGES[a.operator] === b.operator) {
    const isSame = (side: 'left' | 'right'): boolean =>
      spelling(before, beside(was, a[side])) === spelling(after, beside(at, b[side]));
    return isSame('left') && isSame('right') ? { kind: 'boundary', at, was } : null;
  }
  if (isSwap({ before, after }, was, at)) return { kind: 'swapped', at, was };
  // A variable's own declaration tells of its new value.
  if (localOf(was) && localOf(at)) return null;
  // The first value of a variable that is assigned again says little.
  if (b.parent?.kind === 'variable' && b.parent.local && isReassigned(at, b.parent.local)) return null;
  // Where a `return` came or went, those that are left look alike and may be paired wrongly.
  if (b.parent?.kind === 'return' && before.all('return').length !== after.all('return').length) return null;
  if (b.parent?.kind === 'new' && SIZED.test(b.parent.name)) return null;
  // One constant for another is a choice among codes, whose numbers mean nothing.
  if ([was, at].every(({ node }) => node.kind === 'name' || node.kind === 'access') && !isNewConstant(after, at))
    return null;
  const old = constantOf(before, was);
  const current = old && NUMBER_OR_FLAG.test(old.value) && constantOf(after, at);
  if (!current || !NUMBER_OR_FLAG.test(current.value) || current.value === old.value) return null;
  return { kind: 'value', at, was, old: old.at, value: current.at };
}

/** Whether one method, variable or operator stands where another did, and the other is still there to be used. */
function isSwap({ before, after }: Flows, was: Step, at: Step): boolean {
  const [a, b] = [was.node, at.node];
  const hasSameParts =
    a.children.length === b.children.length &&
    a.children.every(
      (part, index) => spelling(before, beside(was, part)) === spelling(after, beside(at, b.children[index]!)),
    );
  if (!hasSameParts) return false;
  if (a.kind === 'binary' && b.kind === 'binary')
    return a.operator !== b.operator && OPPOSITES[a.operator] === b.operator;
  if (a.kind === 'call' && b.kind === 'call') {
    const [old, current] = [before.callees(beside(was, a)), after.callees(beside(at, b))];
    const { context } = after.versions;
    const isUnchanged = (method: Step['element']): boolean =>
      !!context.other(method) && context.pairOf(method)?.identical !== false;
    if (old.length !== 1 || current.length !== 1 || ![...old, ...current].every(isUnchanged)) return false;
    // One that only passes the call on to the other does the same.
    return !old[0]!.tokens.includes(b.name) && !current[0]!.tokens.includes(a.name);
  }
  const [old, current] = [localOf(was), localOf(at)];
  if (!old || !current) return false;
  const kept = after.pair.variables.get(old);
  return !!kept && kept !== current && [...after.pair.variables.values()].includes(current);
}

function isNewConstant(flow: Flow, step: Step): boolean {
  const field = fieldOf(flow, step);
  return !!field && !flow.versions.context.other(field);
}

export function initialValue({ context }: Versions, { before, after }: ElementPair): Difference[] {
  if (after.name === 'serialVersionUID' || !after.variable) return [];
  const [was, at] = [before, after].map((element) => {
    const node = initialiserOf(element);
    return node && { element, node, via: null };
  });
  if (!at || (!was && is(before, 'final'))) return [];
  const old = was ? settingOf({ program: context.before }, was) : IMPLIED[declaredType(before).join('')];
  const current = old && settingOf({ program: context.after }, at);
  return current && current.unit === old.unit && current.value !== old.value
    ? [{ kind: 'initial-value', at, was: was ?? null }]
    : [];
}

const IMPLIED: Record<string, Setting> = {
  boolean: { unit: '', value: 'false' },
  int: { unit: '', value: '0' },
  long: { unit: '', value: '0' },
};

/** Only values of one unit can be compared. */
interface Setting {
  unit: string;
  value: string;
}

/** A number, a flag, a constant such as `Mode.STRICT`, or an amount such as `Duration.ofSeconds(5)`. */
function settingOf(flow: Pick<Flow, 'program'>, step: Step): Setting | null {
  const { node } = step;
  const constant = constantOf(flow, step);
  if (constant) return NUMBER_OR_FLAG.test(constant.value) ? { unit: '', value: constant.value } : null;
  if (node.kind === 'access' && node.receiver.kind === 'name') {
    const field = fieldOf(flow, step);
    return field?.header.form === 'constant' ? { unit: node.receiver.name, value: field.name } : null;
  }
  if (node.kind !== 'call' || node.arguments.length !== 1) return null;
  const amount = Number(constantOf(flow, beside(step, node.arguments[0]!))?.value) * MILLISECONDS[node.name]!;
  return Number.isNaN(amount) ? null : { unit: 'time', value: String(amount) };
}

const MILLISECONDS: Record<string, number> = {
  ofMillis: 1,
  ofSeconds: 1e3,
  ofMinutes: 6e4,
  ofHours: 36e5,
  ofDays: 864e5,
};
