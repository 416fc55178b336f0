// Which differences a reviewer would miss in the diff, and in what order to tell them.
import type { Difference } from '../../changes/behaviour/types.ts';
import { visibilityOf } from '../../java/elements.ts';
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
 * - `clean-up`: it is what edits are for, and surprises only where behaviour is meant to stay.
 */
const NEEDS: Record<Difference['kind'], 'always' | 'callers' | 'buried' | 'clean-up'> = {
  unlocked: 'always',
  unclosed: 'always',
  skipped: 'always',
  'left-loop': 'always',
  'returns-null': 'callers',
  'null-check': 'buried',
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
};
const KINDS = Object.keys(NEEDS);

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
  return needs === 'always' || (needs !== 'clean-up' && (reachesOut || (needs === 'buried' && isBuried)));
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
    case 'throws':
      return node.kind === 'call' && /Null$/.test(node.name);
    default:
      return false;
  }
}
