import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { median } from 'simple-statistics';
import { trainBoosting } from '../../src/learning/boosting.ts';
import { trainLogistic } from '../../src/learning/logistic.ts';
import { baseRate, logit } from '../../src/learning/odds.ts';
import type { Examples } from '../../src/learning/types.ts';
import { LEVELS, type Level } from '../../src/release/code.ts';
import { labelsOf, MIN_DEFECTIVE, pool, sample } from '../../src/release/examples.ts';
import { LEARNED_FEATURES, learnedRows } from '../../src/release/features/learned.ts';
import { paperRow } from '../../src/release/reference.ts';
import { recentPace, trainLinear } from '../../src/release/scores.ts';
import { type ShippedLevel, type ShippedModel, shippedModel } from '../../src/release/shipped.ts';
import { type Lesson, lessonOf } from '../../src/release/study.ts';
import { openSurveyor } from '../../src/release/survey.ts';
import { TODAY, YEAR } from '../../src/release/time.ts';
import { CACHE } from '../corpus.ts';
import { PROJECTS, withProject } from './projects.ts';

/** One level of one release. */
interface Table {
  learned: Required<Examples>;
  paper: Required<Examples>;
  entries: number;
  fixedWithinAYear: number;
  recentlyFixedPerYear: number;
}

const TRAINING = ['maven', 'nutch', 'openjpa', 'tika', 'zookeeper'];
/** A release counts by the root of its defects, so that no project drowns the others. */
const TYPICAL_DEFECTIVE = 50;

/** Trains on the validation releases of every training project but one. */
export async function trainRelease(without?: string): Promise<ShippedModel> {
  const releases: Record<Level, Table>[] = [];
  for (const name of TRAINING.filter((each) => each !== without)) releases.push(...(await tablesOf(name)));
  return Object.fromEntries(
    LEVELS.map((level) => [level, trainLevel(releases.map((each) => each[level]))]),
  ) as ShippedModel;
}

/** A model that has never seen the project. */
export async function modelWithout(name: string): Promise<ShippedModel> {
  return TRAINING.includes(name) ? trainRelease(name) : shippedModel();
}

function trainLevel(all: Table[]): ShippedLevel {
  const defective = ({ labels }: Examples): number => labels.filter(Boolean).length;
  const tables = all.filter((table) => defective(table.learned) >= MIN_DEFECTIVE);
  const examples = pool(
    tables.map(({ learned }) => ({
      ...learned,
      weights: learned.weights.map((weight) => weight * Math.sqrt(TYPICAL_DEFECTIVE / defective(learned))),
    })),
  );
  // Each release starts from its own rate of defects, so that the models learn only the order within a release.
  const offsets = tables.flatMap(({ learned }) =>
    new Array<number>(learned.labels.length).fill(logit(baseRate(learned.labels, learned.weights))),
  );
  const linear = trainLinear({ ...examples, rows: examples.rows.map((row, at) => [...row, offsets[at]!]) });
  const directions = Object.values(LEARNED_FEATURES).map((column) => column.direction);

  const paper = pool(tables.map((table) => table.paper));
  const balance = (paper.labels.length - defective(paper)) / defective(paper);
  const direct = trainLogistic(
    { ...paper, weights: paper.labels.map((label) => (label ? balance : 1)) },
    { ridge: 1000 },
  );
  const total = (field: 'fixedWithinAYear' | 'recentlyFixedPerYear'): number =>
    all.reduce((sum, table) => sum + table[field], 0);
  return {
    linear: { coefficients: linear.coefficients.slice(0, -1) },
    trees: trainBoosting(examples, { trees: 120, maxDepth: 3, minLeaf: 50, learningRate: 0.08, directions, offsets }),
    usualRate: median(all.map((table) => table.fixedWithinAYear / table.entries)),
    perRecentFix: total('fixedWithinAYear') / total('recentlyFixedPerYear'),
    direct: { intercept: direct.intercept, coefficients: direct.coefficients },
  };
}

/** Kept in the cache under the names of the features: delete the file after changing what one means. */
async function tablesOf(name: string): Promise<Record<Level, Table>[]> {
  const key = createHash('sha1')
    .update(JSON.stringify([LEARNED_FEATURES, PROJECTS[name]]))
    .digest('hex')
    .slice(0, 8);
  const file = join(CACHE, `release-rows-${name}-${key}`);
  if (existsSync(file)) return deserialize(readFileSync(file));
  const tables = await withProject(name, async ({ context, timeline, end, validation }) => {
    const lines = await Promise.all(validation.map((point) => timeline.line(point)));
    const surveyor = await openSurveyor(context, [end, ...lines.flat()], TODAY);
    const result: Record<Level, Table>[] = [];
    for (const line of lines) {
      const lesson = await lessonOf(context, surveyor, line);
      result.push({
        methods: tableOf(lesson, 'methods'),
        classes: tableOf(lesson, 'classes'),
        files: tableOf(lesson, 'files'),
      });
    }
    return result;
  });
  writeFileSync(file, serialize(tables));
  return tables;
}

function tableOf(lesson: Lesson, level: Level): Table {
  const within = (years: number): number[] =>
    labelsOf(
      lesson,
      lesson.defects.filter(({ fix }) => fix.time <= lesson.span.point.time + years * YEAR),
      level,
    );
  const labels = within(2);
  const rows = learnedRows(lesson[level]);
  const { fixed, years } = recentPace(lesson[level]);
  return {
    learned: sample(labels, (row) => rows[row]!),
    paper: sample(labels, (row) => paperRow(lesson[level][row]!, level)),
    entries: rows.length,
    fixedWithinAYear: within(1).filter(Boolean).length,
    recentlyFixedPerYear: fixed / years,
  };
}
