import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProject } from '../../src/library/index.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { foreshock, json } from './run.ts';

const POOL = 'core/src/main/java/app/Pool.java';
const pool = (size) =>
  `package app;\npublic class Pool {\n  public int size() { return ${size}; }\n  int idle() { return ${size}; }\n}\n`;
const testOf = (name) => `package app;\nclass ${name} { @Test void it() { new Pool().size(); } }\n`;
const pom = (name, rest = '') => `<project><groupId>g</groupId><artifactId>${name}</artifactId>${rest}</project>`;

function repositoryWith(files, options = {}) {
  const repo = new TestRepository(options);
  repo.commit('Start', { [POOL]: pool(1), 'core/src/test/java/app/PoolTest.java': testOf('PoolTest'), ...files });
  repo.commit('Grow', { [POOL]: pool(2) });
  return repo;
}

describe('tests', () => {
  const odd = "it's $(odd)";
  const failsafe =
    '<build><plugins><plugin><artifactId>maven-failsafe-plugin</artifactId><version>3.2.5</version></plugin></plugins></build>';
  const maven = repositoryWith({
    'pom.xml': pom(
      'root',
      `<packaging>pom</packaging><modules><module>core</module><module>${odd}</module></modules>${failsafe}`,
    ),
    mvnw: '',
    'core/pom.xml': pom('core'),
    'core/src/test/java/app/SlowIT.java': testOf('SlowIT'),
    [`${odd}/pom.xml`]: pom('odd'),
    [`${odd}/src/test/java/app/WebTest.java`]:
      'package app;\nclass WebTest { @Nested class In { @Test void it() { new Pool().size(); } } }',
  });

  test('gives the JSON of the contract', async () => {
    const [result] = await json(maven.directory, ['tests']);
    expect(result).toMatchObject({
      commit: maven.head,
      total: 3,
      unreached: [{ name: 'Pool.idle()', path: POOL, line: 4 }],
    });
    expect(result.tests[0]).toMatchObject({ name: 'app.PoolTest', path: 'core/src/test/java/app/PoolTest.java' });
  });

  test('prints a Maven command for each module and phase', async () => {
    const { out } = await foreshock(maven.directory, ['tests']);
    expect(out).toContain('PoolTest.it → Pool.size');
    expect(out).toContain('./mvnw test -pl core -am -Dtest=app.PoolTest -Dsurefire.failIfNoSpecifiedTests=false');
    expect(out).toContain('./mvnw verify -pl core -am -Dit.test=app.SlowIT');
  });

  test.skipIf(process.platform === 'win32')("a shell reads the repository's names as text", async () => {
    const { out } = await foreshock(maven.directory, ['tests']);
    const line = out.split('\n').find((each) => each.includes('odd'));
    const words = execFileSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' }).split('\n');
    expect(words.slice(0, 6)).toEqual(['./mvnw', 'test', '-pl', odd, '-am', '-Dtest=app.WebTest,app.WebTest$*']);
  });

  test('prints a Gradle command for each project and source set', async () => {
    const gradle = repositoryWith({
      'settings.gradle': "include 'core'",
      'core/build.gradle': "plugins { id 'java' }",
      'core/src/integrationTest/java/app/SlowTest.java': testOf('SlowTest'),
    });
    const { out } = await foreshock(gradle.directory, ['tests']);
    expect(out).toContain(
      '  gradle :core:test --tests app.PoolTest\n  gradle :core:integrationTest --tests app.SlowTest\n',
    );
  });

  test('cuts the list and the commands at --top, and refuses a bad one', async () => {
    const [{ tests, total, commands }] = await json(maven.directory, ['tests', '--top', '1']);
    expect([tests.length, total, commands.length]).toEqual([1, 3, 1]);
    expect((await foreshock(maven.directory, ['tests', '--top', '0'])).code).toBe(2);
  });

  test('takes uncommitted work, and needs no tests for a pure change', async () => {
    const repo = repositoryWith({}, { workTree: true });
    writeFileSync(join(repo.directory, POOL), pool(3));
    expect(await json(repo.directory, ['tests', '--uncommitted'])).toMatchObject([{ commit: null, total: 1 }]);
    writeFileSync(join(repo.directory, POOL), `// A pool.\n${pool(2)}`);
    expect((await foreshock(repo.directory, ['tests', '--uncommitted'])).out).toContain('needs no tests');
  });

  test('answers alike from a cold, a warm, a damaged and an unwritable cache', async () => {
    const many = Array.from({ length: 30 }, (_, at) => [
      `core/src/test/java/app/T${at}Test.java`,
      testOf(`T${at}Test`),
    ]);
    const repo = repositoryWith(Object.fromEntries(many));
    const cache = temporaryDirectory();
    const notices = [];
    async function ask(folder) {
      const project = await openProject({
        repo: repo.directory,
        cache: folder,
        onNotice: (text) => notices.push(text),
      });
      const { value } = await project.tests().next();
      await project.close();
      return value;
    }
    const cold = await ask(cache);
    const stored = join(cache, readdirSync(cache)[0], 'summaries');
    expect(cold.total).toBe(31);
    expect(await ask(cache)).toEqual(cold);
    writeFileSync(stored, 'damaged');
    expect(await ask(cache)).toEqual(cold);
    expect(notices).toEqual([]);
    expect(await ask(join(stored, 'below-a-file'))).toEqual(cold);
    expect(notices).toEqual([expect.stringContaining('--cache')]);
  });
});
