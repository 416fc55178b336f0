import { memoised } from '../../collections.ts';
import type { ReleaseContext } from '../context.ts';
import type { Dataset, OpenDataset, TrainingRelease } from '../dataset/dataset.ts';
import { MIN_DEFECTIVE } from '../dataset/examples.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import type { ShippedModel } from '../ranking/shipped-model.ts';
import { stored } from '../stored.ts';
import type { Impact } from '../types.ts';
import { FACTORS, factorRows, LEFT_OUT } from './factors.ts';
import { breakageLabels, surpriseLabels } from './labels.ts';
import { type ImpactModel, predictImpact, trainImpact } from './model.ts';

export interface Forecast extends Omit<Impact, 'leaders'> {
  /** One for each file. */
  scores: number[];
}

const ELSEWHERE = 'The earlier releases have too few examples, so the model is one learned from other projects.';

interface Learned {
  model: ImpactModel;
  caveat: string | null;
}

type Both<Value> = Record<'breakage' | 'surprise', Value>;

export function forecastImpact(models: Both<Learned>, target: ReleaseSnapshot, shipped: ShippedModel): Both<Forecast> {
  const rows = factorRows(target, shipped);
  function forecast({ model, caveat }: Learned): Forecast {
    const { threshold, devianceExplained, factors } = model;
    return { threshold, caveat, devianceExplained, factors, scores: predictImpact(model, rows, FACTORS) };
  }
  return { breakage: forecast(models.breakage), surprise: forecast(models.surprise) };
}

/** Reading the earlier releases takes longer than the one in question, so what they teach is kept. */
export function storedImpactModels(
  { history, config }: ReleaseContext,
  { lines, fixes, whole }: OpenDataset,
  shipped: ShippedModel,
): Promise<Both<Learned>> {
  const inputs = [lines, fixes, shipped, config.ignore, config.tests];
  return stored(history, 'release-impact-1', inputs, async () => impactModels(await whole(), shipped));
}

/** Learns breakages and surprises from the earlier releases, or takes other projects' where those have too few. */
export function impactModels({ trainingReleases, fixes }: Dataset, shipped: ShippedModel): Both<Learned> {
  const tableOf = memoised((release: TrainingRelease) => factorRows(release, shipped));

  function learn(label: (release: TrainingRelease) => number[] | null, leftOut?: string): ImpactModel | null {
    const labelled = trainingReleases.map(label);
    const labels = labelled.flatMap((each) => each ?? []);
    const examples = labels.filter(Boolean).length;
    if (examples < MIN_DEFECTIVE || examples === labels.length) return null;
    const rows = trainingReleases.filter((_, at) => labelled[at]).flatMap(tableOf);
    const model = trainImpact({ rows, labels }, FACTORS, { first: 'defect_odds', leftOut });
    return model.factors.length > 0 ? model : null;
  }

  function breakage(): Learned {
    const severe = learn((release) => breakageLabels(release));
    if (severe) return { model: severe, caveat: null };
    const lack = fixes.some((fix) => fix.bug?.severity)
      ? 'Too few bugs are marked severe'
      : 'No tracker gives severities';
    const caveat = `${lack}, so every bug in code that had shipped before counts.`;
    const any = learn((release) => breakageLabels(release, () => true));
    return any ? { model: any, caveat } : { model: shipped.breakage, caveat: `${caveat} ${ELSEWHERE}` };
  }

  const surprise = learn((release) => surpriseLabels(release, fixes), LEFT_OUT.surprise);
  return {
    breakage: breakage(),
    surprise: { model: surprise ?? shipped.surprise, caveat: surprise ? null : ELSEWHERE },
  };
}
