import { sameTokens } from '../../java/tokens.ts';
import type { Matching } from '../matching/types.ts';
import { declarationsIn } from './declarations.ts';
import { detection } from './detections.ts';
import type { Detection } from './types.ts';

/** Changed types of variables, parameters, attributes and results. */
export function* changedTypes(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    if (!before.type.length || !after.type.length || sameTokens(before.type, after.type)) continue;
    yield detection(`Change ${after.noun === 'Method' ? 'Return' : after.noun} Type`, before, after);
  }
}
