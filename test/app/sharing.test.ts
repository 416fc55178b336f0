import { expect, test, vi } from 'vitest';
import { RISKY, startWorld, topic } from './support/world.ts';

const { answer, app, deliver, hostSample, log, send, sent, settings, settle, stall } = await startWorld();

async function expectChecked({ git, hosted, actor }) {
  await deliver(await actor.pull(1, topic(git)));
  await vi.waitFor(() => expect(hosted.runs).toHaveLength(1), 60_000);
}

test('hung fetches of one installation, first or later, hold up no other', async () => {
  settings.STALL_SECONDS = 600;
  const { installation } = hostSample().hosted;
  const [cloned, fresh] = [3, 4].map((length) => Array.from({ length }, () => hostSample(installation)));
  for (const { git, actor } of cloned) await send(await actor.pull(1, topic(git)));
  const release = stall(new RegExp(`/owner-${installation}/.*\\.git/`));
  for (const { git, actor } of [...fresh, ...cloned]) await deliver(await actor.pull(2, topic(git, RISKY, 'next')));
  await vi.waitFor(() => expect(sent(/check-runs$/).length).toBeGreaterThan(3 * 3 + 6), 60_000);

  await expectChecked(hostSample()).finally(release);
  await settle();
  expect([...cloned, ...fresh].map(({ hosted }) => hosted.runs.length)).toEqual([2, 2, 2, 1, 1, 1, 1]);
});

test('a burst of one installation is not done before the next one starts', async () => {
  const busy = hostSample();
  const release = stall(new RegExp(`/repos/${busy.hosted.name}/`));
  for (let issue = 1; issue <= 40; issue++) await deliver(busy.actor.comment(issue, '/foreshock help'));
  await expectChecked(hostSample());
  expect(sent(new RegExp(`/repos/${busy.hosted.name}/`)).length).toBeLessThan(10);
  await app.store.queue.forget(busy.hosted.installation, null).finally(release);
  await settle();
});

test('a fetch that has stalled is given up, and the next try brings the check', async () => {
  settings.STALL_SECONDS = 1;
  const release = stall(/info\/refs/, 1);
  await expectChecked(hostSample()).finally(release);
  expect(log.join('')).toMatch(/too slow/);
  settings.STALL_SECONDS = 600;
});

test.each([
  ['Unable to create comment because issue is locked.', 1],
  ['Repository was archived so is read-only.', 1],
  ['Resource not accessible by integration', 5],
])('a reply that is refused with %j is tried %i times', async (message, times) => {
  answer(/POST .*\/comments$/, async (context) => context.json({ message }, 403));
  await send(hostSample().actor.comment(1, '/foreshock help'));
  expect(sent(/POST .*\/comments$/)).toHaveLength(times);
});
