import type { IndexedCommit } from '../../history/types.ts';
import { type Calibration, calibrate, UNCALIBRATED } from '../../learning/calibration.ts';
import { fingerprint, isModelled, type RiskContext } from '../context.ts';
import { buggyCommits, exampleWeight, isMature } from './labels.ts';
import { landingsOf } from './landings.ts';
import { meaningsOf, type Outcome, SCORED_LEVELS, type Scale, type Scales, thresholdsOf } from './levels.ts';
import { buggyCount, FEWEST_BUGGY, recalibration } from './recalibration.ts';
import { refitPoint } from './refit.ts';
import type { ShippedModel } from './shipped-model.ts';
import { shippedScores } from './stored-scores.ts';

/** What scores the changes that follow one refit point. Plain data. */
export interface Model {
  /** From the shipped model's probability to this repository's. */
  calibration: Calibration;
  scales: Scales;
}

/** Raise it when fitting changes, so that stored models are not reused. */
const VERSION = 3;
/** Older commits say little about today's, and a fixed window keeps a replay linear. */
const WINDOW = 3000;
const RECENT = 500;
const FEWEST_FOR_THRESHOLDS = 100;
const FEWEST_FOR_MEANING = 20;

export function modelWithoutHistory(shipped: ShippedModel): Model {
  return { calibration: UNCALIBRATED, scales: shipped.scales };
}

const loaded = new WeakMap<RiskContext, Map<string, Model>>();

/** The model for changes on top of `base`, from the ancestors of its refit point and the fixes known there. */
export async function modelFor(context: RiskContext, base: string | null): Promise<Model> {
  const { history, bugs, shipped } = context;
  const point = refitPoint(history, base);
  if (point === null) return modelWithoutHistory(shipped);
  const models = loaded.get(context) ?? new Map<string, Model>();
  loaded.set(context, models);
  const key = `${history.epoch} ${point}`;
  if (!models.has(key)) {
    // The labels are in the name, because a tracker can change its mind about an old fix.
    const buggy = buggyCommits(await bugs.fixesAt(point));
    const name = `risk-model-${fingerprint([VERSION, context.id, point, [...buggy].sort()])}`;
    const saved = history.derived.read(name);
    const model: Model = saved ? JSON.parse(saved.toString()) : await fitModel(context, point, buggy);
    if (!saved) history.derived.write(name, JSON.stringify(model));
    models.set(key, model);
  }
  return models.get(key)!;
}

interface PastOutcome extends Outcome {
  mature: boolean;
}

async function fitModel(context: RiskContext, point: string, buggy: Set<string>): Promise<Model> {
  const { history, shipped } = context;
  const now = history.commit(point).committedAt;
  const commits = history
    .ancestry(point)
    .commits.filter((commit) => isModelled(context, commit))
    .slice(-WINDOW);
  const examples = (await shippedScores(context, commits)).map((score, at) => {
    const commit = commits[at]!;
    const weight = exampleWeight(commit, buggy.has(commit.id), now);
    return { shipped: score, commit, weight, buggy: buggy.has(commit.id), mature: isMature(commit, now) };
  });
  const calibration = recalibration(examples.filter(({ weight }) => weight > 0));
  const outcomes = new Map<IndexedCommit, PastOutcome>(
    examples.map(({ commit, shipped, buggy, mature }) => [
      commit,
      { probability: calibrate(calibration, shipped), buggy, mature },
    ]),
  );
  const landings = landingsOf(history, point)
    .map((landing) => landing.commits.flatMap((commit) => outcomes.get(commit) ?? []))
    .filter((parts) => parts.length > 0);
  const inherited = (kind: keyof Scales) => recalibrated(shipped.scales[kind], calibration);
  const scales = {
    commit: scaleOf([...outcomes.values()], inherited('commit')),
    net: scaleOf(landings.map(together), inherited('net')),
  };
  return { calibration, scales };
}

/** A landing needs a fix if any of its commits does. Its net change was never analysed, so this stands in for it. */
function together(parts: PastOutcome[]): PastOutcome {
  return {
    probability: 1 - parts.reduce((clean, { probability }) => clean * (1 - probability), 1),
    buggy: parts.some(({ buggy }) => buggy),
    mature: parts.every(({ mature }) => mature),
  };
}

function recalibrated(scale: Scale, calibration: Calibration): Scale {
  return { ...scale, medium: calibrate(calibration, scale.medium), high: calibrate(calibration, scale.high) };
}

function scaleOf(outcomes: PastOutcome[], inherited: Scale): Scale {
  if (outcomes.length < FEWEST_FOR_THRESHOLDS) return inherited;
  const usual = thresholdsOf(outcomes.slice(-RECENT).map(({ probability }) => probability));
  // Where every change is small, the largest tenth of them is still not high.
  const thresholds = {
    high: Math.max(usual.high, inherited.medium),
    medium: Math.max(usual.medium, inherited.medium / 2),
  };
  const mature = outcomes.filter((outcome) => outcome.mature);
  const own = meaningsOf(mature, thresholds, 'repository');
  const meanings = { ...inherited.meanings };
  for (const level of buggyCount(mature) >= FEWEST_BUGGY ? SCORED_LEVELS : []) {
    if (own[level].changes >= FEWEST_FOR_MEANING) meanings[level] = own[level];
  }
  return { ...thresholds, meanings };
}
