import { type Relations, relationsIn } from '../matching/relations.ts';
import type { ElementPair, Matching } from '../matching/types.ts';
import { detection, NOUNS, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** Classes, methods and attributes that were renamed, moved, pulled up or pushed down. */
export function* renamesAndMoves(matching: Matching): Iterable<Detection> {
  const relations = relationsIn(matching);
  for (const pair of matching.pairs) {
    const verb = verbFor(pair, relations);
    if (verb)
      yield detection(
        `${verb} ${NOUNS[pair.before.kind]}`,
        ofElement(pair.before),
        ofElement(pair.after),
        pair.moved ? 'element' : 'statement',
      );
  }
}

function verbFor({ before, after, moved }: ElementPair, relations: Relations): string | null {
  const renamed = before.name !== after.name && before.header.form !== 'constructor';
  if (!moved) return renamed ? 'Rename' : null;
  if ((before.kind === 'method' || (before.kind === 'field' && !renamed)) && before.owner && after.owner) {
    if (relations.inherits(before.owner, after.owner)) return 'Pull Up';
    if (relations.inherits(after.owner, before.owner)) return 'Push Down';
  }
  return renamed ? 'Move And Rename' : 'Move';
}
