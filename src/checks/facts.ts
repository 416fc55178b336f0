import type { FactFinding, Location } from './types.ts';

const LONGEST_NAME = 150;

/** A routine fact about files other than Java. */
export function fact(message: string, places: Location[]): FactFinding {
  const spans = message
    .split('`')
    .map((text, at) => (at % 2 === 1 && text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text));
  return { type: 'beyond-java', routine: true, message: spans.join('`'), places: places as FactFinding['places'] };
}

/** A fact that the diff does not show, or whose weight it does not. */
export function notable(message: string, places: Location[]): FactFinding {
  return { ...fact(message, places), routine: false };
}

/** `places` is not empty. */
export function testFact(message: string, places: Location[]): FactFinding {
  return { type: 'tests', routine: false, message, places: places as FactFinding['places'] };
}
