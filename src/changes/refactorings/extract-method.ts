import { parametersOf } from '../../java/elements.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import { crossesClasses, firstExtractions } from './edits.ts';
import { accessedBy } from './encapsulate-attribute.ts';
import type { Detection } from './types.ts';

/** Methods extracted or inlined, within a class or across two. */
export function* extractedMethods(matching: Matching): Iterable<Detection> {
  for (const extraction of firstExtractions(matching)) {
    const { direction, helper, host } = extraction;
    const across = crossesClasses(extraction);
    // Calling another class's getter in place of reading its field moves no statement, as calling its setter does.
    if (across && parametersOf(helper).length === 0 && accessedBy(helper)) continue;
    // How another class divides the code that it received is no further move.
    if (across && extraction.nested) continue;
    if (direction === 'extract') {
      yield detection(
        across ? 'Extract And Move Method' : 'Extract Method',
        ofElement(host.before),
        ofElement(helper),
        extraction,
      );
    } else
      yield detection(
        across ? 'Move And Inline Method' : 'Inline Method',
        ofElement(helper),
        ofElement(host.after),
        extraction,
      );
  }
}
