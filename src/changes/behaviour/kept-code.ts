// What the two versions of a method have in common.
import { memoised } from '../../collections.ts';
import { descendants, nodeOf } from '../../java/tree.ts';
import { beside, type Flow } from './flow.ts';
import { localOf, spelling } from './spelling.ts';
import type { Flows, Step } from './types.ts';

/** The statements whose own tokens differ from their counterparts'. */
export const editedStatements: (flows: Flows) => { was: Step; now: Step }[] = memoised(({ before, after }: Flows) => {
  const inOld = new Map(before.steps.map((step) => [step.node, step]));
  return after.steps.flatMap((now) => {
    const { statement, parent } = now.node;
    if (!statement.parent || parent?.statement === statement) return [];
    const old = after.versions.counterparts.of({ element: now.element, statement });
    const was = old && old.statement.text !== statement.text && inOld.get(nodeOf(old.element, old.statement));
    return was ? { was, now } : [];
  });
});

export interface KeptCall {
  was: Step<'call'>;
  now: Step<'call'>;
}

const MOST_NAMESAKES = 12;
export const LOGGING: RegExp = /^(trace|debug|info|warn|warning|error|fine|finer|finest|severe|log|print\w*)$/;

/** The calls that each version makes at exactly one place, on the same receiver, in their old order. */
export const keptCalls: (flows: Flows) => KeptCall[] = memoised(({ before, after }: Flows) =>
  before.all('call').flatMap((was) => {
    const name = before.nameOf(was.node.name);
    const [old, current] = [before, after].map((flow) => flow.calls(name));
    if (current!.length === 0 || old!.length + current!.length > MOST_NAMESAKES) return [];
    const receiver = receiverOf(before, was);
    const [now, second] = current!.filter((each) => receiverOf(after, each) === receiver);
    const isOnly = old!.filter((each) => receiverOf(before, each) === receiver).length === 1;
    return isOnly && !second && now?.node.kind === 'call' ? { was, now: beside(now, now.node) } : [];
  }),
);

export function receiverOf(flow: Flow, call: Step<'call' | 'methodReference'>): string {
  const { receiver } = call.node;
  return !receiver || receiver.kind === 'this' ? '' : spelling(flow, beside(call, receiver));
}

/** Whether the call is made for what it does, and that is more than logging. */
export function isAction({ node }: Step<'call'>): boolean {
  return node.parent?.kind === 'expressionStatement' && !isCaseValue(node.parent) && !LOGGING.test(node.name);
}

function isCaseValue({ parent }: Step['node']): boolean {
  return parent?.kind === 'case' && parent.arrow && parent.parent?.kind === 'switchExpression';
}

/** Whether it calls anything that the other version does not, which may do the missing work. */
export function callsMore(flow: Flow, other: Flow): boolean {
  return flow.all('call').some(({ node }) => !flow.helperAt(node) && other.calls(node.name).length === 0);
}

/** Whether a test of the old version may be made in another method now, or what it asked about is gone. */
export function hasMovedOrGone(before: Flow, test: Step): boolean {
  const { versions, pair } = before;
  return descendants(test.node, 'call', 'name', 'access').some((node) => {
    const local = localOf(beside(test, node));
    if (local) return !pair.variables.has(local);
    return versions.removed.has(node.name) || versions.turnsUpElsewhere(before.nameOf(node.name));
  });
}
