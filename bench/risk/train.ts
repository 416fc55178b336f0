// Rebuilds the shipped model. It sees no test row of JIT-Defects4J and no held-out project.
import { writeFileSync } from 'node:fs';
import { groupBy } from '../../src/collections.ts';
import { type Calibration, calibrate, fitCalibration } from '../../src/learning/calibration.ts';
import { packagePath } from '../../src/package-path.ts';
import { fingerprint } from '../../src/risk/context.ts';
import { meaningsOf, type Outcome, type Scale, thresholdsOf } from '../../src/risk/model/levels.ts';
import { recalibration } from '../../src/risk/model/recalibration.ts';
import { netProbability, SHIPPED_MODEL_PATH, type ShippedModel } from '../../src/risk/model/shipped-model.ts';
import { dealProjects, saveFolds } from './folds.ts';
import { type NetSample, netSamplesOf } from './net-changes.ts';
import { nameOf, projectsOf } from './project.ts';
import { type Sample, trainingSamples } from './samples.ts';
import { isTraced, scoresOf, trainEnsemble, trainLines } from './training.ts';

const NET_CHANGES_PER_PROJECT = 25;
/** The share of pull requests that hold a single commit. */
const SINGLE_SHARE = 0.5;

function train(some: Sample[]) {
  return { ...trainEnsemble(some), lines: trainLines(some) };
}

function scaleOf(outcomes: Outcome[]): Scale {
  const thresholds = thresholdsOf(outcomes.map(({ probability }) => probability));
  return { ...thresholds, meanings: meaningsOf(outcomes, thresholds, 'shipped') };
}

const samples = (await trainingSamples()).filter(({ blame }) => blame?.timeSplit !== 'test');
const folds = dealProjects(samples).map((projects) => ({
  projects,
  model: train(samples.filter(({ project }) => !projects.includes(project))),
}));

/** Scales come from models that never saw the project, since that is what a new user gets. */
function unseen<Item extends Sample | NetSample>(items: Item[]): (Item & { score: number })[] {
  return folds.flatMap(({ projects, model }) => {
    const own = items.filter(({ project }) => projects.includes(project));
    return scoresOf(model, own).map((score, at) => ({ ...own[at]!, score }));
  });
}

const scored = unseen(samples.filter((each) => each.features && isTraced(each)));
const calibration = fitCalibration(
  scored.map(({ score }) => score),
  scored.map(({ traced }) => Number(!!traced)),
  { weights: scored.map(({ weight }) => weight) },
);
const commits = scored.map((each) => ({
  ...each,
  probability: calibrate(calibration, each.score),
  buggy: !!each.traced,
}));

const byProject = groupBy(commits, ({ project }) => project);
const netSamples: NetSample[] = [];
for (const project of projectsOf('training').filter((each) => byProject.has(nameOf(each))))
  netSamples.push(...(await netSamplesOf(project, NET_CHANGES_PER_PROJECT)));

/** The shift to its project's rate of bugs that a change of that time would get. */
function shiftAt({ project, time }: NetSample): Calibration {
  const earlier = byProject.get(project)!.filter((each) => each.time < time);
  return recalibration(earlier.map(({ probability, buggy, weight }) => ({ shipped: probability, buggy, weight })));
}

const nets = unseen(netSamples.filter(({ project, time }) => time >= byProject.get(project)![0]!.time));
const net = fitCalibration(
  nets.map((each) => calibrate(shiftAt(each), calibrate(calibration, each.score))),
  nets.map(({ buggy }) => Number(buggy)),
);
const stride = Math.ceil((commits.length * (1 - SINGLE_SHARE)) / (nets.length * SINGLE_SHARE));
const scales = {
  commit: scaleOf(commits),
  net: scaleOf([
    ...commits.filter((_, at) => at % stride === 0),
    ...nets.map((each) => ({
      ...each,
      probability: netProbability(net, calibrate(calibration, each.score), each.commits),
    })),
  ]),
};

function complete(trained: ReturnType<typeof train>): ShippedModel {
  const model = { ...trained, calibration, net, scales };
  return { id: fingerprint(model), ...model };
}

const shipped = complete(train(samples));
saveFolds(
  shipped,
  folds.map(({ projects, model }) => ({ projects, model: complete(model) })),
);
writeFileSync(packagePath(SHIPPED_MODEL_PATH), `${JSON.stringify(shipped)}\n`);
const counts = {
  blamed: samples.filter(({ features, blame }) => features && blame).length,
  traced: commits.length,
  regressions: samples.filter(({ features, regression }) => features && regression).length,
  netChanges: nets.length,
};
console.log(JSON.stringify({ id: shipped.id, counts, calibration, net, scales }));
