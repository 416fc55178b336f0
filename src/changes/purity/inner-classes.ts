import { findMembers, innerClassesAt, qualifierDot, type Scope, scopesAt } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { mayDeclare, OBJECT_METHODS } from '../../java/jdk.ts';
import type { Element } from '../../java/source-file.ts';
import { isCapitalised, isName, type Range } from '../../java/tokens.ts';
import type { Frame } from './normal-form.ts';

/**
 * Whether some code means another thing inside the anonymous or local classes around a token than outside them: it
 * says `this`, or uses a name that they declare or inherit. `depth` limits it to the innermost ones.
 */
export function isCapturedAt(frame: Frame, at: number, code: Element, range: Range, depth = Infinity): boolean {
  const { program, element } = frame;
  const count = Math.min(depth, innerClassesAt(element, at).length);
  if (count === 0) return false;
  const scopes = [...scopesAt(program, element, at)].slice(0, count);
  const { tokens } = code;
  const { localAt } = bodyOf(code);
  for (let i = range.start; i < range.end; i++) {
    const token = tokens[i]!;
    if (localAt[i] || qualifierDot(tokens, i) >= 0) continue;
    if (token === 'this' || token === 'super') return true;
    if (isName(token) && scopes.some((scope) => supplies(scope, token, tokens[i + 1] === '('))) return true;
  }
  return false;
}

/** Whether the method uses its object as a whole, and not only members that any class around a caller could supply. */
export function usesItsObject({ tokens }: Element): boolean {
  return tokens.some(
    (token, at) => tokens[at - 1] !== '.' && (token === 'this' || token === 'super' || OBJECT_METHODS.has(token)),
  );
}

function supplies({ hierarchy, methods }: Scope, name: string, called: boolean): boolean {
  const declared = methods.some(
    ({ header }) =>
      header?.name === name || (header?.form === 'field' && header.variables.some((each) => each.name === name)),
  );
  if (declared || (called && OBJECT_METHODS.has(name))) return true;
  if (findMembers(hierarchy, { name, kind: called ? 'method' : 'field', arity: null }, null).kind === 'members')
    return true;
  return !isCapitalised(name) && hierarchy.foreign.some((type) => mayDeclare(type, name));
}
