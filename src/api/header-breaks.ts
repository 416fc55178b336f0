import { is, keyOf, qualifiedName, visibilityOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { quoted } from '../words.ts';
import { isAccessible, isClosed, isExtensible, reach } from './access.ts';
import { jdkLineage, simpleName } from './jdk-types.ts';
import { changed, type Difference, type Programs } from './member-breaks.ts';
import { boundsOf, hasTighterBounds } from './type-names.ts';
import type { Member } from './types.ts';

/** Often repeated on a class that inherits them anyway. */
const COMMON_INTERFACES = /^(Serializable|Cloneable|Closeable|AutoCloseable)$/;

/** How a class's own modifiers and type parameters break its users. `members` are the old version's. */
export function modifierBreak(old: Element, now: Element, members: readonly Member[]): Difference | null {
  if (reach(visibilityOf(now)) < reach(visibilityOf(old))) return { change: 'narrowed', reason: 'is less accessible' };
  const constructors = members.filter(({ kind, visibility }) => kind === 'constructor' && reach(visibility) > 0);
  if (isExtensible(old, members) && isClosed(now)) {
    return changed(now.header.modifiers.includes('sealed') ? 'is now sealed' : 'is now final');
  }
  if (is(now, 'abstract') && !is(old, 'abstract') && constructors.length > 0) return changed('is now abstract');
  if (is(old, 'static') !== is(now, 'static') && constructors.length > 0) {
    return changed(is(now, 'static') ? 'is now static' : 'is no longer static');
  }
  const [was, current] = [boundsOf(old), boundsOf(now)];
  // Raw uses of a class that becomes generic still compile.
  if (was.length > 0 && was.length !== current.length) return changed('has other type parameters');
  return was.length > 0 && hasTighterBounds(old, now) ? changed('has tighter bounds on its type parameters') : null;
}

/**
 * A supertype that users could rely on, and that the class loses through its own header. Where an outside class may
 * still supply it, nothing is claimed. May throw `Pending`.
 */
export function lostSupertype({ before, after }: Programs, old: Element, now: Element): string | undefined {
  const [was, is] = [before.hierarchy(old), after.hierarchy(now)];
  const kept = new Set(is.known.map(qualifiedName));
  const direct = [...old.header.extended, ...old.header.implemented].map((range) => before.typeAt(old, range).element);
  // What a supertype that stays has lost is that supertype's break.
  const through = direct.flatMap((each) =>
    each && isAccessible(each) && kept.has(qualifiedName(each)) ? before.hierarchy(each) : [],
  );
  const known = was.known.find(
    (each) =>
      isAccessible(each) && !kept.has(qualifiedName(each)) && !through.some((other) => other.known.includes(each)),
  );
  if (known) return keyOf(known);
  const unknown = is.foreign.filter((name) => !jdkLineage(name));
  const supplied = new Set(is.foreign.flatMap((name) => jdkLineage(name) ?? []));
  const isSame = (one: string, other: string): boolean =>
    one === other || (simpleName(one) === simpleName(other) && (one.startsWith('?') || other.startsWith('?')));
  const gained = unknown.filter((name) => !was.foreign.some((other) => isSame(name, other)));
  const lost = was.foreign.find((name) => {
    const simple = simpleName(name);
    if (simple === 'Object' || is.foreign.some((other) => isSame(name, other)) || kept.has(name)) return false;
    if (through.some(({ foreign }) => foreign.includes(name)) || (jdkLineage(name) && supplied.has(simple)))
      return false;
    // The same name from another package, as from `javax` to `jakarta`, is another type.
    if (gained.some((other) => simpleName(other) === simple)) return true;
    return gained.length === 0 && !(unknown.length > 0 && COMMON_INTERFACES.test(simple));
  });
  return lost && (is.foreign.some((other) => simpleName(other) === simpleName(lost)) ? lost : simpleName(lost));
}

export function supertypeBreak(name: string): Difference {
  return changed(`is no longer a subtype of ${quoted(name)}`);
}
