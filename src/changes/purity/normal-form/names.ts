import { isOnSelf, qualifierWord } from '../../../java/names.ts';
import { isName } from '../../../java/tokens.ts';
import { callTaking, nodeAt } from '../../../java/tree.ts';
import { calleesAt } from '../bindings/overloads.ts';
import type { Frame } from './normal-form.ts';
import { boundAt } from './symbols.ts';

/** What a name that is no local variable comes to in the normal form. */
export interface Meaning {
  key: string;
  /** It is complete without the packages and classes before it. */
  absolute: boolean;
  /** It is a member of the frame's receiver. */
  onReceiver: boolean;
  /** It is a method whose parameters changed. */
  reordered: boolean;
}

/** Whether the token is a name that may be bound differently in the two versions. */
export function needsBinding({ element: { tokens }, names, context, resolve }: Frame, at: number): boolean {
  const token = tokens[at];
  if (!token || (resolve === 'changed' && names.size + context.changedNames.size + context.constants.size === 0))
    return false;
  if (!isName(token)) return false;
  if (names.has(token) || context.changedNames.has(token) || context.constants.has(token)) return true;
  if (resolve === 'changed') return false;
  // After a call, a name follows its receiver, and the receiver is compared in its own right.
  const qualifier = qualifierWord(tokens, at) ?? 'this';
  return resolve === 'deep' || isName(qualifier) || qualifier === 'this' || qualifier === 'super';
}

export function meaningAt(frame: Frame, at: number): Meaning {
  const { context, element } = frame;
  const written = element.tokens[at]!;
  const { key, absolute, members } = boundAt(frame, at);
  const meaning = { key, absolute, onReceiver: false, reordered: members.some((member) => context.orders.has(member)) };
  if (absolute) return meaning;
  if (!isOnSelf(element.tokens, at)) {
    const followsReceiver = key.startsWith('M:') && qualifierWord(element.tokens, at) !== 'super';
    const changed = frame.resolve === 'deep' || context.changedNames.has(written);
    return followsReceiver && !changed ? { ...meaning, key: written } : meaning;
  }
  if (frame.receiver) return { ...meaning, key: members.length === 0 ? written : key, onReceiver: true };
  const ofOtherObject = frame.strange && key.endsWith('@java.lang.Object');
  return ofOtherObject ? { ...meaning, key: key + context.identity(element.owner!) } : meaning;
}

/** Whether the name is a package or a class. A variable before a static member is evaluated. */
export function isQualifier(frame: Frame, at: number): boolean {
  return /^[TP]:/.test(boundAt(frame, at).key);
}

/** The key of the `this` at a token. */
export function selfKey({ context, program, element, self, strange }: Frame, at: number): string {
  const { owner, tokens } = element;
  if (!owner || qualifierWord(tokens, at) !== null) return 'this';
  // Up or down a hierarchy `this` is the same object, but its type may pick another overload.
  const call = self && callTaking(nodeAt(element, at));
  const callees = call ? calleesAt(program, element, call) : 'one';
  if (strange || callees === 'several') return `this@${context.identity(owner)}`;
  // A library's overloads can tell our classes apart only by their supertypes from outside the repository.
  return callees === 'unknown' ? `this@${program.hierarchy(owner).foreign.toSorted()}` : 'this';
}

/** A key that nothing in the other version has. */
export function unequalled({ context, program }: Frame, key: string): string {
  return `${key} as ${program === context.before ? 'before' : 'after'}`;
}

/** Whether the text may hold such a key. */
export function isUnequalled(text: string): boolean {
  return / as (before|after)/.test(text);
}
