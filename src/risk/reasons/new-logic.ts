import { nameOf, type ReviewedElement, type ReviewLine } from '../../changes/review-lines.ts';
import { hasTrait, type Trait } from '../../java/traits.ts';
import { highest, sumOf } from '../../totals.ts';
import { count, list, quoted } from '../../words.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

/** A kind of statement that goes wrong in a way that can be named. */
interface Hazard {
  noun: string;
  advice: string;
  fits(has: (trait: Trait) => boolean): boolean;
}

/** Most telling first. The traits `lock`, `resource` and `bound` are left out: a name such as `release` sets them. */
const HAZARDS: Hazard[] = [
  // A bar that only joins flags, or the types of a multi-catch, cannot overflow.
  {
    noun: 'bit operations',
    advice: 'Test negative values and overflow.',
    fits: (has) => has('bitwise') && (has('number') || has('arithmetic') || has('cast')),
  },
  { noun: 'a `try` or `catch`', advice: 'Test the path that fails.', fits: (has) => has('catch') },
];

/** Fewer lines than this, with no hazard and no new branches, are read at a glance. */
const FEWEST_PLAIN_LINES = 30;
const FEWEST_NEW_BRANCHES = 3;

/** The method that holds most of the risk, among those of which there is something to say. */
export const newLogic: Explainer = {
  kind: 'new-logic',
  features: ['reviewAdded', 'newStatementTokens', 'netTokens', 'lineShapes'],
  explain({ review }, risk) {
    const method = highest(review.methods.filter(isNotable), ({ added }) => sumOf(added, risk));
    if (!method) return null;
    const hazards = hazardsIn(method);
    const [first] = hazards;
    const lines = count(method.added.length, method.before ? 'new or edited line' : 'new line');
    const what = first ? `${lines}, with ${list(hazards.slice(0, 2).map(({ noun }) => noun))}` : lines;
    return {
      message: `${quoted(nameOf(method))} has ${what}${branches(method)}.`,
      nextStep: first?.advice ?? 'Check that a test reaches each new path.',
      place: riskiestPlace(first ? method.added.filter((line) => holds(line, first)) : method.added, risk),
    };
  },
};

function isNotable(method: ReviewedElement): boolean {
  if (!method.after || method.added.length === 0) return false;
  return method.added.length >= FEWEST_PLAIN_LINES || branches(method) !== '' || hazardsIn(method).length > 0;
}

function hazardsIn({ added }: ReviewedElement): Hazard[] {
  return HAZARDS.filter((hazard) => added.some((line) => holds(line, hazard)));
}

function holds({ traits }: ReviewLine, { fits }: Hazard): boolean {
  return fits((trait) => hasTrait(traits, trait));
}

function branches({ before, after }: ReviewedElement): string {
  const [from, to] = [before?.complexity ?? 1, after!.complexity];
  if (to - from < FEWEST_NEW_BRANCHES) return '';
  return before ? `; its branches go from ${from - 1} to ${to - 1}` : `; it has ${to - 1} branches`;
}
