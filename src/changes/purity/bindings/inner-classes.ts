import { findMembers } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is, membersNamed, visibilityOf, withMembers } from '../../../java/elements.ts';
import { hasArguments } from '../../../java/invocations.ts';
import { isFunctional, mayDeclare, OBJECT_METHODS } from '../../../java/jdk.ts';
import { isCreated, qualifierDot } from '../../../java/names.ts';
import type { Program } from '../../../java/program.ts';
import { type Scope, scopesAt } from '../../../java/scopes.ts';
import type { Element } from '../../../java/source-file.ts';
import { isCapitalised, isName, type Range, words } from '../../../java/tokens.ts';
import type { Context } from '../context.ts';
import type { Frame } from '../normal-form/normal-form.ts';
import { usesOfMember } from './uses.ts';

/** Whether some code means another thing inside these classes: it says `this`, or uses a name that they supply. */
export function isCapturedBy(scopes: readonly Scope[], code: Element, range: Range): boolean {
  if (scopes.length === 0) return false;
  const { tokens } = code;
  const { localAt } = bodyOf(code);
  for (let i = range.start; i < range.end; i++) {
    const token = tokens[i]!;
    if (localAt[i] || qualifierDot(tokens, i) >= 0) continue;
    if (token === 'this' || token === 'super') return true;
    // A new object of an inner class belongs to the nearest object that has the class as a member.
    if (isCreated(tokens, i) && scopes.some((scope) => hasInnerClass(scope, token))) return true;
    if (isName(token) && scopes.some((scope) => supplies(scope, token, hasArguments(tokens, i)))) return true;
  }
  return false;
}

/** The classes around a simple name that lie inside the one that supplies the member, innermost first. */
export function scopesBetween(program: Program, element: Element, at: number, member: Element): Scope[] {
  const scopes = [...scopesAt(program, element, at)];
  return scopes.slice(0, Math.max(depthOf(scopes, member, member.owner), 0));
}

/** The index of the scope that has the member if `owner` declares it, or -1. */
function depthOf(scopes: readonly Scope[], member: Element, owner: Element | null): number {
  return scopes.findIndex(({ self, hierarchy }) =>
    visibilityOf(member) === 'private' ? self === owner : hierarchy.known.some((each) => each === owner),
  );
}

/** Whether the name stands in an inner class that may inherit a member of that name from a library. */
export function mayBeCapturedByLibrary({ program, element }: Frame, at: number, member: Element): boolean {
  return (
    qualifierDot(element.tokens, at) < 0 &&
    scopesBetween(program, element, at, member).some(({ hierarchy }) =>
      hierarchy.foreign.some((type) => mayInherit(type, member.name, member.kind === 'method')),
    )
  );
}

const CORE_PACKAGE = /^java\.(lang|util|io|nio|security)\./;
/** The fields that classes of those packages hand down. */
const CORE_FIELDS = words(`in out buf count pos mark marklimit markpos markedPos lock buffer len inf def crc eos digest
  modCount elementData elementCount capacityIncrement defaults parent source time fields isSet detail trouble written`);

/** Whether a class from outside the repository may hand down a method, or else a field, of this name. */
export function mayInherit(type: string, name: string, method: boolean): boolean {
  if (!method && (CORE_PACKAGE.test(type) || isFunctional(type)))
    return CORE_FIELDS.has(name) && mayDeclare(type, name);
  return mayDeclare(type, name);
}

/**
 * Whether a simple name for an instance member that moved now reaches it on another of the objects around it, such as
 * the inner one instead of the enclosing one, in a way that shows.
 */
export function changesObject(context: Context, before: Element, after: Element): boolean {
  const home = before.owner && context.other(before.owner);
  if (after.kind === 'class' || is(after, 'static') || !home || home === after.owner) return false;
  const inherits = (heir: Element, ancestor: Element): boolean =>
    context.after.hierarchy(heir).known.includes(ancestor);
  if (home.file === after.file && inherits(home, after.owner!) && namesPrivateMember(after)) return true;
  if (home.file === after.file && inherits(after.owner!, home) && namesPrivateMember(before)) return true;
  const body = { start: after.header.end, end: after.tokens.length };
  const differs = (element: Element, at: number): boolean => {
    const scopes = qualifierDot(element.tokens, at) < 0 ? [...scopesAt(context.after, element, at)] : [];
    const depths = [depthOf(scopes, before, home), depthOf(scopes, after, after.owner)];
    const passed = depths.includes(-1) ? [] : scopes.slice(Math.min(...depths), Math.max(...depths));
    return passed.length > 0 && (after.kind === 'field' || isCapturedBy(passed, after, body));
  };
  const users = usesOfMember(context.after, after);
  return !users || users.some(({ element, places }) => places.some((at) => differs(element, at)));
}

/** In a subclass nested in the method's class, the same name would mean the member of the enclosing object. */
export function namesPrivateMember({ owner, tokens, header }: Element): boolean {
  return owner!.members.some(
    (each) => visibilityOf(each) === 'private' && !is(each, 'static') && tokens.includes(each.name, header.end),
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
        token === name && qualifierDot(element.tokens, at) < 0 && !bodyOf(element).localAt[at] && inherits(element, at),
    ),
  );
}

function hasInnerClass({ hierarchy }: Scope, name: string): boolean {
  return hierarchy.known.some((owner) =>
    membersNamed(owner, name).some((each) => each.kind === 'class' && !is(each, 'static')),
  );
}

function supplies({ hierarchy, methods, self }: Scope, name: string, called: boolean): boolean {
  const declared = methods.some(
    ({ header }) =>
      header?.name === name || (header?.form === 'field' && header.variables.some((each) => each.name === name)),
  );
  if (declared || (called && OBJECT_METHODS.has(name))) return true;
  if (findMembers(hierarchy, { name, kind: called ? 'method' : 'field', arity: null }, self).kind === 'members')
    return true;
  return !isCapitalised(name) && hierarchy.foreign.some((type) => mayInherit(type, name, called));
}
