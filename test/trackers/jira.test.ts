import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { syncTracker } from '../../src/trackers/sync.ts';
import { serve, whole } from './server.ts';

function issue(number, fields = {}) {
  const day = `2024-03-${String(number).padStart(2, '0')}T10:00:00.000+0200`;
  return { key: `POOL-${number}`, fields: { issuetype: { name: 'Bug' }, created: day, updated: day, ...fields } };
}

function five() {
  return [5, 10, 15, 20, 25].map((number) => issue(number));
}

/** Answers as the contract says: a page of its own size whatever is asked, and only the fields that are named. */
function jira(edition, issues, size = 2) {
  const numberOf = (key) => Number(key.split('-')[1]);
  return (url) => {
    if (url.pathname.endsWith('/myself')) return { body: { name: 'robot' } };
    const query = url.searchParams;
    const jql = /^project = "(\w+)"(?: AND updated >= "(.*?)")?(?: AND key <= "(.*?)")? ORDER BY key DESC$/;
    const [, project, since = '', from] = jql.exec(query.get('jql'));
    const start = Number(query.get('startAt') ?? query.get('nextPageToken')?.slice(1) ?? 0);
    const isOld = url.pathname.endsWith('/rest/api/2/search');
    if (isOld === (edition === 'cloud')) return { status: isOld ? 410 : 404 };
    if (from && !issues.some(({ key }) => key === from)) return { status: 400 };
    if (isOld && start + Number(query.get('maxResults')) > 10_000) return { status: 400 };
    const names = query.get('fields')?.split(',') ?? [];
    const found = issues
      .filter(({ key, fields }) => key.startsWith(`${project}-`) && fields.updated >= since)
      .filter(({ key }) => !from || numberOf(key) <= numberOf(from))
      .sort((a, b) => numberOf(b.key) - numberOf(a.key));
    const page = found
      .slice(start, start + size)
      .map(({ key, fields }) => ({ key, fields: Object.fromEntries(names.map((name) => [name, fields[name]])) }));
    if (isOld) return { body: { issues: page, total: found.length, maxResults: size } };
    return { body: { issues: page, nextPageToken: start + size < found.length ? `t${start + size}` : undefined } };
  };
}

function sync(url, options) {
  return whole(attempt(url, options));
}

function attempt(url, { env = { JIRA_URL: url, JIRA_TOKEN: 'secret' }, previous = null, owner, config, signal } = {}) {
  const tracker = { type: 'jira', url, projects: ['POOL'] };
  const environment = { ...env, GITHUB_REPOSITORY: owner && `${owner}/pool` };
  return syncTracker({ ...DEFAULT_CONFIG, tracker, ...config }, { environment }, previous, signal);
}

describe.each(['cloud', 'data center'])('Jira %s', (edition) => {
  it('reads every page', async () => {
    const { origin } = await serve(jira(edition, five()));
    const { records } = await sync(origin);
    expect(records.map(({ key }) => key)).toEqual(['POOL-25', 'POOL-20', 'POOL-15', 'POOL-10', 'POOL-5']);
  });

  it('asks only for what changed, and takes a change of type', async () => {
    const issues = five();
    const { origin, requests } = await serve(jira(edition, issues));
    const previous = await sync(origin);
    issues[0] = issue(5, { issuetype: { name: 'Improvement' }, updated: '2024-04-01T00:00:00.000+0000' });
    const { records } = await sync(origin, { previous });
    expect(requests.at(-1).url.searchParams.get('jql')).toContain('updated >= "2024-03-23"');
    expect(records.map(({ bug }) => bug)).toEqual([true, true, true, true, false]);
    expect(previous.records.at(-1).bug).toBe(true);
  });

  it('reads more than 10,000 issues, even if all changed in one minute', async () => {
    const issues = Array.from({ length: 10_500 }, (_, at) => ({ ...issue(1), key: `POOL-${at + 1}` }));
    const { origin } = await serve(jira(edition, issues, 1000));
    expect((await sync(origin)).records).toHaveLength(10_500);
  });

  it.each([
    ['still there', 10],
    ['deleted', 9],
  ])('goes on after a rate limit, in any project, when its last issue is %s', async (fate, count) => {
    let issues = [...five(), ...five().map((each) => ({ ...each, key: each.key.replace('POOL', 'LEASE') }))];
    let pages = 4;
    const { origin, requests } = await serve((url) => {
      const reply = jira(edition, issues)(url);
      return reply.body?.issues && pages-- === 0 ? { status: 429, headers: { 'retry-after': '3600' } } : reply;
    });
    const config = { tracker: { type: 'jira', url: origin, projects: ['POOL', 'LEASE'] } };
    const { snapshot, problem } = await attempt(origin, { config });
    expect([problem.code, snapshot.records.length]).toEqual(['tracker-throttled', 7]);
    if (fate === 'deleted') issues = issues.filter(({ key }) => key !== 'LEASE-20');
    requests.length = 0;
    expect((await sync(origin, { config, previous: snapshot })).records).toHaveLength(count);
    expect(requests[1].url.searchParams.get('jql')).toContain('project = "LEASE" AND key <= "LEASE-20"');
  });

  it('loses no issue when one changes between two pages', async () => {
    const issues = five();
    const answer = jira(edition, issues);
    const { origin } = await serve((url, _, number) => {
      if (number === 4) issues[0] = issue(5, { updated: '2024-04-01T00:00:00.000+0000' });
      return answer(url);
    });
    const { records } = await sync(origin, { previous: await sync(origin) });
    expect(records).toHaveLength(5);
  });
});

describe('Jira', () => {
  it('keeps severity, dates and versions', async () => {
    const fields = {
      summary: 'Leak',
      priority: { name: 'Critical' },
      status: { name: 'Closed' },
      resolution: { name: 'Fixed' },
      resolutiondate: '2024-03-09T00:00:00.000+0000',
      versions: [{ name: '1.0' }, { name: '1.1' }],
      fixVersions: [{ name: '1.2' }],
    };
    const { origin } = await serve(jira('data center', [issue(1, fields)]));
    expect((await sync(`${origin}/jira/`)).records).toEqual([
      {
        key: 'POOL-1',
        title: 'Leak',
        url: `${origin}/jira/browse/POOL-1`,
        bug: true,
        state: 'fixed',
        severity: 'critical',
        reported: Date.UTC(2024, 2, 1, 8) / 1000,
        resolved: Date.UTC(2024, 2, 9) / 1000,
        affectedVersions: ['1.0', '1.1'],
        fixVersions: ['1.2'],
        closes: [],
      },
    ]);
  });

  it('starts afresh when the meaning of "bug" changes', async () => {
    const { origin } = await serve(jira('cloud', [issue(1, { issuetype: { name: 'Fault' } }), ...five()]));
    const { records } = await sync(origin, { previous: await sync(origin), config: { bugTypes: ['Fault'] } });
    expect(records.filter(({ bug }) => bug)).toMatchObject([{ key: 'POOL-1' }]);
  });

  it('asks for English names, and lists the types when none of them is a bug', async () => {
    const { origin, requests } = await serve(jira('data center', [issue(1, { issuetype: { name: 'Fehler' } })]));
    await expect(sync(origin, { previous: (await attempt(origin)).snapshot })).rejects.toThrow(
      /no bug in POOL, only Fehler/,
    );
    expect(requests.at(-1).headers).toMatchObject({ 'accept-language': 'en', 'x-force-accept-language': 'true' });
  });

  it('knows a status without a resolution by its category', async () => {
    const status = (name, key) => ({ status: { name, statusCategory: { key } } });
    const { origin } = await serve(
      jira('cloud', [issue(2, status('Live', 'done')), issue(1, status('Not triaged', 'new'))]),
    );
    expect((await sync(origin)).records.map(({ state }) => state)).toEqual(['fixed', 'open']);
  });

  it("links to no page through Atlassian's gateway", async () => {
    const { origin } = await serve(jira('cloud', [issue(1)]));
    expect((await sync(`${origin}/ex/jira/1a2b`)).records).toMatchObject([{ key: 'POOL-1', url: null }]);
  });

  it('stops when Cloud repeats a page token', async () => {
    const { origin, requests } = await serve((url) =>
      url.pathname.endsWith('/search') ? { status: 410 } : { body: { issues: [], nextPageToken: 'again' } },
    );
    await expect(sync(origin)).rejects.toMatchObject({ code: 'tracker-failed' });
    expect(requests).toHaveLength(4);
  });

  it('signs in first, with a bearer token or with email and token', async () => {
    const { origin, requests } = await serve(jira('cloud', five()));
    await sync(origin);
    expect(requests[0].url.pathname).toBe('/rest/api/2/myself');
    expect(requests[0].headers.authorization).toBe('Bearer secret');
    await sync(origin, { env: { JIRA_URL: origin, JIRA_EMAIL: 'a@b.example', JIRA_TOKEN: 'secret' } });
    expect(requests.at(-1).headers.authorization).toBe(`Basic ${btoa('a@b.example:secret')}`);
  });

  it('gets through a throttle, a server error and a dropped connection', async () => {
    const answer = jira('data center', five());
    const trouble = { 2: { status: 429, headers: { 'retry-after': '0' } }, 4: { status: 503 }, 6: 'drop' };
    const { origin } = await serve((url, _, number) => trouble[number] ?? answer(url));
    expect((await sync(origin)).records).toHaveLength(5);
  });

  const empty = { issues: [], total: 0 };
  it.each([
    ['tracker-denied', { status: 401 }],
    ['tracker-denied', { body: empty, headers: { 'x-seraph-loginreason': 'AUTHENTICATED_FAILED' } }],
    ['tracker-unreadable', { body: '<html>Log in</html>' }],
    ['tracker-unreadable', { body: { issues: [{ id: '1' }], total: 1 } }],
    ['tracker-empty', { body: empty }],
    ['tracker-failed', { body: { issues: [], total: 9 } }],
    ['tracker-failed', { status: 400 }],
    ['tracker-failed', { status: 502 }],
    ['tracker-throttled', { status: 429, headers: { 'retry-after': '3600' } }],
    ['tracker-throttled', { status: 503, headers: { 'retry-after': '3600' } }],
    ['tracker-unreachable', 'drop'],
  ])('says %s, never "no bugs", for %j', async (code, reply) => {
    const { origin } = await serve(() => reply);
    const error = await sync(origin).catch((thrown) => thrown);
    expect(error.code).toBe(code);
    expect(error.message + error.advice).not.toContain('secret');
  });

  it('reads the end of a rate limit as a date', async () => {
    const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2999-01-01T00:00Z' };
    const { origin, requests } = await serve(() => ({ status: 429, headers }));
    await expect(sync(origin)).rejects.toMatchObject({ code: 'tracker-throttled' });
    expect(requests).toHaveLength(1);
  });

  it('stops waiting when it is cancelled', async () => {
    const controller = new AbortController();
    const { origin } = await serve(() => {
      setTimeout(() => controller.abort(), 20);
      return { status: 429, headers: { 'retry-after': '50' } };
    });
    await expect(sync(origin, { signal: controller.signal })).rejects.toMatchObject({ code: 'tracker-slow' });
  });
});

describe("a repository's configuration", () => {
  it('reaches no site that the operator has not allowed', async () => {
    const [allowed, other] = [await serve(jira('cloud', five())), await serve(jira('cloud', five()))];
    const env = { JIRA_URL: `${allowed.origin}/jira`, JIRA_TOKEN: 'secret' };
    const disguised = other.origin.replace('//', `//${new URL(allowed.origin).host}@`);
    for (const url of [
      other.origin,
      `${disguised}/jira`,
      `${allowed.origin}/jira/../admin`,
      `${allowed.origin}/jira2`,
    ]) {
      await expect(sync(url, { env })).rejects.toMatchObject({ code: 'tracker-not-allowed' });
    }
    await expect(sync(other.origin, { env: {} })).rejects.toMatchObject({ code: 'tracker-not-allowed' });
    expect([...allowed.requests, ...other.requests]).toEqual([]);
  });

  it('is not helped by a redirect', async () => {
    const other = await serve(jira('cloud', five()));
    const { origin } = await serve((url) => ({ status: 302, headers: { location: other.origin + url.pathname } }));
    await expect(sync(origin)).rejects.toMatchObject({ code: 'tracker-redirected' });
    expect(other.requests).toEqual([]);
  });

  it("sends one site's credentials to no other", async () => {
    const [own, open] = [await serve(() => ({})), await serve(jira('data center', five()))];
    await sync(open.origin, { env: { JIRA_URL: own.origin, JIRA_TOKEN: 'secret', JIRA_PUBLIC_URLS: open.origin } });
    expect(open.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined, undefined]);
  });

  it('uses the credentials only for the accounts named', async () => {
    const { origin } = await serve(jira('cloud', five()));
    const env = { JIRA_URL: origin, JIRA_TOKEN: 'secret', JIRA_OWNERS: 'Acme, acme-labs' };
    await expect(sync(origin, { env, owner: 'rival' })).rejects.toMatchObject({ code: 'tracker-not-allowed' });
    expect((await sync(origin, { env, owner: 'ACME' })).records).toHaveLength(5);
  });

  it('loses the records of a site that is no longer allowed', async () => {
    const { origin } = await serve(jira('cloud', five()));
    expect((await attempt(origin, { env: {}, previous: await sync(origin) })).snapshot.records).toEqual([]);
  });
});
