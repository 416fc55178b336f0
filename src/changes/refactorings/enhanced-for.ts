import type { Matching, Site } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { editsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** A loop over an index or an iterator that became an enhanced for, or the reverse. */
export function* enhancedFors(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    if (isEnhanced(edit.before) === isEnhanced(edit.after)) continue;
    yield cleanUp(
      isEnhanced(edit.after) ? 'Replace Loop With Enhanced For' : 'Replace Enhanced For With Loop',
      edit,
      'element',
    );
  }
}

function isEnhanced({ element, statement }: Site): boolean {
  return statement.kind === 'for' && !statement.own.some((at) => element.tokens[at] === ';');
}
