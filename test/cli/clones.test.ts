import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { openProject } from '../../src/library/project.ts';
import { temporaryDirectory } from '../support/repository.ts';
import { cache, foreshock, json } from './run.ts';
import { CART, shop } from './shop.ts';

afterEach(() => void vi.unstubAllEnvs());

describe("with Git 3's defaults", () => {
  test('a bare repository is read', async () => {
    const { repo, fix, feature } = shop();
    const config = join(temporaryDirectory(), 'config');
    writeFileSync(config, '[safe]\nbareRepository = explicit\n');
    vi.stubEnv('GIT_CONFIG_GLOBAL', config);
    expect(await json(repo.directory, ['origin', fix])).toMatchObject([{ inducing: [{ commit: feature }] }]);
  });

  test('SHA-256 gives the answers that SHA-1 gives', async () => {
    async function answers(hash) {
      const { repo, fix } = shop({ hash });
      const commands = [
        ['changes', 'v1.0..topic'],
        ['risk', '--net', 'main..topic'],
        ['origin', fix],
        ['why', `${CART}:20`],
        ['release'],
      ];
      const results: unknown[] = [];
      for (const command of commands) results.push(await json(repo.directory, command));
      const project = await openProject({ repo: repo.directory, cache });
      results.push(await project.index([fix, repo.head, 'topic']).finally(() => project.close()));
      return JSON.stringify(results).replace(/\b[0-9a-f]{8,64}\b/g, 'id');
    }
    expect(await answers('sha256')).toBe(await answers('sha1'));
  });
});

test('a file in Git LFS is not scored', async () => {
  const { repo } = shop();
  const pointer = (digit) => `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 900\n`;
  const start = repo.head;
  repo.commit('Move the cart to LFS', { [CART]: pointer('1') });
  repo.commit('Rewrite the cart', { [CART]: pointer('2') });
  const unread = { level: 'not scored', pure: false, gaps: [{ path: CART, reason: 'missing' }] };
  expect(await json(repo.directory, ['risk', `${start}..HEAD`])).toMatchObject([unread, unread]);
  expect((await foreshock(repo.directory, ['risk'])).out).toContain('could not be analysed');
});
