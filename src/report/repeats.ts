// Repeated edits in words, for every report that tells of them.

import type { Repeat } from '../changes/repeats/types.ts';
import type { Place } from '../changes/types.ts';
import { placeName } from '../checks/phrases.ts';
import { count, quoted } from '../words.ts';
import { someOf } from './scope.ts';

export function editName({ before, after }: Repeat): string {
  if (before && after) return `${quoted(before)} → ${quoted(after)}`;
  return before ? `${quoted(before)} deleted` : `${quoted(after)} added`;
}

/** `a` → `b`, 48 times in 9 files. */
export function timesMade(repeat: Repeat): string {
  const files = new Set(repeat.places.map(({ path }) => path)).size;
  return `${editName(repeat)}, ${count(repeat.count, 'time')}${files > 1 ? ` in ${count(files, 'file')}` : ''}`;
}

export function repeatSentence(repeat: Repeat): string {
  return `${timesMade(repeat)}, as at ${placeName(repeat.places[0]!)}.`;
}

export function exceptionSentences(repeat: Repeat): string[] {
  const where = (places: Place[]): string => someOf(places.map(placeName), 'other place');
  return [
    ...(repeat.differing.length > 0
      ? [`The edit differs from ${editName(repeat)} at ${where(repeat.differing)}.`]
      : []),
    ...(repeat.missed.length > 0 ? [`${quoted(repeat.before)} is still at ${where(repeat.missed)}.`] : []),
  ];
}
