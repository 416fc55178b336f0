import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { type Context, Hono } from 'hono';
import { spawnGit } from '../../../git/process.ts';
import { childEnvironment } from '../../child-environment.ts';
import type { Grant } from './types.ts';

/** Read-only git over HTTP, by git's own `http-backend`, for those who show a token that opens the repository. */
export function gitRoutes(grants: Map<string, Grant>): Hono {
  async function serve(context: Context): Promise<Response> {
    const { owner, repo, service } = context.req.param();
    const credentials = atob(context.req.header('authorization')?.replace(/^Basic /, '') ?? '');
    const grant = grants.get(credentials.replace(/^x-access-token:/, ''));
    if (!grant) return context.text('Invalid username or token.', 401);
    const repository = grant.repositories.find(({ name }) => `${name}.git` === `${owner}/${repo}`);
    if (!repository) return context.text('Repository not found.', 404);

    const body = Buffer.from(await context.req.arrayBuffer());
    const env = {
      ...childEnvironment(),
      GIT_PROJECT_ROOT: repository.directory,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: context.req.header('git-protocol'),
      PATH_INFO: `/${service}`,
      QUERY_STRING: new URL(context.req.url).search.slice(1),
      REQUEST_METHOD: context.req.method,
      CONTENT_TYPE: context.req.header('content-type'),
    };
    const backend = spawnGit({ cwd: repository.directory, env }, ['http-backend']);
    backend.stderr.resume();
    backend.stdin.end(context.req.header('content-encoding') === 'gzip' ? gunzipSync(body) : body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const lines = output.toString('latin1', 0, end).split('\r\n');
    const headers = new Headers(lines.map((line) => line.split(': ', 2) as [string, string]));
    return new Response(output.subarray(end + 4), {
      status: Number.parseInt(headers.get('status') ?? '200', 10),
      headers,
    });
  }
  return new Hono()
    .get('/:owner/:repo/:service{info/refs}', serve)
    .post('/:owner/:repo/:service{git-upload-pack}', serve);
}
