import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { missingGuard } from '../../src/checks/rules/missing-guard.ts';
import { undoneFix } from '../../src/checks/rules/undone-fix.ts';
import { openProject, renderCheck, riskSarif } from '../../src/library/index.ts';
import { path, source } from '../risk/shop.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { hiddenField } from './example-rule.ts';

// The one line that a new check adds to the list.
vi.mock('../../src/checks/rules.ts', async (listed) => ({
  ...(await listed()),
  ...(await import('./example-rule.ts')),
}));

const cart = (...lines) => ({
  [path('Cart')]: `package shop;\n\nclass Cart extends Basket {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`,
});
const repo = new TestRepository();
repo.commit('Start', { ...source('Basket', 'int size;', 'int total;'), ...cart() });
const hiding = repo.commit('Count', cart('int total;'));
const comment = repo.commit('Explain', cart('// In cents.', 'int total;'));
const project = await openProject({ repo: repo.directory, cache: temporaryDirectory(), workers: 1 });
afterAll(() => project.close());
afterEach(() => vi.restoreAllMocks());

const riskOf = async (commit, options) => (await project.risk(commit, options).next()).value;

it('runs no check while indexing', async () => {
  const run = vi.spyOn(hiddenField, 'run');
  await project.index();
  expect(await project.unindexed()).toBe(0);
  expect(run).not.toHaveBeenCalled();
});

it.each([true, false])(
  'takes a new check from one file and one line to every report (history: %s)',
  async (history) => {
    const risk = await riskOf(hiding, { history });
    const related = [{ path: path('Basket'), line: 5 }];
    expect(risk.warnings).toMatchObject([{ id: 'hidden-field:Cart.total', path: path('Cart'), line: 4, related }]);
    const { summary, annotations } = renderCheck(risk);
    expect(summary).toContain('`total` hides the field of `Basket`.');
    expect(annotations).toMatchObject([{ title: 'A field hides another', start_line: 4 }]);
    const [{ tool, results }] = JSON.parse(riskSarif([risk])).runs;
    expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
      id: 'hidden-field',
      help: { text: hiddenField.help },
    });
    expect(results[0].relatedLocations).toMatchObject([
      { physicalLocation: { artifactLocation: { uri: path('Basket') }, region: { startLine: 5 } } },
    ]);
    expect((await riskOf(hiding, { history, dismissed: [risk.warnings[0].id] })).warnings).toEqual([]);
  },
);

it('loses only the result of a check that throws, and says so instead of passing', async () => {
  expect(renderCheck(await riskOf(comment)).conclusion).toBe('success');
  vi.spyOn(undoneFix, 'run').mockRejectedValue(new TypeError('odd code'));
  expect((await riskOf(hiding)).warnings).toHaveLength(1);
  const risk = await riskOf(comment);
  expect(risk.failedChecks).toEqual([{ kind: 'undone-fix', title: 'Undoes a fix', error: 'TypeError: odd code' }]);
  expect(renderCheck(risk)).toMatchObject({
    conclusion: 'neutral',
    title: expect.stringContaining('1 check could not finish'),
    summary: expect.stringContaining('Undoes a fix'),
  });
  expect(JSON.parse(riskSarif([risk])).runs[0].invocations).toMatchObject([{ executionSuccessful: false }]);
});

it('sorts findings into warnings, effects and facts, and annotates no unchanged line', async () => {
  const place = { path: path('Basket'), line: 4 };
  const about = { message: 'Something.', places: [place] };
  vi.spyOn(missingGuard, 'run').mockReturnValue([
    { ...about, type: 'effect', element: 'Basket.size' },
    { ...about, type: 'tests' },
    { ...about, type: 'warning', key: 'size', nextStep: 'Look.' },
  ]);
  expect(await riskOf(comment)).toMatchObject({
    effects: [{ ...place, element: 'Basket.size', message: 'Something.' }],
    facts: [{ ...place, topic: 'tests' }],
    warnings: [{ path: place.path, line: null, related: [place] }],
    annotations: [],
  });
});
