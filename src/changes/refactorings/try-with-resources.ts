import type { Matching } from '../matching/types.ts';
import { versionsIn } from './edits.ts';
import { finding, ofLocal } from './findings.ts';
import type { Finding } from './types.ts';

/** Variables that became the resources of a `try`: one finding for each `try`. */
export function* triesWithResources(matching: Matching): Iterable<Finding> {
  for (const { before, after, variables } of versionsIn(matching)) {
    const seen = new Set<unknown>();
    for (const [old, current] of variables) {
      if (old.statement.kind !== 'simple' || current.statement.kind !== 'try' || seen.has(current.statement)) continue;
      seen.add(current.statement);
      yield finding('Try With Resources', ofLocal(before, old), ofLocal(after, current), 'element');
    }
  }
}
