import { expect, test } from 'vitest';
import { stepBetween } from '../../src/builds/versions.ts';
import { requirementChanges } from '../../src/release/upgrade.ts';
import { buildOf, dependencies, parent, pom } from './support.ts';

test.each([
  ['2.17.1', '3.0.0', 'major'],
  ['1.9', '1.10', 'minor'],
  ['5.4.1.Final', '5.4.2.Final', 'patch'],
  ['2.0.0-RC1', '2.0.0', 'patch'],
  ['2.0.0', '2.0.0-RC1', 'downgrade'],
  ['33.1-jre', '32.0-jre', 'downgrade'],
  ['20240303', '20250107', 'minor'],
  ['[1,2)', '2.0', 'other'],
])('%s to %s is %s', (before, after, step) => {
  expect(stepBetween(before, after)).toBe(step);
});

const build = (jdk, core, benchmark) =>
  buildOf({
    'pom.xml': pom('root', {
      packaging: 'pom',
      modules: { module: ['core', 'benchmark'] },
      properties: { 'maven.compiler.target': jdk },
    }),
    'core/pom.xml': pom('core', { parent, ...dependencies(...core) }),
    'benchmark/pom.xml': pom('benchmark', { parent, ...dependencies(...benchmark) }),
  });

test('a release lists what reaches its users', async () => {
  const before = await build('1.8', ['log:1.10', 'junit:4:test', 'io:1:test'], ['jackson:2']);
  const after = await build('11', ['log:2.0', 'junit:5:test', 'io:1'], ['jackson:3']);
  expect(requirementChanges(before, after)).toEqual({
    jdk: { name: 'JDK', before: '8', after: '11' },
    dependencies: [
      { name: 'g:log', before: '1.10', after: '2.0' },
      { name: 'g:io', before: null, after: '1' },
    ],
  });
});

test('another spelling of the same JDK is no change', async () => {
  expect(requirementChanges(await build('1.8', ['a:1'], []), await build('8', ['a:1'], []))).toEqual({
    jdk: null,
    dependencies: [],
  });
});
