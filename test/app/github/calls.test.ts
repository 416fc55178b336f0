import { expect, test, vi } from 'vitest';
import { GitHub } from '../../../src/app/github/access.ts';
import { createRun, listRuns } from '../../../src/app/github/checks.ts';
import { appClient, clientClass } from '../../../src/app/github/client.ts';
import { writeReply } from '../../../src/app/github/comments.ts';
import { rateLimitSeconds } from '../../../src/app/github/failures.ts';
import { redeliverMissed } from '../../../src/app/github/redelivery.ts';
import { createLog } from '../../../src/app/log.ts';
import { readSettings } from '../../../src/app/settings.ts';
import { toRepository } from '../../../src/app/tasks.ts';
import { startGitHub } from '../support/github.ts';
import { violations } from '../support/openapi.ts';

const { answer, sent, standIn } = await startGitHub();
const settings = readSettings(standIn.environment);
const github = new GitHub(await appClient(settings, createLog('silent')), 1, clientClass(settings));
const run = { name: 'Foreshock', head: 'a'.repeat(40), externalId: 'x' };
const plain = { title: 'Title', summary: 'Summary', conclusion: 'neutral', annotations: [] };

async function open() {
  const installation = standIn.nextId();
  const hosted = standIn.host({
    installation,
    name: `owner-${installation}/repo`,
    directory: '',
    defaultBranch: 'main',
  });
  const repository = toRepository(installation, standIn.origin(hosted).repository);
  return { hosted, repository, access: await github.access(repository) };
}

test('the validator finds what departs from the description', () => {
  const create = { method: 'POST', path: '/repos/a/b/check-runs', query: {}, body: { name: 'n', head_sha: 'h' } };
  expect(violations(create)).toEqual([]);
  const flaws = [
    { path: '/repos/a/b/check-walks' },
    { query: { colour: 'red' } },
    { body: { name: 'n' } },
    { body: { ...create.body, conclusion: 'fine' } },
    { body: { ...create.body, output: { title: 't', summary: 's', extra: 1 } } },
  ];
  for (const flaw of flaws) expect(violations({ ...create, ...flaw })).toHaveLength(2);
});

test('a check is cut to the limits, in bytes', async () => {
  const { hosted, access } = await open();
  const long = `${'地'.repeat(99)}\n`.repeat(300);
  const annotation = {
    path: 'A.java',
    start_line: 1,
    end_line: 1,
    annotation_level: 'notice',
    title: long,
    message: long,
  };
  await createRun(access, run, { ...plain, title: long, summary: long, annotations: Array(60).fill(annotation) }, true);
  const [{ output }] = hosted.runs;
  expect([output.annotations.length, output.summary.endsWith('cut to fit._')]).toEqual([50, true]);
});

test('a comment is cut to the limit', async () => {
  const { hosted, access } = await open();
  const request = { thread: { type: 'issue', number: 1 }, command: { name: 'help' }, comment: 5 };
  await writeReply(access, request, null, 'A line\n'.repeat(20_000));
  expect(hosted.comments[0].body).toMatch(/^<!-- foreshock help 5 -->.*cut to fit/s);
});

test('runs are listed through every page, hidden ones too', async () => {
  const { hosted, access } = await open();
  for (let id = 1; id <= 150; id++)
    hosted.runs.push({ id, name: 'Foreshock', head_sha: run.head, external_id: `${id}` });
  const runs = await listRuns(access, 1, run.head);
  expect([runs.length, runs[0].externalId]).toEqual([150, '150']);
});

test('with writes paced as in production, a 5xx or a rate limit is still not repeated', async () => {
  const failures = [
    (context) => context.json({}, 502),
    (context) => context.json({ message: 'secondary rate limit' }, 403, { 'retry-after': '1' }),
    (context) => context.json({}, 403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '0' }),
  ];
  for (const failure of failures) {
    answer(/check-runs/, failure, 1);
    await expect(createRun((await open()).access, run, plain)).rejects.toHaveProperty('status');
  }
  expect(sent(/check-runs/)).toHaveLength(3);
});

test('a token is reused for ten minutes and no longer, however often it is asked for', async () => {
  const { repository, access } = await open();
  async function tokenAfter(minutes: number) {
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + minutes * 60_000);
    await new Promise((resolve) => setTimeout(resolve, 5));
    return (await github.access(repository).finally(() => clock.mockRestore())).token;
  }
  expect(await tokenAfter(9)).toBe(access.token);
  expect(await tokenAfter(11)).not.toBe(access.token);
});

test.each([
  [403, { 'retry-after': '30' }, '', 30],
  [429, {}, '', 60],
  [403, {}, 'You have exceeded a secondary rate limit', 60],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1' }, '', 1],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '99999999999' }, '', 3600],
  [403, { 'x-ratelimit-remaining': '4000' }, 'Resource not accessible by integration', null],
  [503, { 'retry-after': '30' }, '', null],
])('after %i with %j %s, the wait is %s', (status, headers, message, seconds) => {
  expect(rateLimitSeconds({ status, message, response: { headers } })).toBe(seconds);
});

test('missed deliveries, timeouts included, are asked for again once each, with every digit of their ids', async () => {
  const [recent, old] = ['2030-01-02T00:00:00Z', '2029-01-01T00:00:00Z'];
  const item = (digit, guid, status, at = recent) =>
    `{"id":380000000000000000${digit},"guid":"${guid}","status_code":${status},"delivered_at":"${at}"}`;
  const pages = [
    [item(9, 'healed', 200), item(8, 'twice', 503), item(7, 'timeout', 0)],
    [item(6, 'healed', 500), item(5, 'twice', 502), item(4, 'refused', 500), item(3, 'old', 500, old)],
  ];
  answer(/GET .*hook\/deliveries/, async (context) => {
    const page = Number(context.req.query('cursor') ?? 0);
    const link = `<${settings.GITHUB_API_URL}/app/hook/deliveries?cursor=${page + 1}>; rel="next"`;
    return context.body(`[${pages[page]}]`, 200, { 'content-type': 'application/json', link });
  });
  answer(/4\/attempts/, async (context) => context.json({}, 422));
  answer(/attempts/, async (context) => context.json({}, 202));
  expect(await redeliverMissed(github.app, new Date('2030-01-01'))).toBe(true);
  expect(sent(/attempts/).map(({ path }) => path.split('/')[4])).toEqual(
    [4, 7, 8].map((digit) => `380000000000000000${digit}`),
  );
});
