import { memoised } from '../../collections.ts';
import { is, membersNamed, visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { type Relations, relationsIn } from '../matching/relations.ts';
import type { ElementPair, Matching } from '../matching/types.ts';
import { detection, NOUNS, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** Classes, methods and attributes that were renamed, moved, pulled up or pushed down. */
export function* renamesAndMoves(matching: Matching): Iterable<Detection> {
  const relations = relationsIn(matching);
  const ancestors = new Map<Element | null, Set<Element | null>>();
  for (const pair of matching.pairs) {
    const [from, to] = [pair.before.owner, pair.after.owner];
    if (pair.moved && !ancestors.get(from)?.has(to) && isInherited(pair, matching))
      ancestors.set(from, (ancestors.get(from) ?? new Set()).add(to));
  }
  for (const pair of matching.pairs) {
    const isAncestor = !!ancestors.get(pair.before.owner)?.has(pair.after.owner);
    const verb = verbFor(pair, relations, isAncestor);
    if (verb)
      yield detection(
        `${verb} ${NOUNS[pair.before.kind]}`,
        ofElement(pair.before),
        ofElement(pair.after),
        pair.moved ? 'element' : 'statement',
      );
  }
}

/** A class that calls a moved method as its own inherits it, perhaps through classes whose files did not change. */
function isInherited({ before, after }: ElementPair, { partners }: Matching): boolean {
  if (after.header.form !== 'method' || is(after, 'static') || visibilityOf(after) === 'private') return false;
  const heir = before.owner && partners.get(before.owner);
  if (!heir?.header.extended.length || heir.file === after.file || membersNamed(heir, after.name).length > 0)
    return false;
  return namesCalledOnItself(heir).has(after.name);
}

/** By tokens alone, since most members did not change and have no statements yet. */
const namesCalledOnItself = memoised(({ members }: Element): Set<string> => {
  const names = new Set<string>();
  for (const { tokens, header } of members) {
    for (let at = header.end; at < tokens.length; at++)
      if (tokens[at + 1] === '(' && (tokens[at - 1] !== '.' || tokens[at - 2] === 'this')) names.add(tokens[at]!);
  }
  return names;
});

function verbFor({ before, after, moved }: ElementPair, relations: Relations, isAncestor: boolean): string | null {
  const renamed = before.name !== after.name && before.header.form !== 'constructor';
  if (!moved) return renamed ? 'Rename' : null;
  if ((before.kind === 'method' || (before.kind === 'field' && !renamed)) && before.owner && after.owner) {
    if (isAncestor || relations.stillInherits(before.owner, after.owner)) return 'Pull Up';
    if (relations.stillInherits(after.owner, before.owner)) return 'Push Down';
  }
  return renamed ? 'Move And Rename' : 'Move';
}
