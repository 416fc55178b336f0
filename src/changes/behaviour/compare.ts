// How one method or field behaves differently, as data. Each kind of difference has a file of its own.
import { hasBody, isBroken } from '../../java/elements.ts';
import type { ElementPair } from '../matching/types.ts';
import { catches, swallowed } from './catches.ts';
import { droppedCalls } from './dropped-calls.ts';
import { droppedReads } from './dropped-reads.ts';
import { addedTests, droppedTests } from './dropped-tests.ts';
import { droppedWrites } from './dropped-writes.ts';
import { earlyReturns } from './early-returns.ts';
import { exceptions } from './exceptions.ts';
import { Flow } from './flow.ts';
import { guards } from './guards.ts';
import { locks } from './locks.ts';
import { loops } from './loops.ts';
import { newTests } from './new-tests.ts';
import { nullChecks } from './null-checks.ts';
import { nullResults } from './null-results.ts';
import { order } from './order.ts';
import { parameters } from './parameters.ts';
import { resources } from './resources.ts';
import type { Difference } from './types.ts';
import { unmodifiable } from './unmodifiable.ts';
import { initialValue, values } from './values.ts';
import type { Versions } from './versions.ts';

const KINDS = [
  exceptions,
  catches,
  nullResults,
  unmodifiable,
  nullChecks,
  guards,
  earlyReturns,
  newTests,
  parameters,
  droppedReads,
  addedTests,
  swallowed,
  locks,
  resources,
  loops,
  droppedCalls,
  droppedTests,
  droppedWrites,
  order,
  values,
];

/** These often restate another difference less exactly, so they are told only alone. */
const VAGUE: Difference['kind'][] = ['dropped-read', 'shortcut'];

/** About a thousand lines. Longer members are generated, as a rule. */
const MOST_TOKENS = 8000;

/** Finding nothing proves nothing: that is the job of `purity/`. May throw `Pending`. */
export function compareBehaviour(versions: Versions, pair: ElementPair): Difference[] {
  const both = [pair.before, pair.after];
  if (pair.identical || both.some((each) => isBroken(each) || each.tokens.length > MOST_TOKENS)) return [];
  if (both.every(({ kind }) => kind === 'field')) return initialValue(versions, pair);
  if (!both.every(hasBody)) return [];
  const flows = { before: new Flow(versions, pair, 'before'), after: new Flow(versions, pair, 'after') };
  if (flows.before.all('unparsed').length + flows.after.all('unparsed').length > 0) return [];
  const found = KINDS.flatMap((kind) => kind(flows));
  const exact = found.filter(({ kind }) => !VAGUE.includes(kind));
  return exact.length > 0 ? exact : found;
}
