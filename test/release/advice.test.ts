import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { rankRelease } from '../../src/release/rank.ts';
import { readinessOf } from '../../src/release/readiness.ts';
import { foreshock, json } from '../cli/run.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';
import { bug, contextOf, method, source } from './project.ts';

// Every commit is risky, whatever the shipped model makes of so small a project.
vi.mock('../../src/risk/model/commit-scores.ts', async (original) => ({
  ...(await original()),
  commitRisks: async (_, commits) => commits.map(() => 0.5),
}));

const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const pom = (name, more = '') => ({ 'pom.xml': `<project><artifactId>${name}</artifactId>${more}</project>` });
const jetty = (version) =>
  `<dependencies><dependency><groupId>g</groupId><artifactId>jetty</artifactId><version>${version}</version></dependency></dependencies>`;

describe('a project of several modules', () => {
  const repo = new TestRepository();
  const pool = (lease, size) => within('core', source('Pool', method('lease', lease), method('size', size)));
  const web = (limit) => within('web', source('Page', method('show', limit)));
  const bench = (limit) => within('benchmarks', source('Speed', method('measure', limit)));
  const modules = ['core', 'web', 'benchmarks'].map((name) => `<module>${name}</module>`).join('');
  repo.commit('Start', {
    ...pom('parent', `<packaging>pom</packaging><modules>${modules}</modules>`),
    ...within('core', pom('core')),
    ...within('web', pom('web', jetty('9.1'))),
    ...within('benchmarks', pom('benchmarks')),
    ...pool(1, 2),
    ...web(3),
    ...bench(4),
    'core/src/test/java/pool/PoolTest.java': 'package pool; class PoolTest { @Test void t(Pool p) { p.lease(1); } }\n',
    '.github/CODEOWNERS': '/core/ @acme/pools\n',
  });
  repo.tag('v1.0');
  repo.commit('Show more (#6)', web(30));
  repo.commit('Measure more', bench(40));
  repo.branch('topic').commit('Allow larger leases', pool(10, 2));
  repo.commit('Allow larger pools', pool(10, 20));
  repo.checkout('main').merge('topic', {}, { message: 'Merge pull request #7 from acme/topic' });
  repo.tag('v1.1-rc1');
  repo.commit('Update Jetty', {
    ...within('web', pom('web', jetty('9.2'))),
    'web/src/main/resources/web.properties': 'port=80\n',
    'README.md': 'Hello\n',
    '.github/workflows/ci.yml': 'on: push\n',
  });
  repo.tag('v1.1-rc2');
  const flags = ['release', 'v1.1-rc2', '--budget', '100'];

  test('reports what ships, and keeps the rest in JSON', async () => {
    const [{ methods, trend }] = await json(repo.directory, flags);
    expect(methods.filter(({ ships }) => !ships)).toMatchObject([{ name: 'Speed.measure(int)', changed: true }]);
    expect(trend.at(-1).commits).toBe(3);
    const { out } = await foreshock(repo.directory, [...flags, '--markdown']);
    expect(out).not.toMatch(/Speed|Measure more/);
    expect(out).toMatch(/Page.show.*In `web`/);
  });

  test('plans by pull request, with owners and a command', async () => {
    const { out } = await foreshock(repo.directory, flags);
    const items = out.split('\n').filter((line) => line.includes('[ ]'));
    expect(items).toHaveLength(2);
    expect(items).toContainEqual(
      expect.stringMatching(/Pool\..*, Pool\..*in `core`.*`#7`.*`PoolTest`.*`@acme\/pools`/),
    );
    expect(items).toContainEqual(
      expect.stringMatching(/Page.show\(int\) in `web`.*\(#6\).*\. No Java test reaches it.$/),
    );
    expect(out).toContain('\n  mvn test -pl core -am -Dtest=pool.PoolTest ');
  });

  const jacoco = (lines) => {
    const counts = Object.entries(lines).map(([line, ran]) => `<line nr="${line}" ci="${ran}"/>`);
    const file = join(temporaryDirectory(), 'jacoco.xml');
    const pool = `<sourcefile name="Pool.java">${counts.join('')}</sourcefile>`;
    writeFileSync(file, `<report name="core"><package name="pool">${pool}</package></report>`);
    return ['release', 'v1.1-rc2', '--budget', '100', '--coverage', file];
  };

  test('takes a coverage report over the references, where it counts a method', async () => {
    const measured = jacoco({ 5: 0, 6: 0, 8: 0, 12: 1, 13: 0, 15: 1 });
    const [{ readiness, notes }] = await json(repo.directory, measured);
    const item = (name) => readiness.plan.items.find(({ method }) => method.name === name);
    expect(item('Pool.lease(int)')).toMatchObject({ reached: false, coverage: { lines: 3, ran: 0 } });
    expect(item('Pool.size(int)')).toMatchObject({ reached: true, coverage: { lines: 3, ran: 2 } });
    expect(item('Page.show(int)')).toMatchObject({ reached: false, coverage: null });
    expect(notes.at(-1)).toContain('no line of 1 method of the plan, such as `Page.show(int)`');
    const untested = readiness.verdict.findings.filter(({ kind }) => kind === 'untested').map(({ id }) => id);
    expect(untested.sort()).toEqual(['untested:Page.show(int)', 'untested:Pool.lease(int)']);
    expect((await foreshock(repo.directory, measured)).out).toContain('The tests ran 2 of 6 lines.');
  });

  test('refuses a coverage report of another commit', async () => {
    const refused = await foreshock(repo.directory, jacoco({ 10: 1 }));
    expect(refused).toMatchObject({ code: 2, err: expect.stringContaining('does not fit this commit') });
  });

  test('compares everything with the last candidate', async () => {
    expect((await json(repo.directory, flags))[0].sinceCandidate).toMatchObject({
      methods: [],
      dependencies: [{ name: 'g:jetty', before: '9.1', after: '9.2' }],
      files: ['web/pom.xml', 'web/src/main/resources/web.properties'],
    });
  });

  test("ranks the same without the paper's forest", async () => {
    const context = await contextOf(repo);
    const { methods } = await rankRelease(context, { revision: 'main' });
    expect((await rankRelease(context, { revision: 'main', referenceScores: false })).methods).toEqual(
      methods.map((each) => ({ ...each, direct: Number.NaN, combined: Number.NaN })),
    );
  });
});

test('demos and examples do not ship, and an override is no new API', async () => {
  const repo = new TestRepository();
  const rows = (more) => ({
    'src/main/java/Rows.java': `public class Rows extends java.io.FilterReader {\n${more}}\n`,
  });
  repo.commit('Start', rows(''));
  repo.tag('v1.0.0');
  repo.commit('Be ready', {
    ...rows('  @Override public boolean ready() { return true; }\n'),
    'src/main/java/rows/examples/Print.java': 'package rows.examples; public class Print { public void run() {} }\n',
    'src/demo/java/Show.java': 'public class Show { public void run() {} }\n',
  });
  const { files, version } = await rankRelease(await contextOf(repo), { revision: 'main' });
  expect(files.filter(({ ships }) => ships)).toMatchObject([{ name: 'Rows.java' }]);
  expect(version.needed).toBe('patch');
});

test('what was changed and changed back is not changed', async () => {
  const repo = new TestRepository();
  const code = (lease, size, tick) => ({
    ...source('Pool', method('lease', lease), method('size', size)),
    ...source('Clock', method('tick', tick)),
  });
  repo.commit('Start', code(1, 2, 3));
  repo.tag('v1.0');
  repo.commit('Allow more', code(10, 20, 30));
  repo.commit('Allow less', code(1, 15, 3));
  const { methods, classes, files } = await rankRelease(await contextOf(repo), { revision: 'main' });
  const changed = [...methods, ...classes, ...files].filter((each) => each.changed);
  expect(changed.map(({ name }) => name)).toEqual(['Pool.size(int)', 'Pool', 'Pool.java']);
  expect(methods.filter(({ regression }) => regression > 0)).toEqual([changed[0]]);
});

test('a repository of nothing but examples releases them', async () => {
  const repo = new TestRepository();
  repo.commit('Start', within('examples', source('Clock', method('tick', 60))));
  expect((await rankRelease(await contextOf(repo))).methods).toMatchObject([{ ships: true }]);
});

test('a risky change is a finding until a test reaches it, however indirectly', async () => {
  const repo = new TestRepository();
  const chain = Array.from(
    { length: 8 },
    (_, at) => `  int step${at}(int v) { return ${at ? `step${at - 1}` : 'new Big().m0'}(v); }\n`,
  );
  repo.commit('Start', source('Clock', method('tick', 60)));
  repo.tag('v1.0');
  repo.commit('Add a chain', {
    ...source('Big', ...Array.from({ length: 2 }, (_, at) => method(`m${at}`, at))),
    ...source('Chain', ...chain),
    'src/test/java/pool/FarTest.java': 'package pool; class FarTest { @Test void t(Chain c) { c.step7(1); } }\n',
  });
  const { verdict } = await readinessOf(await contextOf(repo), { revision: 'main' });
  const ids = verdict.findings.map(({ id }) => id);
  expect(ids).toContain('untested:Big.m1(int)');
  expect(ids).not.toContain('untested:Big.m0(int)');
  expect(ids).toContain(`late:${repo.head.slice(0, 8)}`);
});

test('backports leave out a port by hand, and mark regressions and later fixes', async () => {
  const repo = new TestRepository();
  const [clock, pool, timer] = ['Clock', 'Pool', 'Timer'].map((name) => (limit) => source(name, method('run', limit)));
  const check = (name) => ({ [`src/test/java/${name}.java`]: `class ${name} {}\n` });
  repo.commit('Start', { ...clock(60), ...pool(1), ...timer(5) });
  repo.tag('v1.0.0');
  repo.branch('1.0.x').checkout('main');
  repo.commit('POOL-1 Fix leap seconds', { ...clock(61), ...check('ClockTest') });
  const known = repo.commit('POOL-2 Fix the timer', timer(6));
  repo.checkout('1.0.x').commit('Backpatch leap seconds', { ...clock(61), ...check('OldClockTest') });
  repo.commit('Allow larger pools', pool(9));
  repo.tag('v1.0.1');
  const later = repo.commit('POOL-3 Fix the size of pools', pool(8));
  const context = await contextOf(repo, { records: ['POOL-1', 'POOL-2', 'POOL-3'].map((key) => bug(key)) });
  expect((await readinessOf(context, { revision: 'v1.0.1' })).backports).toMatchObject([
    { fix: later, regression: true, later: true },
    { fix: known, regression: false, later: false },
  ]);
});

test("a test reaches a method through the JDK's interface, and what that method calls", async () => {
  const repo = new TestRepository();
  const rows = (limit) => ({
    'src/main/java/Rows.java': `class Rows implements java.sql.ResultSet {\n  @Override public void close() {}\n${method('findColumn', limit).replace('value * 2', 'scan(value)')}${method('scan', limit, 'private')}}\n`,
  });
  const query = 'import java.sql.ResultSet;\nclass QueryTest { @Test void t(ResultSet r) { r.findColumn(1); } }\n';
  repo.commit('Start', { ...rows(1), 'src/test/java/QueryTest.java': query });
  repo.tag('v1.0');
  repo.commit('Allow more columns', rows(9));
  const { plan, verdict } = await readinessOf(await contextOf(repo), { revision: 'main', budget: 1 });
  expect(plan.items.flatMap(({ tests }) => tests)).toEqual(['QueryTest']);
  expect(verdict.findings.filter(({ kind }) => kind === 'untested')).toEqual([]);
});

test("a revert of the release's own work is listed, however it is worded", async () => {
  const repo = new TestRepository();
  const pool = (limit) => source('Pool', method('lease', limit));
  repo.commit('Start', pool(1));
  repo.tag('v1.0');
  repo.commit('Allow larger leases', pool(9));
  repo.tag('v1.1');
  const fix = repo.commit('Fix the regression in leases', pool(2));
  const context = await contextOf(repo);
  const fixesBy = async (...rest) => (await context.bugs.fixesBy(...rest)).map((it) => ({ ...it, certainty: 0.53 }));
  const { backports } = await readinessOf({ ...context, bugs: { ...context.bugs, fixesBy } });
  expect(backports).toMatchObject([{ fix, regression: true }]);
});
