import type { Matching } from '../matching/types.ts';
import { detection, ofLocal } from './detections.ts';
import { versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** Variables that became the resources of a `try`: one detection for each `try`. */
export function* triesWithResources(matching: Matching): Iterable<Detection> {
  for (const { before, after, variables } of versionsIn(matching)) {
    const seen = new Set<unknown>();
    for (const [old, current] of variables) {
      if (old.statement.kind !== 'simple' || current.statement.kind !== 'try' || seen.has(current.statement)) continue;
      seen.add(current.statement);
      yield detection('Try With Resources', ofLocal(before, old), ofLocal(after, current), 'element');
    }
  }
}
