import { nodeOf } from '../../java/tree.ts';
import type { Matching, Site } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { differsIn, editsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** A loop over an index or an iterator that became an enhanced for, or the reverse. */
export function* enhancedFors(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    if (!differsIn(edit, ':') || isEnhanced(edit.before) === isEnhanced(edit.after)) continue;
    yield cleanUp(
      isEnhanced(edit.after) ? 'Replace Loop With Enhanced For' : 'Replace Enhanced For With Loop',
      edit,
      'element',
    );
  }
}

function isEnhanced({ element, statement }: Site): boolean {
  return statement.kind === 'for' && nodeOf(element, statement).kind === 'forEach';
}
