import { expect, test, vi } from 'vitest';
import { demo } from '../../../src/app/demo/demo.ts';
import { TestRepository } from '../../support/repository.ts';

async function printed(options): Promise<{ out: string; steps: string }> {
  const [out, steps] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const text = (spy) => spy.mock.calls.map(([chunk]) => chunk).join('');
  try {
    await demo(options);
    return { out: text(out), steps: text(steps) };
  } finally {
    vi.restoreAllMocks();
  }
}

test('with no repository, it makes one up and prints two check runs and a comment', async () => {
  const { out, steps } = await printed({});
  const [, pull, release, comment] = out.split(/^── /m);
  expect(pull).toMatch(/^Check run "Foreshock" on \w{8}.*`@Transactional` does not apply/s);
  expect(pull).toMatch(/`receipt\.html:2` still uses `surname`.*JSON key `surname` becomes `familyName`/s);
  expect(release).toMatch(/^Check run "Foreshock release v1\.1\.1".*raises the JDK.*Checkout\.refund/s);
  expect(comment).toMatch(/^Comment by foreshock\[bot\].*v1\.1\.1/s);
  expect(out).not.toMatch(/127\.0\.0\.1|<!--|Not analysed/);
  expect(steps).not.toContain('"level"');
});

test('a repository without Java gets a plain message', async () => {
  const git = new TestRepository();
  git.commit('Add a script', { 'run.py': 'print(1)\n' });
  await expect(demo({ repo: git.directory })).rejects.toMatchObject({ code: 'no-java' });
});
