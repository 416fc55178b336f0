import { Hierarchy } from '../matching/hierarchy.ts';
import type { ElementPair, Matching } from '../matching/types.ts';
import { finding, NOUNS, ofElement } from './findings.ts';
import type { Finding } from './types.ts';

/** Classes, methods and attributes that were renamed, moved, pulled up or pushed down. */
export function* renamesAndMoves(matching: Matching): Iterable<Finding> {
  const hierarchy = new Hierarchy(matching);
  for (const pair of matching.pairs) {
    const verb = verbFor(pair, hierarchy);
    if (verb)
      yield finding(
        `${verb} ${NOUNS[pair.before.kind]}`,
        ofElement(pair.before),
        ofElement(pair.after),
        pair.moved ? 'element' : 'statement',
      );
  }
}

function verbFor({ before, after, moved }: ElementPair, hierarchy: Hierarchy): string | null {
  const renamed = before.name !== after.name && before.header.form !== 'constructor';
  if (!moved) return renamed ? 'Rename' : null;
  if (renamed) return 'Move And Rename';
  if (before.kind === 'class' || !before.owner || !after.owner) return 'Move';
  if (hierarchy.inherits(before.owner, after.owner)) return 'Pull Up';
  return hierarchy.inherits(after.owner, before.owner) ? 'Push Down' : 'Move';
}
