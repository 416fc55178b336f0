import { comparedWithNull, conditionsAt, partsOf } from '../../changes/behaviour/conditions.ts';
import { type Code, clears, textOf, type Write } from './code.ts';

/** A test whose outcome is known at some place, since the code would not get there otherwise. */
export interface Guard extends Code {
  holds: boolean;
}

/** The simplest tests that follow from the branches around the code, and from the early exits before it. */
export function guardsAt({ element, node }: Code): Guard[] {
  return conditionsAt({ element, node, via: null })
    .filter(({ test }) => test.node.kind !== 'case' && test.node.kind !== 'catch')
    .flatMap(partsOf)
    .map(({ test, holds }) => ({ element, node: test.node, holds }));
}

/** The same text for `a != null` that holds and `null == a` that does not. */
export function meaningOf({ element, node, holds }: Guard): string {
  const subject = comparedWithNull(node);
  if (subject && node.kind === 'binary')
    return `${textOf({ element, node: subject })} ${holds === (node.operator === '==') ? '==' : '!='} null`;
  return `${holds ? '' : 'not '}${textOf({ element, node })}`;
}

/** The write of `if (cache == null) cache = …`. */
export function isLazy(write: Write): boolean {
  return !clears(write) && guardsAt(write).some((each) => meaningOf(each) === `${write.field.name} == null`);
}
