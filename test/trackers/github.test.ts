import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { syncTracker } from '../../src/trackers/sync.ts';
import { serve, whole } from './server.ts';

function issue(number, fields = {}) {
  const day = `2024-03-${String(number).padStart(2, '0')}T10:00:00Z`;
  return { number, state: 'closed', labels: [], created_at: day, updated_at: day, ...fields };
}

/** Lists open issues unless asked for all, two a page, with the next page in a Link header. */
function github(issues) {
  return (url) => {
    const query = url.searchParams;
    const found = issues.filter(
      ({ state, updated_at }) =>
        (query.get('state') === 'all' || state === 'open') && updated_at >= (query.get('since') ?? ''),
    );
    const page = Number(query.get('page') ?? 1);
    const next = new URL(url);
    next.searchParams.set('page', page + 1);
    const headers = page * 2 < found.length ? { link: `<${url}>; rel="first", <${next}>; rel="next"` } : {};
    return { headers, body: found.slice(page * 2 - 2, page * 2) };
  };
}

function attempt(apiUrl, previous = null, deadline = undefined, variables = {}) {
  const environment = { GITHUB_API_URL: apiUrl, GITHUB_TOKEN: 'secret', GITHUB_REPOSITORY: 'acme/pool', ...variables };
  return syncTracker(DEFAULT_CONFIG, { environment }, JSON.parse(JSON.stringify(previous)), deadline);
}

function sync(...args) {
  return whole(attempt(...args));
}

describe('GitHub', () => {
  it('tells bugs by type and by label, on every page', async () => {
    const issues = [
      issue(1, { type: { name: 'Bug' } }),
      issue(2, { labels: [{ name: 'type: Bug' }, { name: 'priority/critical' }] }),
      issue(3, { type: { name: 'Feature' } }),
      issue(4, { labels: [{ name: 'not a bug' }] }),
      issue(5, { labels: [{ name: 'C-bug' }], state_reason: 'not_planned' }),
      issue(6, { labels: [{ name: ':bug: bug' }], state: 'open', state_reason: 'reopened' }),
      issue(7, { labels: [{ name: 'enhancement' }] }),
    ];
    const { origin, requests } = await serve(github(issues));
    const { records } = await sync(`${origin}/api/v3/`);
    expect(records.map(({ bug, state, severity }) => [bug, state, severity])).toEqual([
      [true, 'fixed', null],
      [true, 'fixed', 'critical'],
      [false, 'fixed', null],
      [null, 'fixed', null],
      [true, 'rejected', null],
      [true, 'open', null],
      [false, 'fixed', null],
    ]);
    expect(requests[0].url.pathname).toBe('/api/v3/repos/acme/pool/issues');
    expect(requests[0].headers).toMatchObject({ authorization: 'Bearer secret', 'x-github-api-version': '2022-11-28' });
  });

  it("reads a pull request's closing references, to this repository only", async () => {
    const body =
      'Fixes #1, #2 and closes: Acme/Pool#3. Resolves other/repo#4, see #5.\nfixed https://github.com/acme/pool/issues/6';
    const merged = issue(8, { body, pull_request: { merged_at: '2024-03-09T00:00:00Z' } });
    const { origin } = await serve(github([merged, issue(9, { pull_request: { merged_at: null } })]));
    expect((await sync(origin)).records).toMatchObject([
      { key: '#8', state: 'fixed', closes: ['#1', '#3', '#6'] },
      { key: '#9', state: 'rejected' },
    ]);
  });

  it('asks only for what changed', async () => {
    const issues = [1, 2, 3, 4, 5].map((number) => issue(number));
    const { origin, requests } = await serve(github(issues));
    const previous = await sync(origin);
    issues[0] = issue(1, { labels: ['bug'], updated_at: '2024-04-01T00:00:00Z' });
    const { records } = await sync(origin, previous);
    expect(requests).toHaveLength(4);
    expect(records.map(({ bug }) => bug)).toEqual([true, null, null, null, null]);
  });

  it('waits out primary and secondary limits, and follows a renamed repository', async () => {
    const answer = github([1, 2, 3].map((number) => issue(number)));
    const reset = String(Math.floor(Date.now() / 1000));
    const trouble = {
      1: { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset } },
      2: { status: 301, headers: { location: '/repositories/7/issues?state=all' } },
      4: {
        status: 403,
        headers: { 'retry-after': '0' },
        body: { message: 'You have exceeded a secondary rate limit' },
      },
    };
    const { origin } = await serve((url, _, number) => trouble[number] ?? answer(url));
    expect((await sync(origin)).records).toHaveLength(3);
  });

  const inAnHour = String(Math.floor(Date.now() / 1000) + 3600);
  it.each([
    ['tracker-denied', { status: 401 }],
    ['tracker-denied', { status: 403, body: { message: 'Resource not accessible by integration' } }],
    ['tracker-failed', { status: 404 }],
    ['tracker-throttled', { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAnHour } }],
  ])('says %s when a later page gives %j', async (code, reply) => {
    const answer = github([1, 2, 3].map((number) => issue(number)));
    const { origin } = await serve((url, _, number) => (number === 1 ? answer(url) : reply));
    await expect(sync(origin)).rejects.toMatchObject({ code });
  });

  it('follows no page link to another server', async () => {
    const other = await serve(() => ({ body: [] }));
    const { origin } = await serve(() => ({ body: [], headers: { link: `<${other.origin}/more>; rel="next"` } }));
    await expect(sync(origin)).rejects.toMatchObject({ code: 'tracker-redirected' });
    expect(other.requests).toEqual([]);
  });

  it('forgets a deleted issue after a week, in a sync that nobody is waiting for', async () => {
    const issues = [issue(1), issue(2)];
    const { origin } = await serve(github(issues));
    const previous = await sync(origin);
    issues.shift();
    const old = { ...previous, begun: Date.now() - 8 * 86_400_000 };
    expect((await sync(origin, previous)).records).toHaveLength(2);
    expect((await sync(origin, old, new AbortController().signal)).records).toHaveLength(2);
    expect((await sync(origin, old)).records).toMatchObject([{ key: '#2' }]);
  });

  it.each([{}, { GITHUB_REPOSITORY: 'acme/pool', GITHUB_API_URL: 'github.example' }])(
    'names the variable to correct in %j',
    async (environment) => {
      await expect(whole(syncTracker(DEFAULT_CONFIG, { environment }, null))).rejects.toMatchObject({
        code: 'tracker-settings',
      });
    },
  );
});

describe('a sync that stops early', () => {
  const LIMITED = { status: 429, headers: { 'retry-after': '3600' } };
  const many = (count) => Array.from({ length: count }, (_, at) => issue(at === 0 ? 2 : 1, { number: count - at }));
  const inWorkflow = (origin, previous = null) => attempt(origin, previous, undefined, { GITHUB_ACTIONS: 'true' });

  it('keeps its pages, and the next one goes on and then takes in what changed meanwhile', async () => {
    const issues = many(6);
    const { origin, requests } = await serve((url, _, number) => (number === 3 ? LIMITED : github(issues)(url)));
    const { snapshot, problem } = await attempt(origin);
    expect([problem.code, snapshot.records.length]).toEqual(['tracker-throttled', 4]);
    issues.unshift(issue(20, { state: 'open' }));
    const { records } = await sync(origin, snapshot);
    expect(requests[3].url.searchParams.get('page')).toBe('3');
    expect(records.map(({ key }) => key).sort()).toEqual(['#1', '#2', '#20', '#3', '#4', '#5', '#6']);
  });

  it('keeps its pages at a deadline', async () => {
    const deadline = new AbortController();
    const { origin } = await serve((url, _, number) => {
      if (number === 2) deadline.abort();
      return github(many(6))(url);
    });
    const { snapshot, problem } = await attempt(origin, null, deadline.signal);
    expect([problem.code, snapshot.records.length]).toEqual(['tracker-slow', 2]);
  });

  it('starts again when its link has expired', async () => {
    const trouble = { 2: LIMITED, 3: { status: 422 } };
    const { origin } = await serve((url, _, number) => trouble[number] ?? github(many(6))(url));
    expect((await sync(origin, (await attempt(origin)).snapshot)).records).toHaveLength(6);
  });

  it('makes at most 100 requests in a workflow, and no fewer than it needs elsewhere', async () => {
    const { origin, requests } = await serve(github(many(300)));
    const first = await inWorkflow(origin);
    expect([first.problem.code, first.snapshot.records.length, requests.length]).toEqual(['tracker-budget', 200, 100]);
    expect((await whole(inWorkflow(origin, first.snapshot))).records).toHaveLength(300);
    expect(requests).toHaveLength(151);
    expect((await sync(origin)).records).toHaveLength(300);
  });

  it("leaves half of the hour's requests to other workflows", async () => {
    const { origin, requests } = await serve((url, _, number) => {
      const { headers, body } = github(many(20))(url);
      return { body, headers: { ...headers, 'x-ratelimit-remaining': String(503 - number) } };
    });
    expect([(await inWorkflow(origin)).problem.code, requests.length]).toEqual(['tracker-budget', 3]);
  });

  it('serves whole records while the weekly reading takes several runs', async () => {
    const issues = many(300);
    const { origin } = await serve(github(issues));
    const old = { ...(await sync(origin)), begun: Date.now() - 8 * 86_400_000 };
    issues.pop();
    const during = await whole(inWorkflow(origin, old));
    expect(during.records).toHaveLength(300);
    const after = await whole(inWorkflow(origin, during));
    expect([after.records.length, after.replacement]).toEqual([299, undefined]);
  });
});
