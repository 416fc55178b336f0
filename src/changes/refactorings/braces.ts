import { words } from '../../java/tokens.ts';
import type { Matching } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

const WITH_BRANCH = words('if else for while do');

/** Braces put around a branch of one statement, or taken away. */
export function* braces(matching: Matching): Iterable<Detection> {
  for (const { before, after, statements } of versionsIn(matching)) {
    for (const [old, current] of statements) {
      if (old.braces.length === current.braces.length || !WITH_BRANCH.has(current.kind)) continue;
      if (old.children.length !== current.children.length || statements.get(old.children[0]!) !== current.children[0])
        continue;
      const sites = { before: { element: before, statement: old }, after: { element: after, statement: current } };
      yield cleanUp(current.braces.length > 0 ? 'Add Braces' : 'Remove Braces', sites);
    }
  }
}
