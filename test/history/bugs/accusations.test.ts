import { expect, it } from 'vitest';
import { accusedIn, hashIn } from '../../../src/history/bugs/accusations.ts';

it.each([
  ['Fix NPE\n\nRegression from #4657', ['#4657']],
  ['Fix regression cause by #1605.', ['#1605']],
  ['Bug introduced in commit 8c017337', ['8c017337']],
  ['fixed regression introduced in: b149d7bd', ['b149d7bd']],
  ['This fixes a regression with an internal\nAPI from 27d150890', ['27d150890']],
  ['This class was accidentally deleted in #1661.', ['#1661']],
  ['The problem was introduced by PR <https://example.org/a/b/pull/61>.', ['https://example.org/a/b/pull/61']],
  ['Regressions caused by PR#1949 (#2266)', ['#1949']],
  ['030e3dd4 introduced a regression where', ['030e3dd4']],
  ['Broken by 1234567, and #9 broke it again', ['1234567', '#9']],
  ['Improve a feature introduced in #1958', []],
  ['Fixes #12 which caused a crash', []],
  ['#12 introduced a new builder', []],
  ['Unused since 1234567', []],
  ['Fix a regression (#12)', []],
])('reads whom %j blames', (message, accused) => {
  expect(accusedIn(message)).toEqual(accused);
});

it('tells commits from pull requests', () => {
  const references = [
    'ABCDEF1',
    'https://example.org/a/b/commit/abcdef1',
    '#1234567',
    'https://example.org/pull/1234567',
  ];
  expect(references.map(hashIn)).toEqual(['abcdef1', 'abcdef1', null, null]);
});
