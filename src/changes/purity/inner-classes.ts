import { findMembers } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { withMembers } from '../../java/elements.ts';
import { mayDeclare, OBJECT_METHODS } from '../../java/jdk.ts';
import { qualifierDot } from '../../java/names.ts';
import type { Program } from '../../java/program.ts';
import { innerClassesAt, type Scope, scopesAt } from '../../java/scopes.ts';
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

/** Whether a subclass nested in the member's class names it: that is its own member, or the outer object's if private. */
export function isUsedByInnerHeir(program: Program, { name, owner }: Element): boolean {
  if (!owner) return false;
  const inherits = (element: Element, at: number): boolean =>
    [...scopesAt(program, element, at)].some(
      ({ self, hierarchy }) => self !== owner && hierarchy.known.includes(owner),
    );
  return withMembers(owner).some((element) =>
    element.tokens.some(
      (token, at) =>
        token === name && element.tokens[at - 1] !== '.' && !bodyOf(element).localAt[at] && inherits(element, at),
    ),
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
