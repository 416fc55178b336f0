import { groupBy } from '../matching/pairing.ts';
import type { Matching } from '../matching/types.ts';
import { finding, ofElement } from './findings.ts';
import type { Finding } from './types.ts';

/** Methods extracted or inlined: one finding for each host and helper, however often it calls it. */
export function* extractedMethods({ extractions }: Matching): Iterable<Finding> {
  for (const ofHost of groupBy(extractions, ({ host }) => host).values()) {
    for (const [extraction] of groupBy(ofHost, ({ helper }) => helper).values()) {
      const { direction, helper, host } = extraction!;
      if (direction === 'extract') {
        const type = helper.owner === host.after.owner ? 'Extract Method' : 'Extract And Move Method';
        yield finding(type, ofElement(host.before), ofElement(helper), extraction!);
      } else {
        const type = helper.owner === host.before.owner ? 'Inline Method' : 'Move And Inline Method';
        yield finding(type, ofElement(helper), ofElement(host.after), extraction!);
      }
    }
  }
}
