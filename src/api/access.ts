import { is, type Visibility, visibilityOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import { lombok } from './generated.ts';
import { isInterface } from './members.ts';
import type { Member } from './types.ts';

const REACH: Record<Visibility, number> = { private: 0, package: 0, protected: 1, public: 2 };
const NOT_FOR_USERS = /^(Internal|InternalApi|VisibleForTesting|TestOnly)$/;

/** How far outside its package something is seen: not at all, by subclasses, or by all. */
export function reach(visibility: Visibility): number {
  return REACH[visibility];
}

export function isMarkedInternal(element: Element | null): boolean {
  // The second form is API Guardian's `@API(status = INTERNAL)`.
  return !!element?.header.annotations.some(
    ({ name, start, end }) =>
      NOT_FOR_USERS.test(name) || (name === 'API' && element.tokens.slice(start, end).includes('INTERNAL')),
  );
}

/** Whether code in another package can name a class. */
export function isAccessible(type: Element): boolean {
  const visibility = visibilityOf(type);
  if (reach(visibility) === 0 || isMarkedInternal(type)) return false;
  return !type.owner || (isAccessible(type.owner) && (visibility === 'public' || !isClosed(type.owner)));
}

/** Whether its modifiers or its form forbid subclasses from elsewhere. */
export function isClosed(type: Element): boolean {
  const { form, modifiers } = type.header;
  const madeFinal = lombok(type, 'Value', 'UtilityClass') !== undefined && lombok(type, 'NonFinal') === undefined;
  return is(type, 'final') || form === 'enum' || modifiers.includes('sealed') || madeFinal;
}

/** Whether code in another package can extend or implement a class with these members. */
export function isExtensible(type: Element, members: readonly Member[]): boolean {
  if (isClosed(type)) return false;
  return isInterface(type) || members.some(({ kind, visibility }) => kind === 'constructor' && reach(visibility) > 0);
}
