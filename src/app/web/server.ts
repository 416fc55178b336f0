import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { UserError } from '../../errors.ts';

const GRACE_MS = 10_000;

export interface Server {
  url: string;
  /** Lets the requests in flight finish. */
  close(): Promise<void>;
}

/** Port 0 takes any free one. */
export async function startServer(
  routes: { fetch: Parameters<typeof getRequestListener>[0] },
  host: string,
  port: number,
): Promise<Server> {
  const server = createServer(getRequestListener(routes.fetch, { overrideGlobalObjects: false }));
  // Longer than a load balancer keeps a connection, so that we never close one that it is about to use.
  server.keepAliveTimeout = 75_000;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const message = `Cannot listen on ${host}:${port} (${(error as NodeJS.ErrnoException).code}).`;
    throw new UserError('cannot-listen', message, 'Set HOST and PORT to an address that is free.');
  }
  async function close(): Promise<void> {
    const idle = setInterval(() => server.closeIdleConnections(), 50);
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(idle);
    clearTimeout(deadline);
  }
  return { url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`, close };
}
