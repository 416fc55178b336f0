import type { Matching } from '../matching/types.ts';
import { declarationsIn } from './declarations.ts';
import { detection } from './detections.ts';
import type { Detection } from './types.ts';

/** A class that became an interface, an enum or a record, or the reverse. */
export function* changedKinds(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    if (after.noun === 'Class' && before.header!.form !== after.header!.form)
      yield detection('Change Type Declaration Kind', before, after, 'element');
  }
}
