import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { page } from './paging.ts';
import type { HostedRepository, HostedRun } from './types.ts';

export type InRepository = { Variables: { repository: HostedRepository } };

function bytes(limit: number): z.ZodString {
  return z.string().refine((text) => Buffer.byteLength(text) <= limit, `Only ${limit} bytes are allowed`);
}

// The limits that GitHub enforces, some of which its OpenAPI description leaves to prose.
const runLimits = z.object({
  actions: z
    .array(z.object({ label: bytes(20), description: bytes(40), identifier: bytes(20) }))
    .max(3)
    .optional(),
  output: z.object({
    summary: bytes(65_535),
    annotations: z
      .array(z.object({ title: z.string().max(255), message: bytes(65_536), start_line: z.int().positive() }))
      .max(50)
      .optional(),
  }),
});
const commentLimits = z.object({ body: z.string().min(1).max(65_536) });

/** The part of `/repos/{owner}/{repo}` that the App uses. */
export function repositoryRoutes(bot: string, nextId: () => number): Hono<InRepository> {
  return new Hono<InRepository>()
    .post('/check-runs', async (context) => {
      const sent = await context.req.json();
      const { error } = runLimits.safeParse(sent);
      if (error) return invalid(context, error);
      const run: HostedRun = { status: 'queued', conclusion: null, ...sent, id: nextId() };
      context.var.repository.runs.push(run);
      return context.json(run, 201);
    })
    .get('/commits/:commit/check-runs', (context) => {
      const all = context.var.repository.runs.filter((run) => run.head_sha === context.req.param('commit'));
      const runs =
        context.req.query('filter') === 'all' ? all : [...new Map(all.map((run) => [run.name, run])).values()];
      return context.json({ total_count: runs.length, check_runs: page(context, runs.toReversed()) });
    })
    .get('/:kind{issues|commits}/:thread/comments', (context) => {
      const comments = context.var.repository.comments.filter(({ thread }) => thread === context.req.param('thread'));
      return context.json(page(context, comments));
    })
    .post('/:kind{issues|commits}/:thread/comments', async (context) => {
      const { data, error } = commentLimits.safeParse(await context.req.json());
      if (error) return invalid(context, error);
      const user = { login: bot, type: 'Bot' } as const;
      const comment = { ...data, id: nextId(), thread: context.req.param('thread'), user };
      context.var.repository.comments.push(comment);
      return context.json(comment, 201);
    })
    .on('PATCH', ['/issues/comments/:id', '/comments/:id'], async (context) => {
      const { data, error } = commentLimits.safeParse(await context.req.json());
      if (error) return invalid(context, error);
      const comment = context.var.repository.comments.find(({ id }) => id === Number(context.req.param('id')));
      return comment ? context.json(Object.assign(comment, data)) : context.notFound();
    })
    .get('/collaborators/:login/permission', (context) => {
      const role = context.var.repository.collaborators.get(context.req.param('login'));
      return role ? context.json(role) : context.notFound();
    })
    .get('/pulls', (context) => {
      const { head: label, state = 'open' } = context.req.query();
      const pulls = context.var.repository.pulls.filter((pull) => pull.state === state);
      return context.json(page(context, label ? pulls.filter(({ head }) => head.label === label) : pulls));
    })
    .get('/pulls/:number', (context) => {
      const pull = context.var.repository.pulls.find(({ number }) => number === Number(context.req.param('number')));
      return pull ? context.json(pull) : context.notFound();
    })
    .get('/issues', (context) => context.json([]));
}

function invalid(context: Context, error: z.ZodError): Response {
  return context.json({ message: `Invalid request. ${z.prettifyError(error)}` }, 422);
}
