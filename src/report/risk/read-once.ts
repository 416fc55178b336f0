import type { Assessment } from '../../risk/types.ts';
import { count, number } from '../../words.ts';
import { exceptionSentences, repeatSentence } from '../repeats.ts';

/** An edit that is made only twice is read faster than a sentence about it. */
const LEAST_TIMES = 3;
const MOST_NAMED = 3;

/** Follows "Read once:": the most frequent edits of production code, each with its exceptions. */
export function readOnce({ repeats, guide, counts }: Assessment): string {
  const edited = new Set(guide.filter(({ reason }) => reason === 'edited').map(({ path }) => path));
  const frequent = repeats.filter(({ places }) => places.filter(({ path }) => edited.has(path)).length >= LEAST_TIMES);
  if (frequent.length === 0) return '';
  const more = frequent.length - MOST_NAMED;
  return [
    ...frequent.slice(0, MOST_NAMED).flatMap((repeat) => [repeatSentence(repeat), ...exceptionSentences(repeat)]),
    ...(more > 0 ? [`And ${count(more, 'more edit')}.`] : []),
    `Without repeats, that leaves ${number(counts.distinct)} of the ${count(counts.review, 'line')}.`,
  ].join(' ');
}
