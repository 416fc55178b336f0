import { findMembers, overrides } from '../java/binding.ts';
import { declaredType, is, visibilityOf } from '../java/elements.ts';
import { erasure } from '../java/header.ts';
import type { Element } from '../java/source-file.ts';
import type { Listed } from './elements.ts';
import type { Context } from './purity/context.ts';
import type { ApiChange } from './types.ts';

const NARROWEST_FIRST = ['private', 'package', 'protected', 'public'];

/**
 * How a change alters a public declaration, if it does. It is a cheap feature of the commit model, which was trained on
 * it, and no user is shown it: `api/` finds what really breaks. May throw `Pending`.
 */
export function apiChangeOf(context: Context, { before, after, change }: Listed): ApiChange['change'] | null {
  if (!before || !isExported(before) || before.header.form === 'initialiser') return null;
  // A class that went away or was renamed speaks for its members.
  if (before.owner && !context.other(before.owner)) return null;
  const { aspects } = change;
  if (after && !aspects.includes('move')) {
    if (reach(after) < reach(before)) return 'narrowed';
    if (aspects.includes('name') && before.header.form !== 'constructor')
      return isInherited(context, before) ? null : 'renamed';
    const [old, current] = [before, after].map(
      (each) => `${erasure(declaredType(each))} ${is(each, 'static')} ${each.signature.slice(each.name.length)}`,
    );
    // A type that was renamed speaks for the signatures that hold it.
    const follows = before.tokens
      .slice(0, before.header.end)
      .some((token) => /^[A-Z]/.test(token) && context.changedNames.has(token));
    return old === current || follows || before.kind === 'class' || isInherited(context, before) ? null : 'signature';
  }
  return isInherited(context, before, true) ? null : after ? 'moved' : 'removed';
}

function reach(element: Element): number {
  return NARROWEST_FIRST.indexOf(visibilityOf(element));
}

function isExported(element: Element): boolean {
  const sealed = visibilityOf(element) === 'protected' && element.owner !== null && is(element.owner, 'final');
  return (
    reach(element) >= NARROWEST_FIRST.indexOf('protected') && !sealed && (!element.owner || isExported(element.owner))
  );
}

/** Whether callers still find the member in its old class, or it only followed the method that it overrides. */
function isInherited(context: Context, before: Element, left = false): boolean {
  const owner = before.owner && context.other(before.owner);
  if (!owner || before.kind === 'class') return false;
  if (before.header.form === 'constructor') {
    return before.header.variables.length === 0 && !owner.members.some(({ header }) => header.form === 'constructor');
  }
  if (before.header.annotations.some(({ name }) => name === 'Override')) return true;
  const use = { name: before.name, kind: before.kind, arity: null };
  const found = findMembers(context.after.hierarchy(owner), use, owner);
  const same = (each: Element): boolean => left || each !== context.other(before) || each.owner !== owner;
  return (
    found.kind === 'members' &&
    found.members.some((each) => same(each) && (each.kind === 'field' || overrides(each, before)))
  );
}
