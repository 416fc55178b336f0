import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A loopback server for one test. `answer(url, request, number)` gives `{status, headers, body}` or 'drop'. */
export async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, origin);
    requests.push({ url, headers: request.headers });
    const reply = answer(url, request, requests.length);
    if (reply === 'drop') return request.socket.destroy();
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { origin, requests };
}

/** The snapshot of a sync that ended. Otherwise it throws the problem. */
export async function whole(outcome) {
  const { snapshot, problem } = await outcome;
  if (problem) throw problem;
  return snapshot;
}
