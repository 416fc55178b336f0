import { expect, test } from 'vitest';
import { FINDING_KINDS } from '../../src/config/finding-kinds.ts';
import { salvageConfig } from '../../src/config/salvage.ts';

function salvage(text: string) {
  return salvageConfig({ path: '.github/foreshock.yml', text });
}

test.each([
  ['an unknown key', 'maxAnotations: 1'],
  ['a bad value', 'maxAnnotations: many'],
  ['an alias', 'tests: [*.java]'],
  ['an open bracket', 'tests: [a, b'],
  ['an open quote', 'releaseTags: "v*'],
  ['a tab', 'tracker:\n\ttype: none'],
  ['a repeated key', 'tests: []\ntests: []'],
])('%s costs no other option, whatever the order and the line endings', (_, mistake) => {
  const sound = '# Ours\n"failAbove": 0.4 # strict\nignore:\n- vendor\n';
  for (const text of [`${sound}${mistake}\n`, `---\n${mistake}\n${sound}`]) {
    for (const ending of ['\n', '\r\n', '\r']) {
      const { config, mistakes } = salvage(text.replaceAll('\n', ending));
      expect(config).toMatchObject({ failAbove: 0.4, ignore: ['vendor'], maxAnnotations: 5, tests: [] });
      expect(mistakes[0]).toMatch(/^Mistake in .*, line \d/);
    }
  }
});

test.each([
  'failAbove: 40',
  'failAbove: 0,4',
  'failAbove:0.4',
  'fail_above: 0.4',
  'fail-on: high',
  'failAbove: 0.4\nfailAbove: 0.9',
  'tracker:\n  type: none\n  failAbove: 0.4',
  '{ "failAbove": 0.4, "typo": 1 }',
  `failAbove: 0.4\n${'#'.repeat(70_000)}`,
])('a gate that cannot be read is closed (%#)', (text) => {
  const { config, mistakes } = salvage(text);
  expect(config.failAbove).toBe(0);
  expect(mistakes.at(-1)).toContain('`failAbove` cannot be read');
});

test.each(['typo: 1', '# failAbove: 0.4\ntypo: 1', 'bugLabels:\n  - failure\ntypo: 1'])(
  'a mistake sets no gate that nobody asked for: %j',
  (text) => expect(salvage(text).config.failAbove).toBeUndefined(),
);

test.each(['releaseFailOn: [apis]', 'releaseFailOn: api', 'release-fail-on: [api]'])(
  'a gate for releases that cannot be read is closed, and closes no other: %s',
  (text) => {
    expect(salvage(text).config.releaseFailOn).toHaveLength(FINDING_KINDS.length);
    expect(salvage(text).config.failAbove).toBeUndefined();
  },
);

test('a mistake elsewhere leaves the gate for releases as it is', () => {
  expect(salvage('releaseFailOn: [api]\ntypo: 1').config.releaseFailOn).toEqual(['api']);
  expect(salvage('releaseFailOn: []\ntypo: 1').config.releaseFailOn).toEqual([]);
  expect(salvage('typo: 1').config.releaseFailOn).toEqual([]);
});
