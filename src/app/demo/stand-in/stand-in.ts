import { createHmac, generateKeyPairSync, randomBytes, randomUUID, verify } from 'node:crypto';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { GitHubRepository } from '../../tasks.ts';
import { WEBHOOK_PATH } from '../../web/deliveries.ts';
import { type Server, startServer } from '../../web/server.ts';
import { gitRoutes } from './git-routes.ts';
import { page } from './paging.ts';
import { type InRepository, repositoryRoutes } from './repository-routes.ts';
import type { Grant, HostedRepository } from './types.ts';

export const APP_ID = 1;
const SLUG = 'foreshock';
/** Enterprise Server's layout, so that nothing can lean on the API being at the root. */
export const API_PATH = '/api/v3';

/** A GitHub on loopback, as strict as the real one about signatures, the scope of tokens, sizes and pages. */
export class StandIn {
  readonly repositories: HostedRepository[] = [];
  readonly grants = new Map<string, Grant>();
  /** Sees each request first. Tests and benchmarks record, validate and break requests with it. */
  intercept: MiddlewareHandler = (_context, next) => next();
  readonly #keys = generateKeyPairSync('rsa', { modulusLength: 2048 });
  readonly #secret = randomBytes(20).toString('hex');
  #server!: Server;
  #lastId = 0;

  static async start(): Promise<StandIn> {
    const standIn = new StandIn();
    standIn.#server = await startServer(standIn.#routes(), '127.0.0.1', 0);
    return standIn;
  }

  /** The settings that point an App here. */
  get environment(): Record<string, string> {
    return {
      APP_ID: String(APP_ID),
      PRIVATE_KEY: this.#keys.privateKey.export({ type: 'pkcs1', format: 'pem' }).toString(),
      WEBHOOK_SECRET: this.#secret,
      GITHUB_API_URL: this.#server.url + API_PATH,
      HOST: '127.0.0.1',
      PORT: '0',
    };
  }

  nextId(): number {
    return ++this.#lastId;
  }

  host(repository: Pick<HostedRepository, 'installation' | 'name' | 'directory' | 'defaultBranch'>): HostedRepository {
    const hosted = { ...repository, id: this.nextId(), runs: [], comments: [], pulls: [], collaborators: new Map() };
    this.repositories.push(hosted);
    return hosted;
  }

  /** The fields that a payload has about where it comes from. */
  origin(repository: HostedRepository): { installation: { id: number }; repository: GitHubRepository } {
    const { id, name, installation, defaultBranch } = repository;
    const address = `${this.#server.url}/${name}`;
    const urls = { clone_url: `${address}.git`, html_url: address };
    return {
      installation: { id: installation },
      repository: { id, full_name: name, ...urls, default_branch: defaultBranch, size: 0 },
    };
  }

  /** Sends a signed delivery to the App at `url`, and returns the status of its answer. */
  async deliver(url: string, event: string, payload: object, guid: string = randomUUID()): Promise<number> {
    const body = JSON.stringify(payload);
    const headers = {
      'content-type': 'application/json',
      'x-github-delivery': guid,
      'x-github-event': event,
      'x-hub-signature-256': `sha256=${createHmac('sha256', this.#secret).update(body).digest('hex')}`,
    };
    const response = await fetch(url + WEBHOOK_PATH, { method: 'POST', headers, body });
    await response.arrayBuffer();
    return response.status;
  }

  close(): Promise<void> {
    return this.#server.close();
  }

  #routes(): Hono {
    const api = new Hono<InRepository>()
      .use('/app/*', async (context, next) => (this.#isApp(context) ? next() : unauthorised(context)))
      .get('/app', (context) => context.json({ id: APP_ID, slug: SLUG }))
      .get('/app/hook/deliveries', (context) => context.json([]))
      .post('/app/installations/:id/access_tokens', (context) => this.#mint(context))
      .get('/installation/repositories', (context) => {
        const all = this.#grant(context)?.repositories;
        if (!all) return unauthorised(context);
        return context.json({ total_count: all.length, repositories: page(context, this.#describe(all)) });
      })
      .use('/repos/:owner/:repo/*', async (context, next) => {
        const grant = this.#grant(context);
        if (!grant) return unauthorised(context);
        const { owner, repo } = context.req.param();
        const repository = grant.repositories.find(({ name }) => name === `${owner}/${repo}`);
        if (!repository) return context.notFound();
        context.set('repository', repository);
        return next();
      })
      .route('/repos/:owner/:repo', repositoryRoutes(`${SLUG}[bot]`, this.nextId.bind(this)));
    return new Hono()
      .use((context, next) => this.intercept(context, next))
      .route(API_PATH, api)
      .route('/', gitRoutes(this.grants))
      .notFound((context) => context.json({ message: 'Not Found' }, 404));
  }

  async #mint(context: Context): Promise<Response> {
    const installation = Number(context.req.param('id'));
    const installed = this.repositories.filter((repository) => repository.installation === installation);
    if (installed.length === 0) return context.notFound();
    const { repository_ids: ids } = await context.req.json();
    const repositories = ids ? installed.filter(({ id }) => ids.includes(id)) : installed;
    if (repositories.length === 0) return context.json({ message: 'The repository is not accessible' }, 422);
    // As long as GitHub's newer tokens, and with their punctuation.
    const token = `ghs_${APP_ID}_${[30, 250, 100].map((size) => randomBytes(size).toString('base64url')).join('.')}`;
    this.grants.set(token, { installation, repositories });
    const expires = new Date(Date.now() + 3_600_000);
    return context.json({ token, expires_at: expires, repositories: ids && this.#describe(repositories) }, 201);
  }

  #describe(repositories: HostedRepository[]): object[] {
    return repositories.map((repository) => ({ ...this.origin(repository).repository, language: 'Java' }));
  }

  #grant(context: Context): Grant | undefined {
    return this.grants.get(bearer(context));
  }

  #isApp(context: Context): boolean {
    const [header, claims, signature = ''] = bearer(context).split('.');
    const signed = Buffer.from(`${header}.${claims}`);
    return verify('sha256', signed, this.#keys.publicKey, Buffer.from(signature, 'base64url'));
  }
}

function bearer(context: Context): string {
  return context.req.header('authorization')?.split(' ')[1] ?? '';
}

function unauthorised(context: Context): Response {
  return context.json({ message: 'Bad credentials' }, 401);
}
