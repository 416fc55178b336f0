import { afterEach, expect, test, vi } from 'vitest';
import { openProject } from '../../src/library/project.ts';
import { cache, foreshock, json } from '../cli/run.ts';
import { shop } from '../cli/shop.ts';
import { serve } from '../trackers/server.ts';

afterEach(() => void vi.unstubAllEnvs());

function issue(number, severity) {
  return { number, state: 'open', labels: ['bug', severity], updated_at: '2024-03-01T00:00:00Z' };
}

test('no blocker is ruled out until the whole tracker has been read', async () => {
  const { repo } = shop();
  repo.commit('Configure', { '.github/foreshock.yml': 'tracker:\n  type: github\n' });
  let isLimited = true;
  const { origin } = await serve((url) => {
    if (!url.searchParams.has('page')) {
      return { body: [issue(2, 'minor')], headers: { link: `<${url.origin}${url.pathname}?page=2>; rel="next"` } };
    }
    return isLimited ? { status: 429, headers: { 'retry-after': '3600' } } : { body: [issue(1, 'minor')] };
  });
  vi.stubEnv('GITHUB_API_URL', origin);
  vi.stubEnv('GITHUB_REPOSITORY', 'acme/shop');
  vi.stubEnv('GITHUB_TOKEN', '');
  async function expectUnchecked() {
    const { out, err } = await foreshock(repo.directory, ['release', '--readiness']);
    expect(out).toContain('Blockers were not checked: the tracker could not be read in full.');
    expect(err).toMatch(/limiting requests.*the issues read so far/);
  }

  await expectUnchecked();
  isLimited = false;
  const [{ readiness }] = await json(repo.directory, ['release', '--readiness']);
  expect([readiness.blockers, readiness.verdict.reasons.at(-1)]).toEqual([
    [],
    expect.stringMatching(/^No blocker is open/),
  ]);
  isLimited = true;
  await expectUnchecked();
});

test('a blocker among incomplete records still holds the release', async () => {
  const record = { key: '#1', title: '', url: null, bug: true, state: 'open', reported: null, resolved: null };
  const bugs = (severity) => [{ ...record, severity, affectedVersions: [], fixVersions: [], closes: [] }];
  const project = await openProject({ repo: shop().repo.directory, cache, bugs: bugs('minor'), bugsIncomplete: true });
  try {
    expect((await project.readiness()).blockers).toBeNull();
    project.configure({ bugs: bugs('blocker'), bugsIncomplete: true });
    expect(await project.readiness()).toMatchObject({ verdict: { level: 'hold' }, blockers: [{ key: '#1' }] });
  } finally {
    await project.close();
  }
});
