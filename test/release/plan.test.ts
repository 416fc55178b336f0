import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseOwners } from '../../src/release/advice/owners.ts';
import { choosePlan } from '../../src/release/advice/plan.ts';

const entry = (name, probability, size, changed = true) => ({
  name,
  probability,
  regression: probability,
  size,
  changed,
});

test('several small methods beat one giant that would use up the budget', () => {
  const methods = [entry('old', 0.9, 300, false), entry('giant', 0.3, 100), entry('a', 0.2, 50), entry('b', 0.2, 50)];
  const plan = choosePlan(methods, 0.2);
  expect(plan.methods.map((method) => method.name)).toEqual(['a', 'b']);
  expect(plan.codeShare).toBe(0.2);
  expect(plan.bugShare).toBeCloseTo(0.25);
});

test('the plan goes by what the release may have broken, not by standing risk', () => {
  const methods = [
    { ...entry('giant', 0.9, 10), regression: 0.01 },
    { ...entry('rewritten', 0.02, 10), regression: 0.03 },
  ];
  expect(choosePlan(methods, 1, 1)).toMatchObject({ methods: [{ name: 'rewritten' }], changedBugShare: 0.75 });
});

test('a plan of several methods keeps to its budget, and to changed code', () => {
  const method = fc.record({
    probability: fc.double({ min: 0.001, max: 1, noNaN: true }),
    regression: fc.double({ min: 0.001, max: 1, noNaN: true }),
    size: fc.integer({ min: 1, max: 200 }),
    changed: fc.boolean(),
  });
  const holds = fc.property(
    fc.array(method, { maxLength: 80, size: 'max' }),
    fc.double({ min: 0.01, max: 1, noNaN: true }),
    (methods, budget) => {
      const plan = choosePlan(methods, budget);
      expect(plan.methods.every((each) => each.changed)).toBe(true);
      expect(plan.methods.length).toBeLessThanOrEqual(20);
      if (plan.methods.length > 1) expect(plan.codeShare).toBeLessThanOrEqual(budget + 1e-9);
    },
  );
  fc.assert(holds, { seed: 1 });
});

test('the budget alone decides how unlikely a method may be', () => {
  expect(choosePlan([entry('likely', 0.5, 10), entry('unlikely', 0.01, 10)], 1).methods).toHaveLength(2);
});

test.each([
  ['README.md', ['@all']],
  ['core/src/A.java', ['@java', 'ada@example.com']],
  ['docs/A.java', ['@docs']],
  ['docs/deep/A.java', ['@java', 'ada@example.com']],
  ['x/apps/y/A.java', ['@apps']],
  ['vendor/A.java', []],
  ['x/vendor/a.txt', ['@all']],
  ['my (old) code/A.java', ['@old']],
])('CODEOWNERS gives %s to %j', (path, owners) => {
  const lines = ['# Owners', '* @all', '*.java @java ada@example.com # ask @nobody', 'docs/* @docs', 'apps/ @apps'];
  expect(parseOwners([...lines, '/vendor', '/my\\ (old)\\ code/ @old'].join('\r\n'))(path)).toEqual(owners);
});
