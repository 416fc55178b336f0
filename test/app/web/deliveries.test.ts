import { Hono } from 'hono';
import { afterAll, expect, test, vi } from 'vitest';
import { StandIn } from '../../../src/app/demo/stand-in/stand-in.ts';
import { createReceiver } from '../../../src/app/github/client.ts';
import { createLog } from '../../../src/app/log.ts';
import { createMetrics } from '../../../src/app/metrics.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { deliveryRoutes, WEBHOOK_PATH } from '../../../src/app/web/deliveries.ts';
import { healthRoutes } from '../../../src/app/web/health.ts';
import { startServer } from '../../../src/app/web/server.ts';

const standIn = await StandIn.start();
const settings = readSettings(standIn.environment);
const store = { queue: { add: vi.fn(), counts: vi.fn(async () => []) }, records: { noteDone: vi.fn(async () => {}) } };
const [metrics, stopping] = [createMetrics(), new AbortController()];
const probot = await createReceiver(settings, createLog('silent'));
const routes = new Hono()
  .route('/', deliveryRoutes(probot, settings.APP_ID, store, metrics))
  .route('/', healthRoutes(store, null, metrics, stopping.signal));
const server = await startServer(routes, '127.0.0.1', 0);
afterAll(() => Promise.all([server.close(), standIn.close()]));

const deliver = () =>
  standIn.deliver(server.url, 'installation', { action: 'created', installation: { id: 5 } }, 'guid');
const status = async (path: string) => (await fetch(server.url + path)).status;
const forged = {
  'x-github-event': 'push',
  'x-github-delivery': 'guid',
  'x-hub-signature-256': `sha256=${'0'.repeat(64)}`,
};
const post = async (headers, body) => (await routes.request(WEBHOOK_PATH, { method: 'POST', headers, body })).status;

test('refuses what is unsigned, wrongly signed or too large', async () => {
  const statuses = [await post({}, '{}'), await post(forged, '{}'), await post(forged, Buffer.alloc(26 * 2 ** 20))];
  expect(statuses).toEqual([400, 400, 413]);
  expect(store.queue.add).not.toHaveBeenCalled();
});

test('answers with success only when the task is stored', async () => {
  expect(await deliver()).toBe(200);
  expect(store.queue.add).toHaveBeenCalledWith('guid', { kind: 'install', installation: 5, repositories: null });
  store.queue.add.mockRejectedValueOnce(new Error('The database is down'));
  expect(await deliver()).toBe(503);
});

test('a database that hangs gives a failure within the ten seconds, never a 202', async () => {
  const body = JSON.stringify({ action: 'created', installation: { id: 5 } });
  const headers = {
    ...forged,
    'x-github-event': 'installation',
    'x-hub-signature-256': await probot.webhooks.sign(body),
  };
  store.queue.add.mockReturnValueOnce(new Promise(() => {}));
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const answer = post(headers, body);
  await vi.advanceTimersByTimeAsync(9000);
  vi.useRealTimers();
  expect(await answer).toBe(504);
});

test('publishes metrics', async () => {
  store.queue.counts.mockResolvedValueOnce([{ queue: 'checks', state: 'created', jobs: 3 }]);
  const text = await (await fetch(`${server.url}/metrics`)).text();
  expect(text).toContain('foreshock_queued_jobs{queue="checks",state="created"} 3');
  expect(text).toContain('foreshock_delivery_seconds_count{status="200"} 1');
});

test('is alive but not ready without its database, or while stopping', async () => {
  expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 200]);
  store.records.noteDone.mockRejectedValueOnce(new Error('The database is down'));
  expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503]);
  stopping.abort();
  expect(await status('/readyz')).toBe(503);
});

test('a port in use gets a plain message', async () => {
  const again = startServer(routes, '127.0.0.1', Number(new URL(server.url).port));
  await expect(again).rejects.toMatchObject({ code: 'cannot-listen' });
});
