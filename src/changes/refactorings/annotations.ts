import { skipName, spell } from '../../java/tokens.ts';
import type { Matching } from '../matching/types.ts';
import { type Declared, declarationsIn } from './declarations.ts';
import { detection } from './detections.ts';
import type { Detection } from './types.ts';

/** Annotations added, removed or given other values. */
export function* changedAnnotations(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    const [olds, news] = [annotationsOf(before), annotationsOf(after)];
    for (const [name, values] of olds) {
      if (news.get(name) !== values)
        yield detection(`${news.has(name) ? 'Modify' : 'Remove'} ${after.noun} Annotation`, before, after);
    }
    for (const name of news.keys()) if (!olds.has(name)) yield detection(`Add ${after.noun} Annotation`, before, after);
  }
}

/** What follows each annotation's name, by that name. */
function annotationsOf({
  annotations,
  site: {
    element: { tokens },
  },
}: Declared): Map<string, string> {
  const values = new Map<string, string>();
  for (const { name, start, end } of annotations) {
    values.set(name, (values.get(name) ?? '') + spell(tokens, { start: skipName(tokens, start + 1), end }));
  }
  return values;
}
