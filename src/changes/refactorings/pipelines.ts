import { bodyOf } from '../../java/body.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { words } from '../../java/tokens.ts';
import { bestFirst, candidates, inverse } from '../matching/pairing.ts';
import { type Bag, bagOf, overlap } from '../matching/similarity.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Matching } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

const STARTS = words('forEach stream parallelStream removeIf');
/** As in `IntStream.range`. */
const FACTORIES = words('of ofNullable range rangeClosed');
const LONGEST_COMPARED = 200;
/** A pipeline must have more than this share of the loop's words. */
const MIN_SHARED = 0.25;

/** A loop whose work a stream or `forEach` took over. */
export function* pipelines(matching: Matching): Iterable<Detection> {
  for (const { before, after, statements, pair } of versionsIn(matching)) {
    const loops = bodyOf(before).statements.filter(
      (each) => (each.kind === 'for' || each.kind === 'while') && !statements.has(each),
    );
    if (!pair || loops.length === 0) continue;
    const sources = inverse(statements);
    const streams = bodyOf(after).statements.filter(
      (each) => hasPipeline(after, each) && !hasPipeline(before, sources.get(each)),
    );
    const found = candidates(
      loops.map((loop) => withWords(before, loop)),
      streams.map((stream) => withWords(after, stream)),
      ({ bag }) => bag.weights.keys(),
      (loop, stream) => overlap(loop.bag, stream.bag) / loop.bag.total - MIN_SHARED,
    );
    for (const both of bestFirst(found)) yield cleanUp('Replace Loop With Pipeline', both, 'element');
  }
}

function hasPipeline(element: Element, statement: Statement | undefined): boolean {
  const { tokens } = element;
  if (!statement?.own.some((at) => STARTS.has(tokens[at]!) || FACTORIES.has(tokens[at]!))) return false;
  return nodesIn({ element, statement }, 'call').some(({ name, receiver }) => {
    const owner = receiver?.kind === 'name' || receiver?.kind === 'access' ? receiver.name : '';
    return STARTS.has(name) || (FACTORIES.has(name) && owner.endsWith('Stream'));
  });
}

function withWords(element: Element, statement: Statement): { element: Element; statement: Statement; bag: Bag } {
  const end = Math.min(statement.end, statement.start + LONGEST_COMPARED);
  return { element, statement, bag: bagOf(element.tokens.slice(statement.start, end)) };
}
