import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { answer } from '../../src/cli/action/answer.ts';
import { openProject } from '../../src/library/project.ts';
import { cache, foreshock, json } from '../cli/run.ts';
import { path, source } from '../risk/shop.ts';
import { TestRepository, temporaryDirectory } from '../support/repository.ts';

const TEST = 'src/test/java/shop/PoolTest.java';

function pool(limit, evicted) {
  return source(
    'Pool',
    'int borrow(int size) {',
    `  if (size ${limit}) return 0;`,
    '  return size;',
    '}',
    '',
    'int evict(int size) {',
    `  int half = size / ${evicted};`,
    `  return half - ${evicted};`,
    '}',
  );
}

function tests(...names) {
  const methods = names.map((name) => `  @Test void ${name}() { new Pool().borrow(${name.length}); }\n`);
  return { [TEST]: `package shop;\nimport org.junit.jupiter.api.Test;\nclass PoolTest {\n${methods.join('')}}\n` };
}

const repo = new TestRepository();
const start = repo.commit('Add a pool', {
  ...pool('> 8', 2),
  ...tests('lends'),
  ...source('Lease'),
  '.github/foreshock.yml': 'tracker:\n  type: none\n',
});
const fix = repo.commit('Fix bug: a ninth lease was let out', {
  ...pool('>= 8', 2),
  ...tests('lends', 'refusesNinth'),
});
const change = repo.commit('Lend more', pool('>= 16', 3));
const dropped = repo
  .checkout(fix)
  .branch('drop')
  .commit('Lend more', { ...pool('>= 16', 2), ...tests('lends') });

async function said(...args) {
  const [{ facts }] = await json(repo.directory, ['risk', ...args]);
  return facts.filter(({ topic }) => topic === 'tests');
}

it('names the test of a fix that is disturbed, the tests to run, and what none reaches', async () => {
  expect(await said(change)).toMatchObject([
    {
      message: expect.stringMatching(/fix `\w{8}` wrote in `Pool.borrow`.*`PoolTest.refusesNinth`/),
      path: TEST,
      line: 5,
    },
    { message: 'Run `PoolTest` first.', path: TEST },
    { message: 'No test reaches `Pool.evict(int)`.', path: path('Pool'), line: 9 },
  ]);
});

it("says when the change removes that fix's test", async () => {
  expect((await said(dropped))[0].message).toMatch(/removes its regression test, `PoolTest.refusesNinth`/);
});

it('does not name the test that the change itself edits', async () => {
  expect((await said(fix)).map(({ message }) => message)).toEqual([]);
});

it("is brief about a fix's test whose file the change edits, and takes no test for one that a fix only annotated", async () => {
  const own = new TestRepository();
  const annotated = { [TEST]: tests('lends')[TEST].replace('@Test', '@Test @Disabled') };
  const start = own.commit('Start', { ...pool('> 8', 2), ...tests('lends') });
  own.commit('Fix bug: a ninth lease', { ...pool('>= 8', 2), ...tests('lends', 'refusesNinth') });
  const edited = own.commit('Lend more', { ...pool('>= 16', 2), ...tests('lends', 'refusesNinth', 'more') });
  own
    .checkout(start)
    .branch('other')
    .commit('Fix bug: a ninth lease', { ...pool('>= 8', 2), ...annotated });
  const after = own.commit('Lend more', pool('>= 16', 2));
  const told = async (commit) =>
    (await json(own.directory, ['risk', commit]))[0].facts.filter(({ kind }) => kind === 'regression-test');
  expect(await told(edited)).toMatchObject([{ routine: true }]);
  expect(await told(after)).toEqual([]);
});

describe('says nothing', () => {
  const test = (text) => ({ 'src/test/java/shop/AppTest.java': `package shop;\n${text}\n` });
  const controller = (annotation, route, value) => ({
    [path('Door')]:
      `package shop;\n${annotation}\nclass Door {\n  ${route}("/in")\n  public int open() {\n    return ${value};\n  }\n}\n`,
  });
  const starter = (value) =>
    source('Starter', `@Inject Starter() { go(${value}); }`, `public static void main(String[] all) { go(${value}); }`);
  const benchmark = (value) => ({
    'shop-jmh/src/main/java/shop/Speed.java': `class Speed {\n  int run() {\n    return ${value};\n  }\n}\n`,
  });

  it.each([
    [
      'of a test that only starts the context of a handler',
      [
        {
          ...controller('@RestController', '@GetMapping', 1),
          ...test('@SpringBootTest class AppTest { RestClient client; @Test void starts() {} }'),
        },
      ],
      controller('@RestController', '@GetMapping', 2),
    ],
    [
      "of what Micronaut's container may run",
      [{ ...controller('@Controller', '@Get', 1), ...test('@MicronautTest class AppTest { @Test void starts() {} }') }],
      controller('@Controller', '@Get', 2),
    ],
    [
      'of a test that only starts the context of a bean',
      [{ ...controller('@Service', '@Timed', 1), ...test('@SpringBootTest class AppTest { @Test void starts() {} }') }],
      controller('@Service', '@Timed', 2),
    ],
    [
      'of `main`, or of a constructor that is injected',
      [{ ...starter(1), ...pool('> 8', 2), ...tests('lends') }],
      starter(2),
    ],
    [
      'of a constructor that only keeps others from making objects',
      [{ ...source('Tools'), ...pool('> 8', 2), ...tests('lends') }],
      source('Tools', 'private Tools() { throw new AssertionError(); }'),
    ],
    ['of a benchmark without a test', [{ ...benchmark(1), ...pool('> 8', 2), ...tests('lends') }], benchmark(2)],
    [
      'of the tests of a feature that was called a fix',
      [source('Lease'), { ...pool('> 8', 2), ...tests('lends') }],
      { ...pool('> 9', 2), ...tests('lends', 'more') },
    ],
  ])('%s', async (_, [first, second], last) => {
    const own = new TestRepository();
    own.commit('Start', first);
    if (second) own.commit('Fix bug: leases were never let out', second);
    own.commit('Change', last);
    const [{ facts, failedChecks }] = await json(own.directory, ['risk']);
    expect([...facts, ...failedChecks]).toEqual([]);
  });
});

it('is left out on request', async () => {
  const project = await openProject({ repo: repo.directory, cache });
  onTestFinished(() => project.close());
  expect((await project.pullRequest(fix, change, { tests: false })).facts).toEqual([]);
});

it('does not take a method for unreached because its tests are far away', async () => {
  const callers = Array.from({ length: 400 }, (_, at) => `int near${at}(Pool pool) { return pool.borrow(${at}); }`);
  const chain = ['int first(Pool pool) { return pool.evict(1); }', 'int second() { return first(null); }'];
  const far = new TestRepository();
  const test = 'package shop;\nclass FarTest {\n  @Test void runs() { new Till().second(); }\n}\n';
  far.commit('Start', {
    ...pool('> 8', 2),
    ...source('Desk', ...callers),
    ...source('Till', ...chain),
    'src/test/java/shop/FarTest.java': test,
  });
  far.commit('Lend more', pool('> 9', 3));
  const [{ facts }] = await json(far.directory, ['risk']);
  expect(facts.at(-1).message).toBe('No test reaches `Pool.borrow(int)`.');
});

it('is silent in a repository without tests', async () => {
  const bare = new TestRepository();
  bare.commit('Add a pool', pool('> 8', 2));
  expect((await json(bare.directory, ['risk']))[0].facts).toEqual([]);
});

describe('with coverage', () => {
  const RAN = { 3: 1, 5: 1, 6: 1, 10: 0, 11: 0 };
  const METHODS = { '&lt;init&gt;': 3, borrow: 5, evict: 10 };

  function shop(lines = RAN, { file = 'Pool.java', methods = METHODS } = {}) {
    const members = Object.entries(methods).map(([name, line]) => `<method name="${name}" desc="()V" line="${line}"/>`);
    const counted = Object.entries(lines).map(
      ([nr, ran]) => `<line nr="${nr}" mi="${1 - ran}" ci="${ran}" mb="0" cb="0"/>`,
    );
    const type = `<class name="shop/${file.slice(0, -5)}" sourcefilename="${file}">${members.join('')}</class>`;
    return `<package name="shop">${type}<sourcefile name="${file}">${counted.join('\n')}</sourcefile></package>`;
  }
  function report(content, doctype = 'PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"') {
    return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><!DOCTYPE report ${doctype}>\n<report name="shop">${content}</report>`;
  }
  function options(...reports) {
    return reports.flatMap((content) => {
      const file = join(temporaryDirectory(), 'jacoco.xml');
      writeFileSync(file, content);
      return ['--coverage', file];
    });
  }
  async function measured(...reports) {
    return (await said(change, ...options(...reports))).slice(2);
  }

  it.each([
    ['a plain report', report(shop())],
    ['groups', report(`<group name="all"><group name="shop">${shop()}</group></group>`)],
    ['a BOM and CRLF', `\ufeff${report(shop()).replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${report(shop())}`, 'utf16le')],
    ['generated sources', report(shop() + shop(RAN, { file: 'Stub.java' }).replaceAll('shop', 'wire'))],
  ])('names the lines to review that never ran: %s', async (_, content) => {
    expect(await measured(content)).toMatchObject([
      { message: 'In `Pool.java`, 2 lines to review never ran: 10–11.', path: path('Pool'), line: 10 },
    ]);
  });

  it("reaches the Action's summary for the head of a push", async () => {
    vi.stubEnv('FORESHOCK_CACHE', cache);
    const payload = { ref: 'refs/heads/main', before: start, repository: { default_branch: 'main' } };
    const run = { repo: repo.directory, name: 'push', commit: change, onProgress() {} };
    const { check, risks } = await answer({ ...run, payload, coverage: [options(report(shop()))[1]] });
    expect(risks).toHaveLength(2);
    expect(check.summary).toMatch(/never ran: 10–11.*In brief: Run `PoolTest` first/s);
  });

  it('counts a line that ran in any of several reports', async () => {
    const [{ message }] = await measured(report(shop()), report(shop({ ...RAN, 5: 0, 10: 1, 11: 1 })));
    expect(message).toMatch(/^The tests ran 3 lines to review, and missed none/);
  });

  it('says which changed files a report lacks', async () => {
    const other = report(shop({ 3: 1 }, { file: 'Lease.java', methods: {} }));
    expect((await measured(other)).at(-1).message).toBe('The coverage report says nothing of `Pool.java`.');
  });

  it('loads no entity', async () => {
    const entity = join(temporaryDirectory(), 'lines.xml');
    writeFileSync(entity, shop());
    const content = report('&lines;', `[<!ENTITY lines SYSTEM "file://${entity}">]`);
    expect((await foreshock(repo.directory, ['risk', change, ...options(content)])).code).toBe(2);
  });

  it.each([
    [report(shop({ ...RAN, 40: 1 })), /does not fit.*line 40/],
    [report(shop({ ...RAN, 8: 1 })), /does not fit.*line 8, which holds no code/],
    [report(shop(RAN, { methods: { ...METHODS, borrow: 10 } })), /puts borrow at line 10, which is in evict/],
    [report(shop({ 3: 1, 5: 1 }, { methods: { borrow: 5 } })), /lacks evict/],
    [report(shop(RAN, { file: 'Other.java' })), /does not fit.*shop\/Other.java/],
    [report(shop({})), /no lines of Java/],
    [report(shop()).slice(0, -30), /not whole/],
    ['', /is empty/],
    ['<coverage line-rate="1"/>', /not a JaCoCo report/],
    ['GROUP,PACKAGE,CLASS\n', /not whole, well-formed XML/],
  ])('refuses what is no report of this commit: %#', async (content, cause) => {
    const { code, err } = await foreshock(repo.directory, ['risk', change, ...options(content)]);
    expect([code, err]).toEqual([2, expect.stringMatching(cause)]);
  });

  it('refuses a file that is absent, and a range of commits', async () => {
    expect((await foreshock(repo.directory, ['risk', change, '--coverage', 'absent.xml'])).err).toMatch(/ENOENT/);
    const range = await foreshock(repo.directory, ['risk', `${fix}~..${change}`, ...options(report(shop()))]);
    expect([range.code, range.err]).toEqual([2, expect.stringContaining('--net')]);
  });

  it('tells apart classes of one name by their groups', async () => {
    const modules = new TestRepository();
    const inModule = (module, evicted) => ({ [`${module}/${path('Pool')}`]: pool('> 8', evicted)[path('Pool')] });
    modules.commit('Start', { ...inModule('old', 2), ...inModule('new', 2) });
    modules.commit('Evict less', inModule('new', 3));
    const groups = `<group name="old">${shop({ ...RAN, 10: 1 })}</group><group name="new">${shop({ ...RAN, 11: 1 })}</group>`;
    const [{ facts }] = await json(modules.directory, ['risk', ...options(report(groups))]);
    expect(facts).toMatchObject([{ message: 'In `Pool.java`, 1 line to review never ran: 10.' }]);
  });
});
