// The method can now return null, or answers with something else where it returned null.
import { hasBody, is } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, enclosing, treeOf } from '../../java/tree.ts';
import { conditionKey, isNull } from './conditions.ts';
import { type Exit, exitsOf, keepsResultType, resultsOf } from './exits.ts';
import { beside, type Flow } from './flow.ts';
import { fieldOf, sourceOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

const DEEPEST_CALL = 2;
/** Libraries' methods that are known for their nulls, and getters, which may have them. */
const MAY_GIVE_NULL =
  /^(get|find|poll|peek|put|remove|read|lookup|compute|apply|invoke|call|block|orElse$|orElseGet|cast|convert|execute|query)/;

export function nullResults({ before, after }: Flows): Difference[] {
  if (!keepsResultType(after)) return [];
  const [old, current] = [before, after].map((flow) => exitsOf(flow).filter(({ exception }) => exception === null));
  const [wasNull, isNowNull] = [old!, current!].map((exits) => exits.find(({ at }) => givesNull(at)));
  if (isNowNull && !wasNull && old!.length > 0 && !isDeclaredNullable(before.method) && neverNull(before))
    return [{ kind: 'returns-null', at: isNowNull.at, when: isNowNull.when }];
  if (!wasNull?.when || isNowNull) return [];
  const key = conditionKey(before, wasNull.when);
  const [now, second] = current!.filter(({ when }: Exit) => when && conditionKey(after, when) === key);
  return now && !second && neverNull(after) ? [{ kind: 'no-longer-null', at: now.at, when: now.when }] : [];
}

export function givesNull(step: Step): boolean {
  const { node } = sourceOf(step);
  return isNull(node) || (node.kind === 'call' && node.name === 'orElse' && node.arguments.some(isNull));
}

function neverNull(flow: Flow): boolean {
  return resultsOf(flow).every((result) => isPresent(flow, result, 0));
}

function isPresent(flow: Flow, written: Step, depth: number): boolean {
  const step = sourceOf(written);
  const { node } = step;
  if (node.kind === 'conditional')
    return [node.consequent, node.alternative].every((each) => isPresent(flow, beside(step, each), depth));
  if (node.kind === 'name' || node.kind === 'access') {
    const field = fieldOf(flow, step);
    return !!field && is(field, 'final') && is(field, 'static') && !field.tokens.includes('null');
  }
  if (node.kind !== 'call')
    return !isNull(node) && !['index', 'assignment', 'switchExpression', 'unparsed'].includes(node.kind);
  const callees = flow.callees(beside(step, node));
  if (callees.length === 0) return !MAY_GIVE_NULL.test(node.name);
  return callees.every((element) => {
    if (depth === DEEPEST_CALL || !hasBody(element) || isDeclaredNullable(element)) return false;
    const returns = descendants(treeOf(element), 'return').filter((each) => !enclosing(each, 'lambda', 'class'));
    return returns.every(({ value }) => value && isPresent(flow, { element, node: value, via: null }, depth + 1));
  });
}

function isDeclaredNullable({ header }: Element): boolean {
  return header.annotations.some(({ name }) => /Nullable|CheckForNull/.test(name));
}
