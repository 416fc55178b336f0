import { bodyOf } from '../../java/body.ts';
import { hasBody, parametersOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { type Call, callsIn } from './calls.ts';
import { spellOut } from './differences.ts';
import { groupBy } from './pairing.ts';
import { bagOf, dice } from './similarity.ts';
import { isBare, pairStatements } from './statements.ts';
import type { ElementPair, Extraction, Matching } from './types.ts';
import { pairVariables } from './variables.ts';

/** A host's version with the code in it, its version with the call instead, and the statements that they share. */
interface Host {
  pair: ElementPair;
  whole: Element;
  caller: Element;
  kept: Map<Statement, Statement>;
  /** Statements of `whole` that are gone or changed, and that no helper has taken yet. */
  open: Statement[];
}

/** The words that stand for a helper's parameters at one call, by the index of each parameter. */
type Bindings = Map<number, string[]>;

/** Helpers of helpers are followed this far. */
const DEEPEST_HELPER = 3;
/** Limits for one host, which keep a huge method linear. */
const MOST_CALLS = 60;
const MOST_OPEN = 400;

/** Finds code that left a member for a new method which it now calls, and the reverse. */
export function findExtractions(matching: Matching): void {
  for (const direction of ['extract', 'inline'] as const) {
    const helpers = (direction === 'extract' ? matching.added : matching.removed).filter(hasBody);
    if (helpers.length === 0) continue;
    const byName = groupBy(helpers, ({ name }) => name);
    for (const pair of matching.pairs) {
      if (!pair.identical && pair.before.kind !== 'class')
        matching.extractions.push(...extractionsOf(pair, direction, byName));
    }
  }
}

function extractionsOf(
  pair: ElementPair,
  direction: Extraction['direction'],
  byName: Map<string, Element[]>,
): Extraction[] {
  const [whole, caller] = direction === 'extract' ? [pair.before, pair.after] : [pair.after, pair.before];
  const calls = callsIn(caller, bodyOf(caller).statements, byName);
  if (calls.length === 0) return [];
  const kept = new Map([...pair.statements].map(([a, b]) => (direction === 'extract' ? [a, b] : [b, a])));
  const open = bodyOf(whole).statements.filter(
    (each) => (each.parent || whole.kind === 'field') && kept.get(each)?.text !== each.text,
  );
  const host: Host = { pair, whole, caller, kept, open: open.slice(0, MOST_OPEN) };
  const calling = new Set(calls.map(({ statement }) => statement));
  const found: Extraction[] = [];
  const queue = calls.map((call) => ({ call, bindings: bind(call, caller, new Map()), depth: 1 }));
  const followed = new Set<Element>();
  for (let index = 0; index < Math.min(queue.length, MOST_CALLS) && host.open.length > 0; index++) {
    const { call, bindings, depth } = queue[index]!;
    const helper = call.callee;
    const statements = pairHelper(host, helper, bindings, calling);
    if (statements) {
      found.push({ direction, helper, host: pair, statements, variables: pairVariables(helper, whole, statements) });
      release(host, statements, calling, direction);
    }
    if (depth === DEEPEST_HELPER || followed.has(helper)) continue;
    followed.add(helper);
    for (const inner of callsIn(helper, bodyOf(helper).statements, byName)) {
      queue.push({ call: inner, bindings: bind(inner, helper, bindings), depth: depth + 1 });
    }
  }
  if (found.length > 0) pair.variables = pairVariables(pair.before, pair.after, pair.statements);
  return found;
}

function bind(call: Call, caller: Element, outer: Bindings): Bindings {
  const bindings: Bindings = new Map();
  for (const [index, { token }] of parametersOf(call.callee).entries()) {
    const given = call.arguments[index];
    if (!given || given.end - given.start > 40) continue;
    bindings.set(
      token,
      expand(
        caller,
        Array.from({ length: given.end - given.start }, (_, i) => given.start + i),
        outer,
      ),
    );
  }
  return bindings;
}

function expand(element: Element, indexes: readonly number[], bindings: Bindings): string[] {
  const { localAt } = bodyOf(element);
  return indexes.flatMap((at) => bindings.get(localAt[at]?.token ?? -1) ?? element.tokens[at]!);
}

/** The helper's statements to the host's, or null where too little of the helper comes from there. */
function pairHelper(
  host: Host,
  helper: Element,
  bindings: Bindings,
  calling: Set<Statement>,
): Map<Statement, Statement> | null {
  const { whole, open, kept, caller } = host;
  const inner = bodyOf(helper).statements.slice(1);
  const wordsOf = (statement: Statement): string[] => expand(helper, statement.own, bindings);
  const paired = new Map<Statement, Statement>();
  pairStatements(
    { element: helper, statements: inner, wordsOf },
    { element: whole, statements: open, wordsOf: ({ own }) => spellOut(whole, own) },
    paired,
  );
  const taken = new Set(paired.values());
  let [matched, exact, total] = [0, 0, 0];
  for (const statement of inner) {
    if (isBare(statement)) continue;
    const words = wordsOf(statement);
    const value = words[0] === 'return' ? words.slice(1, -1) : words.slice(0, -1);
    const text = ` ${value.join(' ')} `;
    const holder =
      value.length >= 3 && statement.kind === 'simple'
        ? open.find(
            (each) =>
              ` ${each.text} `.includes(text) &&
              (!taken.has(each) || paired.get(statement) === each) &&
              !` ${kept.get(each)?.text} `.includes(text),
          )
        : undefined;
    if (holder && !paired.has(statement)) {
      paired.set(statement, holder);
      taken.add(holder);
    }
    const source = paired.get(statement);
    if (source || statement.own.length > 3) total++;
    if (!source) continue;
    const bag = bagOf(spellOut(whole, source.own));
    const similarity = source === holder || source.text === statement.text ? 1 : dice(bagOf(words), bag);
    const rival = kept.get(source);
    if (rival && !calling.has(rival) && dice(bagOf(spellOut(caller, rival.own)), bag) >= similarity)
      paired.delete(statement);
    else {
      matched += similarity;
      if (similarity > 0.9 && statement.own.length > 3) exact++;
    }
  }
  return matched > 0 && (matched >= 0.45 * total || (exact > 0 && matched >= 0.25 * total) || exact >= 3)
    ? paired
    : null;
}

/** What a helper took is no longer the host's, unless the call now stands in that very statement. */
function release(
  host: Host,
  statements: Map<Statement, Statement>,
  calling: Set<Statement>,
  direction: Extraction['direction'],
): void {
  const taken = new Set(statements.values());
  for (const statement of taken) {
    const rival = host.kept.get(statement);
    if (rival && (calling.has(rival) || !rival.parent)) taken.delete(statement);
    else if (rival) host.pair.statements.delete(direction === 'extract' ? statement : rival);
  }
  host.open = host.open.filter((each) => !taken.has(each));
}
