import { groupBy, memoised } from '../../../collections.ts';
import { hasBody } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import { spell } from '../../../java/tokens.ts';
import { type NodeOf, nodeAt } from '../../../java/tree.ts';
import { type Call, callsIn } from '../calls.ts';
import { inverse } from '../pairing.ts';
import { relationsIn } from '../relations.ts';
import { nodesIn } from '../sites.ts';
import { pairVariables } from '../statements/variables.ts';
import type { ElementPair, Extraction, Matching } from '../types.ts';
import { type Bindings, fitHelper, passedVariables } from './helper-fit.ts';
import { Host } from './host.ts';

type Direction = Extraction['direction'];

/** Helpers of helpers are followed this far. */
const DEEPEST_HELPER = 3;
/** Limits for one host, which keep many helpers, or many hosts of one huge helper, linear. */
const MOST_CALLS = 100;
const LARGEST_HELPER_RATIO = 50;

/** Finds code that left a member for a new method which it now calls, and the reverse. */
export function findExtractions(matching: Matching): void {
  const relations = relationsIn(matching);
  for (const direction of ['extract', 'inline'] as const) {
    const helpers = (direction === 'extract' ? matching.added : matching.removed).filter(hasBody);
    if (helpers.length === 0) continue;
    const byName = groupBy(helpers, ({ name }) => name);
    const callsOf = memoised((caller: Element) => callsIn(caller, byName, relations));
    for (const pair of matching.pairs) {
      if (pair.identical || pair.before.kind === 'class') continue;
      matching.extractions.push(...extractionsOf(pair, direction, callsOf));
    }
  }
}

function extractionsOf(pair: ElementPair, direction: Direction, callsOf: (caller: Element) => Call[]): Extraction[] {
  const [whole, caller] = direction === 'extract' ? [pair.before, pair.after] : [pair.after, pair.before];
  const possible = callsOf(caller);
  if (possible.length === 0) return [];
  const kept = direction === 'extract' ? new Map(pair.statements) : inverse(pair.statements);
  const sources = inverse(kept);
  const calls = possible.filter((call) => !wasThere(call, whole, sources.get(call.statement)));
  if (calls.length === 0) return [];
  const host = new Host(direction, whole, caller, kept, calls);
  const found: Extraction[] = [];
  const queue = calls.map((call) => ({ call, outer: new Map() as Bindings, depth: 1 }));
  const followed = new Set<Element>();
  for (let index = 0; index < Math.min(queue.length, MOST_CALLS) && host.open.length > 0; index++) {
    const { call, outer, depth } = queue[index]!;
    const callees = call.callees.filter(
      (each) =>
        each.tokens.length <= LARGEST_HELPER_RATIO * whole.tokens.length && !(depth === 1 && host.calledNamesake(each)),
    );
    if (callees.length === 0) continue;
    const fits = callees.map((callee) => fitHelper(host, callee, call, outer));
    const fit = fits.reduce((best, each) => (each.score > best.score ? each : best));
    const { helper, statements, bindings, score } = fit;
    if (score > 0) {
      const variables = pairVariables(helper, whole, statements, passedVariables(whole, fit));
      found.push({ direction, helper, host: pair, nested: depth > 1, statements, variables });
      for (const gone of host.release(statements.values()))
        pair.statements.delete(direction === 'extract' ? gone : kept.get(gone)!);
    }
    if (depth === DEEPEST_HELPER || followed.has(helper)) continue;
    followed.add(helper);
    for (const inner of callsOf(helper)) queue.push({ call: inner, outer: bindings, depth: depth + 1 });
  }
  if (found.length > 0) pair.variables = pairVariables(pair.before, pair.after, pair.statements);
  return found;
}

/** The other version made the same call on the same receiver, so it is some other method of that name. */
function wasThere({ caller, token, statement }: Call, whole: Element, source: Statement | undefined): boolean {
  if (source?.text === statement.text) return true;
  // The trees are dear, so the words must first show a receiver that ends alike.
  const endsAlike = (at: number): boolean =>
    [0, 1, 2].every((back) => whole.tokens[at - back] === caller.tokens[token - back]);
  const hasReceiver = caller.tokens[token - 1] === '.' || caller.tokens[token - 1] === '>';
  if (!hasReceiver || !source?.own.some(endsAlike)) return false;
  const call = nodeAt(caller, token);
  if (call.kind !== 'call' || !call.receiver) return false;
  const start = ({ tokens }: Element, { receiver, name }: NodeOf<'call'>): string =>
    `${spell(tokens, receiver)} ${name}`;
  return nodesIn({ element: whole, statement: source }, 'call').some(
    (old) => start(whole, old) === start(caller, call),
  );
}
