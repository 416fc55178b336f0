// The facts of a risk report in their order, whatever the format.
import type { Effect, Fact, Warning } from '../../checks/results.ts';
import type { Location } from '../../checks/types.ts';
import type { Assessment } from '../../risk/types.ts';
import { factsOn } from './findings.ts';

const MOST_WARNINGS = 12;
const MOST_EFFECTS = 5;
const MOST_FACTS = 20;
const MOST_PLACES = 4;

export interface Item {
  sentence: string;
  /** The main place first. */
  places: Location[];
  /** How many more places it has. */
  morePlaces: number;
}

export interface Section {
  heading: string;
  items: Item[];
  /** How many more items the JSON has. */
  more: number;
}

/** Only those with something in them. */
export function sections(assessment: Assessment): Section[] {
  // An effect that is also a warning is told once.
  const warned = new Set(assessment.warnings.map(({ message }) => message));
  const effects = assessment.effects.filter(({ message }) => !warned.has(message));
  return [
    section('Check these', assessment.warnings, MOST_WARNINGS),
    section('Behaves differently', effects, MOST_EFFECTS),
    section('Tests', factsOn(assessment, 'tests').filter(isNotable), MOST_FACTS),
    section('Beyond Java', factsOn(assessment, 'beyond-java').filter(isNotable), MOST_FACTS),
  ].filter(({ items }) => items.length > 0);
}

/** The facts that share one quiet line. */
export function routine({ facts }: Assessment): Section {
  return section(
    'In brief:',
    facts.filter((fact) => !isNotable(fact)),
    MOST_FACTS,
  );
}

function isNotable({ routine }: Fact): boolean {
  return !routine;
}

function section(heading: string, results: (Warning | Effect | Fact)[], most: number): Section {
  return { heading, items: results.slice(0, most).map(item), more: Math.max(0, results.length - most) };
}

function item(result: Warning | Effect | Fact): Item {
  const { message, path, line, related } = result;
  // A warning that has no added line gives its place as the first related one.
  const all = line === null && related[0]?.path === path ? related : [{ path, line }, ...related];
  const places = [...new Map(all.map((place) => [`${place.line} ${place.path}`, place])).values()];
  return {
    sentence: 'nextStep' in result ? `${message} ${result.nextStep}` : message,
    places: places.slice(0, MOST_PLACES),
    morePlaces: Math.max(0, places.length - MOST_PLACES),
  };
}

/** `40`, or `40–71`. */
export function lineSpan({ line, endLine }: Pick<Location, 'line' | 'endLine'>, dash = '–'): string {
  return endLine !== undefined && endLine !== line ? `${line}${dash}${endLine}` : String(line);
}
