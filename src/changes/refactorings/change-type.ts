import type { Matching } from '../matching/types.ts';
import { declarationsIn } from './declarations.ts';
import { finding } from './findings.ts';
import type { Finding } from './types.ts';

/** Changed types of variables, parameters, attributes and results. */
export function* changedTypes(matching: Matching): Iterable<Finding> {
  for (const [before, after] of declarationsIn(matching)) {
    if (before.type.length === 0 || after.type.length === 0 || unqualified(before.type) === unqualified(after.type))
      continue;
    yield finding(`Change ${after.noun === 'Method' ? 'Return' : after.noun} Type`, before, after);
  }
}

/** `java.util.List` and `List` are one type. */
function unqualified(type: readonly string[]): string {
  return type.join(' ').replace(/(?<![\w$])[a-z][\w$]* \. /g, '');
}
