import { memoised } from '../../collections.ts';
import type { Feature, Profile } from './profiles.ts';

interface Column {
  value: Feature;
  /** Projects differ in pace, so a figure from history is taken relative to the release's mean. */
  relative?: boolean;
}

const SIDE_FOLDER = /(^|[/-])(examples?|samples?|demos?|tools?|tooling|contrib|sandbox)\//;

export const LEARNED_FEATURES: Record<string, Column> = {
  size: { value: ({ unit }) => unit.size },
  words: { value: ({ unit }) => unit.words },
  calls: { value: ({ unit }) => unit.calls },
  sideCode: { value: ({ enclosing }) => Number(SIDE_FOLDER.test(enclosing.file.path)) },
  age: { value: ({ activity }) => activity.age },
  quiet: { value: ({ activity }) => activity.quiet },
  heat: { value: ({ activity }) => activity.heat, relative: true },
  fixHeat: { value: ({ activity }) => activity.fixHeat, relative: true },
  fileFixHeat: { value: ({ enclosing }) => enclosing.activity.fixHeat, relative: true },
  folderFixHeat: { value: ({ enclosing }) => enclosing.folderFixHeat, relative: true },
  usedFixHeat: { value: ({ enclosing }) => enclosing.usedFixHeat, relative: true },
};

/** Takes all of one level of a release: every column is on log scale, and centred on that release. */
export const learnedRows = memoised((profiles: Profile[]): number[][] => {
  const columns = Object.values(LEARNED_FEATURES).map(({ value, relative }) => {
    const values = new Float64Array(profiles.length);
    for (let row = 0; row < values.length; row++) values[row] = value(profiles[row]!);
    const unit = (relative && mean(values)) || 1;
    for (let row = 0; row < values.length; row++) values[row] = Math.log1p(values[row]! / unit);
    return { values, centre: mean(values) };
  });
  return profiles.map((_, row) => columns.map(({ values, centre }) => values[row]! - centre));
});

function mean(values: Float64Array): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}
