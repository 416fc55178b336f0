// Which differences a reviewer would miss in the diff, and in what order to tell them.

import { isAccessible } from '../../api/access.ts';
import type { Difference } from '../../changes/behaviour/types.ts';
import { parametersOf, visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Callers } from './callers.ts';

export interface Candidate {
  element: Element;
  difference: Difference;
  /** The element's added and deleted lines that need review. */
  lines: number;
}

/**
 * Most surprising first. What a kind needs to be told:
 * - `always`: the consequence is on no line of the diff.
 * - `callers`: it is plain in the method, and matters to code that the diff does not show.
 * - `buried`: the same, or it is lost in a large edit or a new helper.
 * - `large`: it is what most fixes are, so it must be lost in a large edit.
 * - `clean-up`: it is what edits are for, and surprises only where behaviour is meant to stay.
 */
const NEEDS: Record<Difference['kind'], 'always' | 'callers' | 'buried' | 'large' | 'clean-up'> = {
  unlocked: 'always',
  unclosed: 'always',
  skipped: 'always',
  'left-loop': 'always',
  'returns-null': 'callers',
  'null-check': 'buried',
  dereferences: 'always',
  'no-longer-catches': 'buried',
  'throws-another': 'callers',
  'no-longer-null': 'callers',
  order: 'buried',
  unguarded: 'buried',
  'dropped-test': 'buried',
  'dropped-write': 'buried',
  boundary: 'clean-up',
  value: 'clean-up',
  'initial-value': 'callers',
  'no-longer-throws': 'buried',
  throws: 'buried',
  'dropped-call': 'buried',
  unmodifiable: 'clean-up',
  swallows: 'buried',
  'unused-parameter': 'callers',
  'dropped-read': 'buried',
  swapped: 'buried',
  shortcut: 'large',
  narrowed: 'large',
  'added-test': 'clean-up',
};
const KINDS = Object.keys(NEEDS);

/** Fast paths and removed leftovers, which mostly give the same result. */
const USUAL_IN_CLEAN_UPS: Difference['kind'][] = ['shortcut', 'added-test', 'dropped-read', 'unused-parameter'];

/** An edit of one method that is too long to take in at a glance. */
const LARGE_EDIT = 12;

export function bySurprise(one: Candidate, other: Candidate): number {
  return KINDS.indexOf(one.difference.kind) - KINDS.indexOf(other.difference.kind);
}

export function isSurprising({ element, difference, lines }: Candidate, callers: Callers, isCleanUp: boolean): boolean {
  if (callers.areReady || isHarmless(element, difference, callers)) return false;
  if (isCleanUp) return true;
  if (difference.kind === 'value') return difference.value.node !== difference.at.node;
  const needs = NEEDS[difference.kind];
  const reachesOut = callers.all.some((caller) => caller.element.file !== element.file || element.kind === 'field');
  const isBuried = lines >= LARGE_EDIT || difference.at.via !== null;
  if (needs === 'large') return isBuried;
  return (
    breaksOutsiders(element, difference) ||
    needs === 'always' ||
    (needs !== 'clean-up' && (reachesOut || (needs === 'buried' && isBuried)))
  );
}

/** Whether a difference that is told deserves a warning too, though no caller is shown to count on the old behaviour. */
export function isAlarming({ element, difference }: Candidate, isCleanUp: boolean): boolean {
  const needs = NEEDS[difference.kind];
  if (isCleanUp) return !USUAL_IN_CLEAN_UPS.includes(difference.kind);
  return needs === 'always' || breaksOutsiders(element, difference);
}

/** Whether a public method refuses arguments that it took, so that callers which cannot be searched may fail. */
function breaksOutsiders(element: Element, difference: Difference): boolean {
  const isPublic = visibilityOf(element) === 'public' && !!element.owner && isAccessible(element.owner);
  return isPublic && difference.kind === 'throws' && !difference.at.via && parametersOf(element).length > 0;
}

/** What matters only to a caller that counts on it, where none was found. */
function isHarmless(element: Element, difference: Difference, { all }: Callers): boolean {
  const { node } = difference.at;
  switch (difference.kind) {
    case 'unmodifiable':
    case 'no-longer-null':
      // Others may have callers outside the repository.
      return visibilityOf(element) !== 'public';
    case 'returns-null':
      // The contract is the supertype's, and may well allow null.
      return all.length === 0 && element.header.annotations.some(({ name }) => name === 'Override');
    case 'dereferences':
      return !difference.wasAccepted || visibilityOf(element) === 'private';
    case 'shortcut':
      return !difference.work;
    case 'throws':
      return node.kind === 'call' && /Null$/.test(node.name);
    default:
      return false;
  }
}
