import { expect, test } from 'vitest';
import { fileKind } from '../../src/builds/file-kinds.ts';

const KINDS = {
  production: [
    'ab-test/src/main/java/app/A.java',
    'src/main/java/it/acme/A.java',
    'src/main/java/app/generated/A.java',
    'tests/src/main/java/app/TestRunner.java',
  ],
  test: [
    'src/test/java/A.java',
    'src/it/sample/src/main/java/A.java',
    'app/src/androidTest/java/A.java',
    'p/ATest.java',
  ],
  generated: ['target/generated-sources/api/src/main/java/A.java', 'src/gen/java/A.java'],
  documentation: [
    'README.md',
    'LICENSE',
    'LICENSE-APACHE',
    'RELEASE-NOTES-2.1.txt',
    'docs/guide.html',
    'src/site/xdoc/index.xml',
    'src/changes/changes.xml',
    'src/main/java/app/package.html',
  ],
  source: ['sql/changes-2024.sql', 'server/license_check.py', 'web/notice-banner.js', 'src/site/app.js'],
  other: [
    'db/changelog-master.xml',
    'bin/license-check',
    'docs/requirements.txt',
    'src/main/resources/README.md',
    'src/main/resources/templates/overview.html',
    'public/docs/index.html',
    'prompts/summary.md',
  ],
};

test.each(Object.entries(KINDS).flatMap(([kind, paths]) => paths.map((path) => [path, kind])))(
  '%s is %s',
  (path, kind) => {
    expect(fileKind(path)).toBe(kind);
  },
);
