import { groupBy } from '../../../collections.ts';
import { hasBody } from '../../../java/elements.ts';
import { link, unmatched } from '../link.ts';
import { relationsIn } from '../relations.ts';
import { contentOf, dice } from '../similarity.ts';
import type { Matching } from '../types.ts';

const MOST_NAMESAKES = 200;
const MIN_BODY_SIMILARITY = 0.6;

/** A method that became abstract pushed its body down, and an abstract one that gained a body pulled it up. */
export function matchAbstractMethods(matching: Matching): void {
  const changed = matching.pairs.filter(({ before, after }) => hasBody(before) !== hasBody(after));
  if (changed.length === 0) return;
  const relations = relationsIn(matching);
  const [removed, added] = [matching.removed, matching.added].map((all) => groupBy(all, ({ signature }) => signature));
  for (const { before, after } of changed) {
    const [full, others] = hasBody(before) ? [before, added!] : [after, removed!];
    for (const other of unmatched(matching, others.get(full.signature)?.slice(0, MOST_NAMESAKES) ?? [])) {
      if (!other.owner || !full.owner || !relations.inherits(other.owner, full.owner)) continue;
      if (dice(contentOf(full), contentOf(other)) < MIN_BODY_SIMILARITY) continue;
      if (full === before) link(matching, before, other);
      else link(matching, other, after);
    }
  }
}
