import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Socket } from 'node:net';
import { promisify } from 'node:util';
import { expect, test, vi } from 'vitest';
import { loopbackOnly } from './loopback.js';

const run = promisify(execFile);

// The wrapped function is a mock, so nothing is dialled even if the guard fails.
test.each([
  [[{ host: 'example.invalid', port: 443 }]],
  [[[{ host: '127.0.0.1.invalid', port: 443 }, null]]],
  [[443, 'example.invalid']],
])('refuses another host: %j', async (args) => {
  const connect = vi.fn();
  const [error] = await once(loopbackOnly(connect).apply(new Socket(), args), 'error');
  expect(error.message).toMatch(/loopback only/);
  expect(connect).not.toHaveBeenCalled();
});

test.each([[[{ host: '127.0.0.1', port: 1 }]], [[1, 'localhost']], [[{ port: 1 }]]])('lets %j through', (args) => {
  const connect = vi.fn();
  loopbackOnly(connect).apply(new Socket(), args);
  expect(connect).toHaveBeenCalledOnce();
});

test('guards child processes too', async () => {
  const { stdout } = await run(process.execPath, ['-p', 'net.Socket.prototype.connect.name']);
  expect(stdout.trim()).toBe('guarded');
});

test('git reaches no host that is not exempt', async () => {
  const handler = vi.fn((_request, response) => response.end());
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/a.git`;
  const env = { ...process.env, no_proxy: '', NO_PROXY: '' };
  await expect(run('git', ['ls-remote', url], { env })).rejects.toThrow(/proxy/i);
  expect(handler).not.toHaveBeenCalled();
  server.close();
});
