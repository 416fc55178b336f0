import { execFileSync } from 'node:child_process';
import { expect, test, vi } from 'vitest';
import { answer } from '../../src/cli/action/answer.ts';
import { cache, foreshock } from '../cli/run.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { method, source } from './project.ts';

vi.stubEnv('FORESHOCK_CACHE', cache);

const pom = (jdk) => ({
  'pom.xml': `<project><artifactId>pool</artifactId><properties><maven.compiler.release>${jdk}</maven.compiler.release></properties></project>`,
});

/** The first candidate drops `drain` and raises the JDK; the second also drops `size`. */
function project(config = '') {
  const repo = new TestRepository();
  const settings = { '.github/foreshock.yml': `tracker:\n  type: none\n${config}` };
  const pool = (...names) => source('Pool', ...names.map((name) => method(name, name.length)));
  repo.commit('Start', { ...pool('lease', 'drain', 'size'), ...pom(8), ...settings });
  repo.tag('v1.0.0');
  repo.commit('Drop drain', { ...pool('lease', 'size'), ...pom(11) });
  repo.tag('v1.0.1-rc1');
  repo.commit('Drop size', pool('lease'));
  repo.tag('v1.0.1-rc2');
  return repo.directory;
}

const plain = project();
const accepting = project(
  'releaseFailOn: [api]\nacceptedFindings:\n- { finding: "api:Pool.drain(int)", reason: Never worked }\n- { finding: "jdk:*", reason: Announced }\n',
);
const gate = (directory, tag, kinds) => foreshock(directory, ['release', tag, '--fail-on', kinds]);

test('a report leads with its findings, and only advises', async () => {
  const { code, out } = await foreshock(plain, ['release', 'v1.0.1-rc1']);
  expect(code).toBe(0);
  expect(out.replaceAll('`', '').split('\n').slice(0, 4)).toEqual([
    'Check before shipping: v1.0.1-rc1, compared with v1.0.0, breaks public API and raises the JDK',
    '  - It breaks public API in 1 place: Pool.drain(int) is removed.',
    '  - It needs a newer Java: the minimum JDK rises from 8 to 11.',
    expect.stringContaining('The changes call for 2.0.0'),
  ]);
});

test('a gate fails on its own kinds alone', async () => {
  expect(await gate(plain, 'v1.0.1-rc1', 'JDK, dependency')).toMatchObject({
    code: 1,
    err: expect.stringContaining('jdk:11'),
  });
  expect((await gate(plain, 'v1.0.1-rc1', 'dependency')).code).toBe(0);
  expect((await gate(plain, 'v1.0.1-rc1', 'api,high')).code).toBe(2);
});

test('what could not be checked does not pass', async () => {
  expect(await gate(plain, 'v1.0.0', 'blocker')).toMatchObject({ code: 1, err: expect.stringContaining('no tracker') });
  const shallow = temporaryDirectory();
  execFileSync('git', ['clone', '--quiet', '--depth=1', `file://${plain}`, shallow]);
  expect(await gate(shallow, 'HEAD', 'api')).toMatchObject({ code: 1, err: expect.stringMatching(/checked.*shallow/) });
});

test('an acceptance lasts for later candidates, and covers nothing new', async () => {
  expect(await gate(accepting, 'v1.0.1-rc1', 'api,jdk')).toMatchObject({
    code: 0,
    out: expect.stringContaining('`api:Pool.drain(int)`: `Never worked`'),
  });
  const { code, err } = await gate(accepting, 'v1.0.1-rc2', 'api,jdk');
  expect([code, err.match(/(api|jdk):[\w.]+/g)]).toEqual([1, ['api:Pool.size']]);
});

test("the Action's input and the setting gate a tag, and `fail-on` does not", async () => {
  async function conclusion(repo, tag, more = {}, name = 'push') {
    const payload = { ref: `refs/tags/${tag}`, repository: { default_branch: 'main' } };
    const run = { repo, name, payload, commit: '', revision: '', repositoryUrl: '', onProgress() {}, ...more };
    return (await answer(run)).check.conclusion;
  }
  expect(await conclusion(plain, 'v1.0.1-rc1', { failOn: 'low' })).toBe('neutral');
  expect(await conclusion(plain, 'v1.0.1-rc1', { releaseFailOn: ['jdk'] })).toBe('failure');
  expect(await conclusion(accepting, 'v1.0.1-rc1')).toBe('success');
  expect(await conclusion(accepting, 'v1.0.1-rc2')).toBe('failure');
  expect(await conclusion(accepting, 'v1.0.1-rc2', {}, 'workflow_dispatch')).toBe('failure');
});

test('every renamed JSON key is a finding, unless the version number allows it', async () => {
  const repo = new TestRepository();
  const order = (prefix) => {
    const classes = [...'ABCDEF'].map((name) => [
      `src/main/java/${name}.java`,
      `import com.fasterxml.jackson.annotation.JsonProperty;\nclass ${name} {\n  @JsonProperty("${prefix}Total") int total;\n}\n`,
    ]);
    return Object.fromEntries(classes);
  };
  repo.commit('Start', order('net'));
  repo.tag('v1.0');
  repo.commit('Rename the keys', order('gross'));
  repo.tag('v1.1-rc1').tag('v2.0-rc1');
  expect(await gate(repo.directory, 'v1.1-rc1', 'contract')).toMatchObject({
    code: 1,
    out: expect.stringMatching(/breaks a contract.*6 names.*netTotal.*call for `2.0`/s),
  });
  expect((await gate(repo.directory, 'v2.0-rc1', 'contract')).code).toBe(0);
});
