import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, test, vi } from 'vitest';
import { answer } from '../../../src/cli/action/answer.ts';
import { TestRepository, temporaryDirectory } from '../../support/repository.ts';

vi.stubEnv('FORESHOCK_CACHE', temporaryDirectory());
// These tests may themselves run in a workflow.
vi.stubEnv('GITHUB_API_URL', '');

function java(name: string) {
  return { [`${name}.java`]: `class ${name} {\n  int size;\n}\n` };
}

const git = new TestRepository();
const base = git.commit('Begin', { '.github/foreshock.yaml': 'tracker:\n  type: none\n' });
const before = git.branch('topic').commit('Pushed earlier', java('A'));
const trunk = git.checkout('main').commit('Done by others', java('B'));
git.checkout('topic').merge('main');
const head = git.commit('Pushed now', java('C'));
git.git('update-ref', 'refs/remotes/origin/main', trunk);

function run(repo: string, name: string, payload: object, more = {}) {
  const event = { repository: { default_branch: 'main' }, ...payload };
  return answer({
    repo,
    name,
    payload: event,
    commit: head,
    revision: '',
    repositoryUrl: '',
    onProgress() {},
    ...more,
  });
}

test('a push answers for none of the commits that it merged from the default branch', async () => {
  const { risks } = await run(git.directory, 'push', { ref: 'refs/heads/topic', before });
  expect(risks.map(({ subject }) => subject)).toEqual(['Pushed now']);
});

test('a checkout without history is told how to get it', async () => {
  const shallow = temporaryDirectory();
  execFileSync('git', ['clone', '--quiet', '--depth=1', '--branch=topic', `file://${git.directory}`, shallow]);
  const answering = run(shallow, 'pull_request', { pull_request: { base: { sha: base }, head: { sha: head } } });
  await expect(answering).rejects.toMatchObject({ advice: expect.stringContaining('fetch-depth: 0') });
});

test('a pull request is compared with its base branch, not with a stale snapshot of it', async () => {
  const pull = { base: { sha: base, ref: 'main' }, head: { sha: head } };
  const { risks } = await run(git.directory, 'pull_request', { pull_request: pull });
  expect(risks[0].commits.map(({ subject }) => subject)).toEqual(['Pushed earlier', 'Pushed now']);
});

describe('the gate', () => {
  const CONFIG = '.github/foreshock.yml';
  const NO_TRACKER = 'tracker:\n  type: none\n';

  function begin(config = '') {
    const repo = new TestRepository();
    const start = repo.commit('Begin', { [CONFIG]: NO_TRACKER + config, ...java('A') });
    repo.git('update-ref', 'refs/remotes/origin/main', start);
    return { repo, start };
  }

  function push(repo, branch: string, before: string, more = {}) {
    return run(repo.directory, 'push', { ref: `refs/heads/${branch}`, before }, { commit: repo.head, ...more });
  }

  test('outlives a typo in another key', async () => {
    const { repo, start } = begin('failAbove: 0.000001\nignores: []\n');
    repo.commit('Add B', java('B'));
    expect((await push(repo, 'main', start)).check.conclusion).toBe('failure');
  });

  test('judges the code that a merge adds by itself', async () => {
    const { repo, start } = begin();
    repo.branch('topic').commit('Add notes', { 'NOTES.md': 'x\n' });
    repo.checkout('main').merge('topic', java('B'));
    expect((await push(repo, 'main', start, { failOn: 'low' })).check.conclusion).toBe('failure');
  });

  test('judges all of a long push, whereas advice says where it stopped', async () => {
    const { repo, start } = begin();
    repo.commit('Add B', java('B'));
    for (let n = 0; n < 100; n++) repo.commit('Note', { 'NOTES.md': `${n}\n` });
    expect((await push(repo, 'main', start)).check.title).toBe('Not scored: 100 of 101 commits; 1 not covered');
    expect((await push(repo, 'main', start, { failOn: 'low' })).check.conclusion).toBe('failure');
  });

  test('lets no harmless push cover for an earlier one, unless the branch is protected', async () => {
    const { repo } = begin();
    const before = repo.branch('topic').commit('Add B', java('B'));
    repo.commit('Add notes', { 'NOTES.md': 'x\n' });
    expect((await push(repo, 'topic', before, { failOn: 'low' })).check.conclusion).toBe('failure');
    expect((await push(repo, 'topic', before, { failOn: 'low', isProtected: true })).check.conclusion).toBe('neutral');
  });

  test('follows a default branch that was renamed after the event, for one request', async ({ onTestFinished }) => {
    const { repo, start } = begin('failAbove: 0.000001\n');
    repo.branch('topic').commit('Soften', { [CONFIG]: NO_TRACKER, ...java('B') });
    const asked: string[] = [];
    const api = createServer((request, response) => {
      asked.push(request.url);
      response.end('{"default_branch":"trunk"}');
    }).listen(0, '127.0.0.1');
    await once(api, 'listening');
    vi.stubEnv('GITHUB_API_URL', `http://127.0.0.1:${api.address().port}`).stubEnv('GITHUB_REPOSITORY', 'acme/shop');
    onTestFinished(() => {
      vi.stubEnv('GITHUB_API_URL', '');
      api.close();
    });

    await push(repo, 'topic', start);
    expect(asked).toEqual([]);
    repo.git('update-ref', '-d', 'refs/remotes/origin/main');
    repo.git('update-ref', 'refs/remotes/origin/trunk', start);
    expect((await push(repo, 'topic', start)).check.conclusion).toBe('failure');
    expect(asked).toEqual(['/repos/acme/shop']);
  });

  test('is not switched off by a partial clone that lacks the configuration', async () => {
    const { repo, start } = begin('failAbove: 0.000001\n');
    repo.git('config', 'uploadpack.allowFilter', 'true');
    const clone = temporaryDirectory();
    execFileSync('git', ['clone', '--quiet', '--filter=blob:none', '--no-checkout', `file://${repo.directory}`, clone]);
    const answering = run(clone, 'push', { ref: 'refs/heads/main' }, { commit: start });
    await expect(answering).rejects.toMatchObject({ code: 'partial-clone' });
  });
});

test("a manual run's title says that a finding is open", async () => {
  const repo = new TestRepository();
  const pool = (members: string) => ({ 'Pool.java': `public class Pool {\n${members}}\n` });
  repo.commit('Begin', { ...pool('  public void drain() {}\n'), '.github/foreshock.yml': 'tracker:\n  type: none\n' });
  repo.tag('v1.0');
  const commit = repo.commit('Drop a method', pool(''));
  const { check } = await run(repo.directory, 'workflow_dispatch', { ref: 'refs/heads/main' }, { commit });
  expect(check.title).toBe('Readiness of main: Check before shipping');
});
