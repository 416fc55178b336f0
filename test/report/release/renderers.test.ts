import { createHash } from 'node:crypto';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { backtestText } from '../../../src/report/release/backtest.ts';
import { releaseCheck } from '../../../src/report/release/check.ts';
import { readinessComment } from '../../../src/report/release/comment.ts';
import { releaseCsv } from '../../../src/report/release/csv.ts';
import { releaseHtml } from '../../../src/report/release/html.ts';
import { releaseMarkdown } from '../../../src/report/release/markdown.ts';
import { releaseText } from '../../../src/report/release/text.ts';
import { method, sampleReadiness, sampleRelease } from './sample.ts';

const URL = 'https://github.example/acme/pool';

describe('the check run', () => {
  const { title, summary } = releaseCheck(sampleRelease(), URL);

  test('opens with the verdict and the previous release', () => {
    expect(title).toBe('Usual size for this project: 2 methods changed');
    expect(summary).toMatch(/^\*\*Usual size for this project: `v2.0`, compared with `v1.9`\*\*/);
  });

  test('keeps standing hotspots apart from changed methods', () => {
    const [changed, standing] = summary.split('### Standing risk');
    expect(changed).toContain(
      `[\`Pool.release(Lease)\`](${URL}/blob/${'a'.repeat(40)}/src/main/java/pool/Pool.java#L10)`,
    );
    expect(changed).not.toContain('Giant');
    expect(standing).toContain('Giant.run()');
  });

  test('lists API, dependencies, the JDK and what was not analysed', () => {
    for (const fact of ['`Pool.drain()` is removed', '`1.7` to `2.0`', 'JDK: `8` to `11`', '1 of 9']) {
      expect(summary).toContain(fact);
    }
  });

  test("keeps the papers' terms out", () => {
    expect(summary).not.toMatch(/maxC|sumC|deviance/i);
  });

  test('says what changed since the last candidate', () => {
    const nothing = { tag: 'v2.0-rc1', commits: [], methods: [], files: [], dependencies: [], jdk: null };
    const since = (fields) => releaseCheck(sampleRelease({ sinceCandidate: { ...nothing, ...fields } }), null).summary;
    expect(since({ methods: ['Pool.size()'] })).toMatch(/`v2.0-rc1`.*Test again: `Pool.size\(\)`/s);
    expect(since({ dependencies: [{ name: 'jetty', before: '9.1', after: '9.2' }] })).toContain('`jetty`: `9.1` to');
    expect(since({})).toContain('Nothing that ships has changed');
  });

  test('has no forecast that only repeats a file, or has no answer', () => {
    expect(summary).not.toMatch(/Most likely to break|surprise/);
    const impact = { caveat: null, leaders: [{ path: 'Quiet.java', score: 0.2, reason: '' }] };
    const other = releaseCheck(sampleRelease({ breakage: impact, surprise: impact }), null).summary;
    expect(other).toMatch(/Most likely to break.*Quiet.java/s);
    expect(other).not.toContain('may surprise');
  });
});

describe('the readiness comment', () => {
  test('has a checklist with tests, and leaves the last outcome to the full report', () => {
    const comment = readinessComment(sampleReadiness(), null);
    expect(comment).toContain('These 2 methods are 5% of the code, with about 80% of the bugs');
    expect(comment).toContain(
      '- [ ] `Pool.release(Lease)`, from `0fffffff` `Rework leases` (`#0`, 15% chance of a regression).',
    );
    expect(comment).toContain('`PoolTest`');
    expect(comment).toContain('No Java test reaches it');
    expect(comment).not.toContain('Last time');
    expect(releaseMarkdown(sampleReadiness(), null)).toContain('Of the 10 methods of `v1.9` fixed since');
    expect(comment).not.toContain('Open blockers');
  });

  test.each([
    [[], /^Before you ship, work through the test plan/],
    [['blocker', 'api'], /First, close the open blockers/],
    [
      ['api', 'jdk', 'late'],
      /^Do not ship it as it is. First, either number it `3.0`, or restore the public API and go/,
    ],
    [['late'], /^Not ready yet. First, review and test the late commits/],
  ])('says whether to ship with %j, and what to do first', (kinds, advice) => {
    const release = sampleRelease({ version: { suggested: '3.0' } });
    release.verdict.findings = kinds.map((kind) => ({ kind, id: kind, message: '', accepted: null }));
    expect(readinessComment(sampleReadiness(release), null).split('\n')[2]).toMatch(advice);
  });

  test('does not clear a release that could not be checked', () => {
    const release = sampleRelease();
    expect(readinessComment(sampleReadiness(release), null)).toMatch(/^\*\*Nothing found that stands in the way/);
    release.verdict.unchecked = [{ kind: 'api', reason: 'the clone is shallow' }];
    expect(readinessComment(sampleReadiness(release), null)).not.toContain('Nothing found');
  });

  test('never takes code in another language for unchanged', () => {
    const comment = readinessComment(sampleReadiness(sampleRelease({ methods: [] })), null);
    expect(comment).toMatch(/No Java method changed.*Test also the changed files that have no score: `Extras.kt`/s);
  });

  test('leaves out harmless commits, and a look back at one fix', () => {
    const release = sampleRelease({
      riskiestCommits: [{ commit: 'c'.repeat(40), subject: 'Tidy', probability: 0.02 }],
    });
    const hindsight = { tag: 'v1.9', fixedMethods: 1, found: 1 };
    expect(releaseMarkdown(sampleReadiness(release, { hindsight }), null)).not.toMatch(/Other commits|Last time/);
  });

  test('names a constructor as it is called', () => {
    const methods = [method('Pool.Builder.Builder(int)', 0.2), method('MyPool.Pool()', 0.2)];
    expect(readinessComment(sampleReadiness(sampleRelease({ methods })), null)).toMatch(
      /`new Pool.Builder\(int\)`.*`MyPool.Pool\(\)`/s,
    );
  });

  test('puts blockers and backports before the plan', () => {
    const blockers = [{ key: 'POOL-9', title: 'Ask @everyone', url: 'https://jira.example/POOL-9' }];
    const backports = [
      { fix: 'd'.repeat(40), subject: 'Fix leak', branch: 'main', cause: 'e'.repeat(40), time: 0, severe: true },
    ];
    const comment = readinessComment(sampleReadiness(sampleRelease(), { blockers, backports }), URL);
    expect(comment).toMatch(/POOL-9.*`Ask @everyone`.*dddddddd.*severe.*eeeeeeee.*Test plan/s);
  });

  test('keeps later fixes apart, and shows only those that matter', () => {
    const fix = (subject, fields) => ({ fix: 'd', subject, branch: 'main', cause: 'e', time: 0, ...fields });
    const backports = [fix('Ours', { later: true, regression: true }), fix('Known', {}), fix('Old', { later: true })];
    const comment = readinessComment(sampleReadiness(sampleRelease(), { backports }), null);
    expect(comment).toMatch(/Missing backports.*Known.*Fixed after this release.*Ours/s);
    expect(comment).not.toContain('Old');
  });

  test('stays short when every list is long', () => {
    const many = (make) => Array.from({ length: 70 }, (_, at) => make(at));
    const blockers = many((at) => ({ key: `POOL-${at}`, title: 'Leak', url: null }));
    const backports = many((at) => ({
      fix: 'd',
      subject: '',
      branch: '',
      cause: 'e',
      time: 0,
      severe: true,
      later: at > 9,
    }));
    const release = sampleRelease({ methods: many((at) => method(`Pool.m${at}()`, 0.2)) });
    const comment = readinessComment(sampleReadiness(release, { blockers, backports }), null);
    expect(comment.split('\n').filter(Boolean).length).toBeLessThan(45);
  });

  test("fits GitHub's limit", () => {
    const methods = Array.from({ length: 300 }, (_, at) => method(`Ünï${'é'.repeat(200)}.m${at}()`, 0.2));
    expect(Buffer.byteLength(readinessComment(sampleReadiness(sampleRelease({ methods })), URL))).toBeLessThan(65_536);
  });
});

describe('text from the repository stays text', () => {
  const name = '=</script><img src=x>|\u001b[2J';
  const entry = method(name, 0.3, { path: `a"b/${name}.java` });
  const release = sampleRelease({
    tag: name,
    methods: [entry],
    classes: [],
    files: [{ ...entry, breakage: null, surprise: null }],
  });

  test('in the page', () => {
    const page = releaseHtml(release, URL);
    expect(page).not.toContain('<img');
    expect(page).not.toContain('a"b');
    expect(page.match(/<\/script>/g)).toHaveLength(2);
  });

  test('in the terminal', () => {
    expect(releaseText(release)).not.toContain('\u001b');
  });

  test('in Markdown', () => {
    expect(releaseMarkdown(sampleReadiness(release), URL).replace(/`[^`]*`/g, '')).not.toContain('<img');
  });

  test('in a spreadsheet', () => {
    expect(parse(releaseCsv(release), { columns: true })[0].name).toBe(`'${name.replace('\u001b', '\ufffd')}`);
  });
});

test('the page loads nothing, and its policy admits its own script', () => {
  const page = releaseHtml(sampleRelease(), null);
  const script = /<script>(.*)<\/script>/s.exec(page)[1];
  expect(page).toContain(`'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  expect(page).not.toMatch(/\b(src|href)=|NaN|undefined/);
  expect(page.match(/data-path="/g)).toHaveLength(2);
});

test('a release without code still gives a page', () => {
  expect(releaseHtml(sampleRelease({ methods: [], classes: [], files: [] }), null)).not.toContain('NaN');
});

test('CSV has a row for each method, class and file', () => {
  const rows = parse(releaseCsv(sampleRelease()), { columns: true });
  expect(rows.map((row) => row.kind)).toEqual(['method', 'method', 'method', 'class', 'class', 'file', 'file']);
  expect(rows[1]).toMatchObject({ name: 'Pool.release(Lease)', probability: '0.3', maxC: '0.2', changed: 'true' });
  expect(rows[6]).toMatchObject({ breakage: '0.1', surprise: '', startLine: '' });
});

test('the back-test prints the median of each ranker', () => {
  const backtest = (tag, auc) => {
    const rankers = { foreshock: { auc, pofB: [0.1, 0.2, 0.3, 0.4, 0.5] } };
    return { tag, level: 'methods', entries: 100, defective: 9, rankers };
  };
  expect(backtestText([backtest('1.0', 0.6), backtest('1.1', 0.9), backtest('1.2', 0.8)])).toMatch(
    /foreshock +0.80 +0.10/,
  );
  expect(backtestText([])).toContain('none is old enough');
});
