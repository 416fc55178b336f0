import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { whenWorthKeeping } from '../../../src/cli/action/keep.ts';

test('five answers from a tracker are worth keeping, so that the next run does not ask again, and refusals are not', async () => {
  const server = createServer((request, response) => response.writeHead(Number(request.url.slice(1))).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const keep = vi.fn();
  whenWorthKeeping(keep);
  async function ask(...statuses: number[]) {
    for (const status of statuses) await fetch(`http://127.0.0.1:${server.address().port}/${status}`);
    return keep.mock.calls.length;
  }
  expect([await ask(200, 200, 200, 200, 403, 500), await ask(200), await ask(200)]).toEqual([0, 1, 1]);
});
