import { expect, it } from 'vitest';
import { auc } from '../../src/learning/measures.ts';
import { seededRandom } from '../../src/learning/random.ts';
import { exampleWeight } from '../../src/risk/labels.ts';
import { fitOwnModel, NO_OWN_MODEL, ownProbability } from '../../src/risk/own-model.ts';

function examples(count, chance, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const example = { row: [random(), random()], shipped: 0.02 + 0.4 * random(), weight: 1 };
    return { ...example, buggy: random() < chance(example) };
  });
}

it('takes over where its back-test beats the shipped model', () => {
  const local = ({ row }) => (row[0] > 0.7 ? 0.6 : 0.03);
  const model = fitOwnModel(examples(900, local));
  const later = examples(500, local, 2);
  const scores = later.map((example) => ownProbability(model, example));
  expect(model.weight).toBeGreaterThan(0.5);
  expect(
    auc(
      scores,
      later.map(({ buggy }) => Number(buggy)),
    ),
  ).toBeGreaterThan(0.8);
});

it('only recalibrates where it cannot', () => {
  const model = fitOwnModel(examples(900, ({ shipped }) => shipped / 2));
  expect(model.weight).toBe(0);
  expect(ownProbability(model, { row: [0, 0], shipped: 0.2 })).toBeCloseTo(0.1, 1);
});

it('does not take a history without recognisable fixes for one without bugs', () => {
  expect(fitOwnModel(examples(900, () => 0))).toBe(NO_OWN_MODEL);
});

it('does not take a recent commit for a clean one', () => {
  const weightAfter = (days, buggy) => exampleWeight({ committedAt: 0 }, buggy, days * 86_400);
  expect([weightAfter(60, false), weightAfter(60, true), weightAfter(100, true)]).toEqual([0, 0, 1]);
  expect(weightAfter(100, false)).toBeCloseTo(0.5, 1);
  expect(weightAfter(730, false)).toBeCloseTo(0.8, 1);
});
