import { expect, test } from 'vitest';
import { compareVersions, parseVersion, sameProduct, tagStage } from '../../src/git/tag-names.ts';

test.each([
  [
    'release',
    [
      'v1.2',
      'v3',
      'r4.13',
      'junit4.8',
      'rel/commons-vfs-2.9.0',
      'GROOVY_1_5_7',
      '5.3.1.RELEASE',
      '0.9.6-incubating',
      'core@1.0.0',
      '1.0+build.5',
      'REL-1-2-3',
    ],
  ],
  [
    'candidate',
    [
      'commons-vfs2-project-2.2-RC2',
      'release-3.9.5-0',
      'GROOVY_1_8_RC3',
      '0.6rc1',
      'release-1.8RC#2',
      '6.0.0.CR1',
      '4.0.0-beta-1-rc1',
    ],
  ],
  ['preview', ['GROOVY_1_6_BETA_2', '2.0.0-M24', '2.0.0.AM25', 'maven-4.0.0-alpha-13', '3.0.0-BETA']],
  [
    null,
    [
      'sandbox',
      'preVFS2package',
      'commons-vfs2-project-2.2-broken',
      '2.4.1-SNAPSHOT',
      '2.26.0-doc',
      'post_ZOOKEEPER-45_snapshot',
      'archive/backport-12089-to-4.0.x',
      'pre-1.0',
      'QPID-7207',
      'zookeeper-',
    ],
  ],
])('%s tags', (stage, tags) => {
  expect(tags.map(tagStage)).toEqual(tags.map(() => stage));
});

test('versions order by number, then by step', () => {
  const order = [
    '1.9',
    '1.10-alpha-2',
    '1.10-alpha-10',
    '1.10-beta-1-rc1',
    '1.10-beta-1',
    '1.10-M1',
    '1.10-rc1',
    '1.10',
    '1.10.SP1',
    '1.10.1',
  ];
  expect(order.toReversed().sort((a, b) => compareVersions(parseVersion(a), parseVersion(b)))).toEqual(order);
  expect(compareVersions(parseVersion('2.4'), parseVersion('v2.4.0'))).toBe(0);
});

test('decoration does not make another product', () => {
  expect(sameProduct(parseVersion('rel/commons-vfs-2.1'), parseVersion('commons-vfs2-project-2.2'))).toBe(true);
  expect(sameProduct(parseVersion('core-1.0'), parseVersion('plugin-1.0'))).toBe(false);
});
