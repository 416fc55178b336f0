import type { Element } from '../../java/source-file.ts';
import { nodeAt } from '../../java/tree.ts';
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
        (each) => each[other].length === 0 && isQualifier(edit[side].element, each[side]),
      );
      if (qualifies) yield cleanUp(`${type} This Qualifier`, edit);
    }
  }
}

/** Whether the tokens are a plain `this` and the dot after it. */
function isQualifier(element: Element, tokens: readonly number[]): boolean {
  if (tokens.length !== 2 || element.tokens[tokens[0]!] !== 'this') return false;
  const node = nodeAt(element, tokens[0]!);
  const use = node.parent;
  return (
    node.kind === 'this' && !node.qualifier && (use?.kind === 'access' || use?.kind === 'call') && use.receiver === node
  );
}
