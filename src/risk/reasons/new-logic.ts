import { hasTrait, type Trait } from '../../java/traits.ts';
import { count, list, quoted } from '../../words.ts';
import { nameOf, type ReviewedElement } from '../review.ts';
import { highest, sumOf } from '../tally.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

/** The kinds of statement that go wrong in a way that can be named, most telling first. */
const DELICATE: [Trait, noun: string, advice: string][] = [
  ['lock', 'locking', 'Check what another thread can see between these lines.'],
  ['resource', 'resource handling', 'Check that everything is released when an exception is thrown.'],
  ['bitwise', 'bit operations', 'Test negative values and overflow.'],
  ['bound', 'bounds', 'Test the empty, first and last cases.'],
  ['catch', 'exception handling', 'Test the path that fails.'],
  ['nullCheck', 'null checks', 'Test it with the value absent.'],
];

/** Fewer plain lines than this are read at a glance. */
const FEWEST_LINES = 10;

export const newLogic: Explainer = {
  kind: 'new-logic',
  features: ['reviewAdded', 'statements', 'newStatements', 'newStatementTokens', 'netTokens', 'lineShapes'],
  explain({ review }, risk) {
    const method = highest(review.methods, ({ added }) => sumOf(added, risk));
    if (!method?.after || method.added.length === 0) return null;
    const delicate = DELICATE.filter(([trait]) => method.added.some(({ traits }) => hasTrait(traits, trait)));
    if (method.added.length < FEWEST_LINES && delicate.length === 0 && complexity(method) === '') return null;
    const nouns = delicate.slice(0, 2).map(([, noun]) => noun);
    const lines = count(method.added.length, method.before ? 'new or edited line' : 'new line');
    const what = `${lines}${nouns.length > 0 ? `, with ${list(nouns)}` : ''}`;
    return {
      message: `${quoted(nameOf(method))} has ${what}${complexity(method)}.`,
      nextStep: delicate[0]?.[2] ?? 'Check that a test reaches each new path.',
      place: riskiestPlace(method.added, risk),
    };
  },
};

function complexity({ before, after }: ReviewedElement): string {
  const [from, to] = [before?.complexity ?? 1, after!.complexity];
  if (to - from < 2) return '';
  return before ? `; its branches go from ${from - 1} to ${to - 1}` : `; it branches ${to - 1} times`;
}
