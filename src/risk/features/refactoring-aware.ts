import { CATEGORIES } from '../../changes/categories.ts';
import type { ChangedLine, ElementChange } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import type { Subject } from '../../history/evidence/subject.ts';
import { sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

const PAPER_CATEGORIES = CATEGORIES.filter((category) => category !== 'Cosmetic');

/** Made once: building these names for every commit took longer than counting. */
const NAMES = {
  lines: PAPER_CATEGORIES.map((category) => `lines.${category}`),
  class: PAPER_CATEGORIES.map((category) => `class.${category}`),
  method: PAPER_CATEGORIES.map((category) => `method.${category}`),
};

/**
 * The CAT paper's 66 metrics, over production code: lines in each of the 18 categories; and, for classes and for
 * methods, how many were changed in each of six ways, with the mean lines of each category.
 */
export function refactoringAware({ change: { files, elements } }: Subject): Features {
  const code: ChangedLine[] = [];
  for (const { kind, added, deleted } of files) {
    if (kind !== 'production') continue;
    for (const line of added.concat(deleted)) if (line.category !== 'Cosmetic') code.push(line);
  }
  const classes = new Map(elements.filter(({ kind }) => kind === 'class').map((each) => [classKey(each), each]));
  const owners = elements.map((element) => classes.get(classKey(element)));
  const inElements = code.filter(({ element }) => element >= 0);
  const features: Features = {};
  countCategories(features, NAMES.lines, [code]);
  measureUnits(
    features,
    'class',
    groupBy(inElements, ({ element }) => owners[element]),
  );
  measureUnits(
    features,
    'method',
    groupBy(inElements, ({ element }) => elements[element]),
  );
  return features;
}

function classKey({ before, after }: ElementChange): string {
  const { path, key } = (after ?? before)!;
  return `${path}:${key.split('#', 1)[0]}`;
}

function measureUnits(
  features: Features,
  kind: 'class' | 'method',
  all: Map<ElementChange | undefined, ChangedLine[]>,
) {
  const units = [...all.keys()].filter((element): element is ElementChange => element?.kind === kind);
  const groups = units.map((unit) => all.get(unit)!);
  const having = (tactic: string) => sumOf(groups, (lines) => lines.some(({ category }) => category.includes(tactic)));
  features[`${kind}.added`] = sumOf(units, ({ before }) => !before);
  features[`${kind}.removed`] = sumOf(units, ({ after }) => !after);
  features[`${kind}.moved`] = having('Move');
  features[`${kind}.refactored`] = having('Refactoring');
  features[`${kind}.propagated`] = having('Propagation');
  features[`${kind}.updated`] = sumOf(units, ({ before, after, behaviour }) => !!before && !!after && behaviour);
  countCategories(features, NAMES[kind], groups);
}

/** The mean, over groups of lines, of the number in each category. */
function countCategories(features: Features, names: string[], groups: ChangedLine[][]): void {
  const counts = new Map<string, number>();
  for (const lines of groups) for (const { category } of lines) counts.set(category, (counts.get(category) ?? 0) + 1);
  for (const [at, category] of PAPER_CATEGORIES.entries()) {
    features[names[at]!] = (counts.get(category) ?? 0) / Math.max(1, groups.length);
  }
}
