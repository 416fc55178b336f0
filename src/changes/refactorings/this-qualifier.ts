import { spellOut } from '../matching/differences.ts';
import type { Matching } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { editsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** `this.` put before a member's name, or taken away: one detection for each statement. */
export function* thisQualifiers(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    for (const [type, side, other] of [
      ['Add', 'after', 'before'],
      ['Remove', 'before', 'after'],
    ] as const) {
      const qualifies = edit.differences.some(
        (each) => each[other].length === 0 && spellOut(edit[side].element, each[side]).join('') === 'this.',
      );
      if (qualifies) yield cleanUp(`${type} This Qualifier`, edit);
    }
  }
}
