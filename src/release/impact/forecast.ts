import type { Dataset, TrainingRelease } from '../dataset/dataset.ts';
import { MIN_DEFECTIVE } from '../dataset/examples.ts';
import type { ShippedModel } from '../ranking/shipped-model.ts';
import type { Impact } from '../types.ts';
import { FACTORS, factorRows } from './factors.ts';
import { breakageLabels, surpriseLabels } from './labels.ts';
import { predictImpact, trainImpact } from './model.ts';

export interface Forecast extends Omit<Impact, 'leaders'> {
  /** One for each file; null when there is no answer. */
  scores: number[] | null;
}

/** Learns breakages and surprises from the earlier releases, and predicts them for this one. */
export function forecastImpact(
  { target, trainingReleases, fixes }: Dataset,
  shipped: ShippedModel,
): { breakage: Forecast; surprise: Forecast } {
  const tables = trainingReleases.map((release) => factorRows(release, shipped));
  const own = factorRows(target, shipped);

  function forecast(what: string, label: (release: TrainingRelease) => number[] | null, leftOut?: string): Forecast {
    const labelled = trainingReleases.map(label);
    const labels = labelled.flatMap((each) => each ?? []);
    const examples = labels.filter(Boolean).length;
    if (examples < MIN_DEFECTIVE || examples === labels.length) {
      const caveat = `No answer on ${what}s: it takes ${MIN_DEFECTIVE} known ones in earlier releases, and they have ${examples}.`;
      return { scores: null, threshold: null, caveat, devianceExplained: 0, factors: [] };
    }
    const { intercept, weights, ...model } = trainImpact(
      { rows: tables.filter((_, at) => labelled[at]).flat(), labels },
      FACTORS,
      { first: 'defect_odds', leftOut },
    );
    if (model.factors.length > 0)
      return { ...model, scores: predictImpact({ intercept, weights, ...model }, own, FACTORS), caveat: null };
    return {
      ...model,
      scores: null,
      threshold: null,
      caveat: `No answer on ${what}s: no factor told the earlier ones apart.`,
    };
  }

  function breakage(): Forecast {
    const severe = forecast('breakage', (release) => breakageLabels(release));
    if (severe.scores) return severe;
    const any = forecast('breakage', (release) => breakageLabels(release, () => true));
    const lack = fixes.some((fix) => fix.bug?.severity)
      ? 'Too few bugs are marked severe'
      : 'No tracker gives severities';
    return { ...any, caveat: any.caveat ?? `${lack}, so every bug in code that had shipped before counts.` };
  }

  return {
    breakage: breakage(),
    surprise: forecast('surprise', (release) => surpriseLabels(release, fixes), 'pre_defects'),
  };
}
