import { nodesIn } from '../matching/sites.ts';
import type { Matching, Site } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { differsIn, editsIn } from './edits.ts';
import type { Detection } from './types.ts';

const CONVERSIONS = [
  ['anonymous', 'lambda', 'Replace Anonymous With Lambda'],
  ['anonymous', 'reference', 'Replace Anonymous With Lambda'],
  ['lambda', 'anonymous', 'Replace Lambda With Anonymous'],
  ['lambda', 'reference', 'Replace Lambda With Method Reference'],
  ['reference', 'lambda', 'Replace Method Reference With Lambda'],
] as const;

/** One way of writing a function exchanged for another. */
export function* lambdas(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    if (!differsIn(edit, '->', '::')) continue;
    const [olds, news] = [functionsIn(edit.before), functionsIn(edit.after)];
    const conversion = CONVERSIONS.find(([from, to]) => news[from] < olds[from] && news[to] > olds[to]);
    if (conversion) yield cleanUp(conversion[2], edit);
  }
}

function functionsIn(site: Site): Record<'anonymous' | 'lambda' | 'reference', number> {
  return {
    anonymous: nodesIn(site, 'new').filter(({ body }) => body?.members.length === 1).length,
    lambda: nodesIn(site, 'lambda').length,
    reference: nodesIn(site, 'methodReference').length,
  };
}
