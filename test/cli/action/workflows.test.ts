import { readFileSync } from 'node:fs';
import picomatch from 'picomatch';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const action = parse(readFileSync('action.yml', 'utf8'));
const ci = parse(readFileSync('.github/workflows/ci.yml', 'utf8'));
const example = parse(/```yaml\n(name: Foreshock.*?)```/s.exec(readFileSync('docs/checks.md', 'utf8'))[1]);

test("the manual's workflow runs for a tag with a slash", () => {
  // As in GitHub's filters, a single star stops at a slash.
  expect(['v1.0', 'rel/pool-1.0'].filter((tag) => !picomatch.isMatch(tag, example.on.push.tags))).toEqual([]);
});

test('no step uses a version of an action that runs on the retired Node 20', () => {
  const firstOnNode24 = {
    'actions/cache': 5,
    'actions/checkout': 5,
    'actions/setup-node': 5,
    'actions/upload-artifact': 6,
    'mamba-org/setup-micromamba': 3,
  };
  const steps = [action.runs, ...Object.values(ci.jobs), ...Object.values(example.jobs)].flatMap(({ steps }) => steps);
  const used = steps.map(({ uses }) => /^([^/]+\/[^/]+).*@v(\d+)$/.exec(uses)).filter(Boolean);
  expect(used.length).toBeGreaterThan(5);
  expect(used.filter(([, name, major]) => !(major >= firstOnNode24[name])).map(([uses]) => uses)).toEqual([]);
});

test('the tests run on Windows and macOS too', () => {
  const testing = Object.values(ci.jobs).filter(({ steps }) => steps.some(({ run }) => run === 'npm test'));
  expect(testing.flatMap(({ strategy }) => strategy.matrix.os)).toEqual(['macos-latest', 'windows-latest']);
});

test('the index is saved only when the program asks for it', () => {
  const saving = action.runs.steps.findLast(({ uses }) => uses?.includes('cache/save'));
  expect(saving.if).toContain("steps.analyse.outputs.save-index == 'true'");
});

test('the page is uploaded and linked also when the gate fails, and cannot fail the job itself', () => {
  const upload = action.runs.steps.find(({ id }) => id === 'page');
  const link = action.runs.steps.find(({ env }) => env?.PAGE_URL?.includes('steps.page.outputs.artifact-url'));
  expect(upload).toMatchObject({
    'continue-on-error': true,
    with: { path: expect.stringContaining('analyse.outputs.page') },
  });
  for (const step of [upload, link]) expect(step.if).toContain('!cancelled()');
  expect(link.run).toMatch(/\]\(\$PAGE_URL\).*>> "\$GITHUB_STEP_SUMMARY"/);
});
