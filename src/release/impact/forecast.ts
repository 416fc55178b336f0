import { memoised } from '../../collections.ts';
import type { Dataset, TrainingRelease } from '../dataset/dataset.ts';
import { MIN_DEFECTIVE } from '../dataset/examples.ts';
import type { ShippedModel } from '../ranking/shipped-model.ts';
import type { Impact } from '../types.ts';
import { FACTORS, factorRows, LEFT_OUT } from './factors.ts';
import { breakageLabels, surpriseLabels } from './labels.ts';
import { type ImpactModel, predictImpact, trainImpact } from './model.ts';

export interface Forecast extends Omit<Impact, 'leaders'> {
  /** One for each file. */
  scores: number[];
}

const ELSEWHERE = 'The earlier releases have too few examples, so the model is one learned from other projects.';

/** Predicts breakages and surprises from the earlier releases, or from other projects where those have too few. */
export function forecastImpact(
  { target, trainingReleases, fixes }: Dataset,
  shipped: ShippedModel,
): { breakage: Forecast; surprise: Forecast } {
  const tableOf = memoised((release: TrainingRelease) => factorRows(release, shipped));
  const own = factorRows(target, shipped);

  function learn(label: (release: TrainingRelease) => number[] | null, leftOut?: string): ImpactModel | null {
    const labelled = trainingReleases.map(label);
    const labels = labelled.flatMap((each) => each ?? []);
    const examples = labels.filter(Boolean).length;
    if (examples < MIN_DEFECTIVE || examples === labels.length) return null;
    const rows = trainingReleases.filter((_, at) => labelled[at]).flatMap(tableOf);
    const model = trainImpact({ rows, labels }, FACTORS, { first: 'defect_odds', leftOut });
    return model.factors.length > 0 ? model : null;
  }

  function forecast(model: ImpactModel, ...caveats: string[]): Forecast {
    const { threshold, devianceExplained, factors } = model;
    const scores = predictImpact(model, own, FACTORS);
    return { threshold, caveat: caveats.join(' ') || null, devianceExplained, factors, scores };
  }

  function breakage(): Forecast {
    const severe = learn((release) => breakageLabels(release));
    if (severe) return forecast(severe);
    const lack = fixes.some((fix) => fix.bug?.severity)
      ? 'Too few bugs are marked severe'
      : 'No tracker gives severities';
    const caveat = `${lack}, so every bug in code that had shipped before counts.`;
    const any = learn((release) => breakageLabels(release, () => true));
    return any ? forecast(any, caveat) : forecast(shipped.breakage, caveat, ELSEWHERE);
  }

  const surprise = learn((release) => surpriseLabels(release, fixes), LEFT_OUT.surprise);
  return { breakage: breakage(), surprise: surprise ? forecast(surprise) : forecast(shipped.surprise, ELSEWHERE) };
}
