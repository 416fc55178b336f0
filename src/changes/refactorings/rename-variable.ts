import type { Matching } from '../matching/types.ts';
import { declarationsIn } from './declarations.ts';
import { detection, ofLocal } from './detections.ts';
import { closeExtractions } from './edits.ts';
import type { Detection } from './types.ts';

/** Variables and parameters that were renamed, or that became one another; and renames inside anonymous classes. */
export function* renamedVariables(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    if (before.header && !before.site.statement.parent) continue;
    if (before.noun === 'Variable' && after.noun === 'Parameter')
      yield detection('Parameterize Variable', before, after, 'element');
    else if (before.noun === 'Parameter' && after.noun === 'Variable')
      yield detection('Localize Parameter', before, after, 'element');
    else if (before.noun === after.noun && before.name !== after.name)
      yield detection(`Rename ${after.noun}`, before, after);
  }
  for (const extraction of closeExtractions(matching)) {
    const { direction, helper, host, variables } = extraction;
    for (const [inner, outer] of direction === 'extract' ? variables : []) {
      if (inner.statement.parent || inner.name === outer.name) continue;
      const type = outer.role === 'parameter' ? 'Rename Parameter' : 'Parameterize Variable';
      yield detection(type, ofLocal(host.before, outer), ofLocal(helper, inner), extraction);
    }
  }
}
