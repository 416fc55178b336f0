import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { createReceiver } from '../../../src/app/github/client.ts';
import { createLog } from '../../../src/app/log.ts';
import { readManifest } from '../../../src/app/manifest.ts';
import { parseCommand } from '../../../src/app/web/command.ts';
import { listen } from '../../../src/app/web/events.ts';

const webhooks = createRequire(import.meta.url)('@octokit/webhooks-examples');
const APP_ID = 2;
const settings = { WEBHOOK_SECRET: 'unused', GITHUB_API_URL: 'unused:' };
const probot = await createReceiver(settings, createLog('silent'));
const saved = [];
listen(probot, APP_ID, async (_delivery, task) => void saved.push(task));

/** Some examples come from repository hooks, which have no installation. */
async function tasksOf(name: string, payload: object) {
  await probot.receive({ id: 'delivery', name, payload: { installation: { id: 1 }, ...payload } });
  return saved.splice(0);
}

function examples(name: string, action?: string) {
  return webhooks.find((hook) => hook.name === name).examples.filter((each) => !action || each.action === action);
}

/** The example as it would be if it concerned us. */
function ours(payload) {
  const copy = structuredClone(payload);
  for (const check of [copy.check_run, copy.check_suite]) if (check?.app) check.app.id = APP_ID;
  if (copy.requested_action) copy.requested_action.identifier = 'dismiss';
  if (copy.comment) copy.comment.body = '/foreshock readiness';
  return copy;
}

test('every example of every webhook is taken, and gives a complete task or none', async () => {
  const handled = new Set<string>();
  for (const { name } of webhooks) {
    for (const payload of examples(name)) {
      for (const task of await tasksOf(name, ours(payload))) {
        handled.add(`${name}${payload.action ? `.${payload.action}` : ''} ${task.kind}`);
        const holes = [];
        JSON.stringify(task, (key, value) =>
          value === undefined || Number.isNaN(value) ? void holes.push(key) : value,
        );
        expect(
          holes.filter((key) => !['again', 'dismissedBy'].includes(key)),
          name,
        ).toEqual([]);
      }
    }
  }
  expect([...handled].sort()).toEqual([
    'check_run.requested_action rerun',
    'check_run.rerequested rerun',
    'check_suite.rerequested rerun',
    'commit_comment.created command',
    'installation.created install',
    'installation.deleted forget',
    'installation.unsuspend install',
    'installation_repositories.added install',
    'installation_repositories.removed forget',
    'issue_comment.created command',
    'merge_group.checks_requested check',
    'pull_request.opened check',
    'pull_request.ready_for_review check',
    'pull_request.reopened check',
    'pull_request.synchronize check',
    'push check',
    'release.published check',
    'repository.transferred transfer',
  ]);
  const events = new Set(
    [...handled].map((each) => each.split(/[. ]/)[0]).filter((name) => !name.startsWith('installation')),
  );
  expect(readManifest().default_events).toEqual([...events].sort());
});

test('the App is private, and cannot write code', () => {
  expect(readManifest()).toMatchObject({
    public: false,
    default_permissions: { contents: 'read', merge_queues: 'read' },
  });
});

test('a delivery without an installation, and a command from a bot, are passed over', async () => {
  const [comment] = examples('issue_comment', 'created').map(ours);
  expect(await tasksOf('issue_comment', { ...comment, installation: undefined })).toEqual([]);
  comment.comment.user.type = 'Bot';
  expect(await tasksOf('issue_comment', comment)).toEqual([]);
});

test.each([
  ['/foreshock readiness', 'readiness', null],
  ['Ready?\r\n\r\n /Foreshock  READINESS\u00a0rel/v1.2 \r\nThanks', 'readiness', 'rel/v1.2'],
  ['/foreshock explain `src/My File.java:12`', 'explain', 'src/My File.java:12'],
  ['```\n/foreshock help\n```\n/foreshock explain', 'explain', null],
  ['/foreshock', 'help', null],
  ['/foreshock dance', 'help', null],
  ['/foreshock readiness v1\u00002', 'help', null],
  [`/foreshock readiness ${'v'.repeat(501)}`, 'help', null],
])('reads the command in case %#', (body, name, argument) => {
  expect(parseCommand(body)).toEqual({ name, argument });
});

test.each(['> /foreshock help', 'Try /foreshock help', '    /foreshock help', '/foreshocks', ''])(
  '%j is none',
  (body) => {
    expect(parseCommand(body)).toBeNull();
  },
);
