import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/config/parse.ts';
import { parseVersion } from '../../src/git/tag-names.ts';
import { compatibilityOf } from '../../src/release/findings/compatibility.ts';
import { lateFindings } from '../../src/release/findings/late.ts';
import { isPatch, numberingOf } from '../../src/release/timeline/numbering.ts';

const BREAK = { api: [{ name: 'Pool.drain()', reason: 'is removed' }] };
const JDK = { jdk: { before: '8', after: '11' } };
const JSOUP = '1.14.3 1.14.2 1.14.1 1.13.1 1.12.2 1.12.1';

function judge(tag, earlier, changes) {
  const versions = earlier.split(' ').map(parseVersion);
  const span = { point: { tag: tag && { version: parseVersion(tag) } }, previous: { tag: { version: versions[0] } } };
  const upgrade = { api: [], jdk: null, dependencies: [], addsApi: false, contracts: [], ...changes };
  return compatibilityOf(span, upgrade, numberingOf(versions));
}

describe('the version number', () => {
  test.each([
    ['42.3.4', '42.3.3 42.3.0', BREAK, '43.0.0', ['api:Pool.drain()']],
    ['2.6', '2.5 2.4', JDK, '3.0', ['jdk:11']],
    ['3.0', '2.5 2.4', { ...JDK, ...BREAK }, '3.0', []],
    ['3.0-rc1', '2.5', BREAK, '3.0', []],
    ['2.5.1', '2.5', { jdk: { before: '11', after: '8' } }, '2.5.1', []],
    ['0.4.0', '0.3.2 0.3.0', BREAK, '0.4.0', []],
    ['0.3.3', '0.3.2 0.3.0', BREAK, '0.4.0', ['api:Pool.drain()']],
    ['2024.2', '2024.1', BREAK, '2024.2', []],
    ['2.1-beta2', '2.1-beta1 2.0', BREAK, undefined, []],
    [null, JSOUP, { addsApi: true }, '1.15.1', []],
    [null, JSOUP, {}, '1.14.4', []],
    [null, JSOUP, BREAK, '2.0.1', ['api:Pool.drain()']],
    [null, '1.1.1 1.0.0', { addsApi: true }, '1.2.0', []],
  ])('%s after %s', (tag, earlier, changes, suggested, ids) => {
    const { version, findings } = judge(tag, earlier, changes);
    expect([version?.suggested, findings.map(({ id }) => id)]).toEqual([suggested, ids]);
  });

  test('is named with its cause', () => {
    expect(judge('2.5.1', '2.5', JDK).sentences).toEqual([
      'The changes call for `3.0`, since they raise the JDK, but it is numbered as a patch release.',
    ]);
  });

  test('that ends in 1 is no patch where feature lines start so', () => {
    const kinds = (earlier) => isPatch([1, 15, 1], numberingOf(earlier.split(' ').map(parseVersion)));
    expect([kinds(JSOUP), kinds('1.14.1 1.14.0 1.13.0')]).toEqual([false, true]);
  });
});

test('only a major upgrade of a dependency is a finding', () => {
  const steps = [
    ['1.7', '2.0.9'],
    ['1.7', '1.8'],
    [null, '3'],
    ['2', '1'],
    ['managed', '4'],
  ];
  const dependencies = steps.map(([before, after]) => ({ name: 'g:log', before, after }));
  expect(judge('2.6', '2.5', { dependencies }).findings).toMatchObject([{ id: 'dependency:g:log:2' }]);
});

test('a commit is late when it is both recent and risky', async () => {
  const days = { old: 1, risky: 9, harmless: 9 };
  const history = {
    repository: { commit: async () => ({ committedAt: 10 * 86_400 }) },
    commit: (id) => ({ committedAt: days[id] * 86_400 }),
  };
  const commits = Object.keys(days).map((commit) => ({
    commit,
    subject: '',
    probability: commit === 'harmless' ? 0.1 : 0.5,
  }));
  expect(await lateFindings({ history }, 'tip', commits)).toMatchObject([{ id: 'late:risky' }]);
});

test.each([
  ['{ finding: "jdk:17" }', /reason: must be set/],
  ['{ finding: "Pool.drain()", reason: Old }', /expected an id/],
  ['{ finding: "api:*.drain()", reason: Old }', /expected an id/],
])('an acceptance needs an id and a reason: %s', (entry, message) => {
  expect(() => parseConfig(`acceptedFindings:\n  - ${entry}\n`)).toThrow(message);
});
