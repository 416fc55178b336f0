import type { Feature, Profile } from './profiles.ts';

interface Column {
  value: Feature;
  /** Projects differ in pace, so a figure from history is taken relative to the release's mean. */
  relative?: boolean;
  /** Whether the risk may only rise (1) or only fall (-1) with it. */
  direction: 1 | 0 | -1;
}

const SIDE_FOLDER = /(^|[/-])(examples?|samples?|demos?|tools?|tooling|contrib|sandbox)\//;

function history(value: Feature): Column {
  return { value, relative: true, direction: 1 };
}

export const LEARNED_FEATURES: Record<string, Column> = {
  size: { value: ({ unit }) => unit.size, direction: 1 },
  complexity: { value: ({ unit }) => unit.complexity, direction: 1 },
  age: { value: ({ activity }) => activity.age, direction: 0 },
  quiet: { value: ({ activity }) => activity.quiet, direction: -1 },
  recentHeat: history(({ activity }) => activity.recentHeat),
  heat: history(({ activity }) => activity.heat),
  fixHeat: history(({ activity }) => activity.fixHeat),
  riskHeat: history(({ activity }) => activity.riskHeat),
  maxC: history(({ activity }) => activity.maxC),
  sumC: history(({ activity }) => activity.sumC),
  lineRisk: history(({ lineRisk }) => lineRisk),
  sideCode: { value: ({ unit }) => Number(SIDE_FOLDER.test(unit.path)), direction: -1 },
  fileSize: { value: ({ surroundings }) => surroundings.file.size, direction: 0 },
  fileHeat: history(({ surroundings }) => surroundings.activity.heat),
  fileFixHeat: history(({ surroundings }) => surroundings.activity.fixHeat),
  imports: { value: ({ unit }) => unit.file.imports.length, direction: 1 },
  importers: { value: ({ surroundings }) => surroundings.importers.files, direction: 0 },
  importedFixHeat: history(({ surroundings }) => meanFixHeat(surroundings.imported)),
  importersFixHeat: history(({ surroundings }) => meanFixHeat(surroundings.importers)),
  folderFixHeat: history(({ surroundings }) => meanFixHeat(surroundings.folder)),
};

/** Takes all of one level of a release: every column is on log scale, and centred on that release. */
export function learnedRows(profiles: Profile[]): number[][] {
  const columns = Object.values(LEARNED_FEATURES).map(({ value, relative }) => {
    const values = new Float64Array(profiles.length);
    for (let row = 0; row < values.length; row++) values[row] = value(profiles[row]!);
    const unit = (relative && mean(values)) || 1;
    for (let row = 0; row < values.length; row++) values[row] = Math.log1p(values[row]! / unit);
    return { values, centre: mean(values) };
  });
  return profiles.map((_, row) => columns.map(({ values, centre }) => values[row]! - centre));
}

function meanFixHeat({ files, fixHeat }: Profile['surroundings']['folder']): number {
  return fixHeat / (files + 1);
}

function mean(values: Float64Array): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}
