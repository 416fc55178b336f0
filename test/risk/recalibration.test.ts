import { expect, it } from 'vitest';
import { calibrate, UNCALIBRATED } from '../../src/learning/calibration.ts';
import { seededRandom } from '../../src/learning/random.ts';
import { exampleWeight } from '../../src/risk/model/labels.ts';
import { recalibration } from '../../src/risk/model/recalibration.ts';

function examples(count, chance) {
  const random = seededRandom(1);
  return Array.from({ length: count }, () => {
    const shipped = 0.02 + 0.4 * random();
    return { shipped, weight: 1, buggy: random() < chance(shipped) };
  });
}

it.each([0.5, 2])("follows a repository whose rate of bugs is %d times the shipped model's", (factor) => {
  const calibration = recalibration(examples(2000, (shipped) => shipped * factor));
  expect(calibrate(calibration, 0.2)).toBeCloseTo(0.2 * factor, 1);
});

it('follows the newer commits when the rate has changed', () => {
  const [calm, rough] = [examples(2000, () => 0.05), examples(2000, () => 0.45)];
  expect(calibrate(recalibration([...rough, ...calm]), 0.22)).toBeLessThan(0.2);
  expect(calibrate(recalibration([...calm, ...rough]), 0.22)).toBeGreaterThan(0.3);
});

it('does not take a history without recognisable fixes for one without bugs', () => {
  expect(recalibration(examples(900, () => 0))).toBe(UNCALIBRATED);
});

it('does not take a recent commit for a clean one', () => {
  const weightAfter = (days, buggy) => exampleWeight({ committedAt: 0 }, buggy, days * 86_400);
  expect([weightAfter(60, false), weightAfter(60, true), weightAfter(100, true)]).toEqual([0, 0, 1]);
  expect(weightAfter(100, false)).toBeCloseTo(0.5, 1);
  expect(weightAfter(730, false)).toBeCloseTo(0.8, 1);
});
