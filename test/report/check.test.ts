import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { renderCheck, renderExplanation, renderPushCheck } from '../../src/report/check.ts';
import { riskSarif } from '../../src/report/risk/sarif.ts';
import { riskText } from '../../src/report/risk/text.ts';
import { colours } from '../../src/report/terminal.ts';
import { assessment, edited, entry, PATH, quiet, REPOSITORY } from './sample.ts';

describe('the check of a change', () => {
  const check = renderCheck(assessment(), { repositoryUrl: REPOSITORY });

  it('gives the level, what it has meant, and the lines that need review', () => {
    expect(check.title).toBe('High risk: 31% of changes like this later needed a fix; 1 warning');
    expect(check.summary).toContain("(this repository's average is 8%)");
    expect(check.summary).toContain('**High risk.** 1,240 Java lines changed; read **85**, in 1 of 2 files.');
    expect(check.summary).toContain(
      '4 moved methods, 2 moved and renamed classes and 1 × Replace Generic With Diamond',
    );
  });

  it('links places and earlier fixes, and mentions nobody', () => {
    expect(check.summary).toContain(`(${REPOSITORY}/blob/${'a'.repeat(40)}/src/main/java/my%20pool/Pool.java#L40)`);
    expect(check.summary).toContain(`[\`#12\`](${REPOSITORY}/issues/12)`);
    expect(check.summary).not.toMatch(/@ada|Fix #12/);
  });

  it('tells apart files of one name in different modules', () => {
    const guide = ['boot2', 'boot3'].map((module) => edited(`${module}/src/Aspect.java`, [70, 70]));
    expect(renderCheck(assessment({ guide })).summary).toContain(
      '- `boot2/…/Aspect.java` 70\n- `boot3/…/Aspect.java` 70',
    );
  });

  it('annotates with a reason and a next step', () => {
    expect(check.annotations).toMatchObject([
      { path: PATH, start_line: 40, end_line: 40, annotation_level: 'warning' },
    ]);
    expect(check.annotations[0].message).toMatch(/finally` block\.\nCheck that/);
    expect(check.warningIds).toEqual(['w1']);
  });

  it('only advises, unless the repository set a threshold', () => {
    expect(check.conclusion).toBe('neutral');
    expect(renderCheck(quiet()).conclusion).toBe('success');
    expect(renderCheck(assessment(), { failAbove: 0.5 }).conclusion).toBe('neutral');
    expect(renderCheck(assessment(), { failAbove: 0.3 })).toMatchObject({
      conclusion: 'failure',
      summary: expect.stringMatching(/34%.*failAbove.*30%/),
    });
  });

  it('does not pass off the rates of other projects as its own', () => {
    const meaning = { source: 'shipped', rate: 0.3, changes: 900, average: 0.1 };
    expect(renderCheck(assessment({ meaning })).title).toContain('in other projects');
  });

  it('never calls unread code low risk', () => {
    expect(renderCheck(quiet({ unscoredFiles: 3 })).conclusion).toBe('neutral');
    const partial = renderCheck(quiet({ gaps: [{ path: PATH, reason: 'too-large' }] }));
    expect(partial).toMatchObject({
      conclusion: 'neutral',
      summary: expect.stringContaining('`Pool.java` is too large'),
    });
  });

  it('gives its facts in order, with their places, and at most five effects', () => {
    const result = (message, more) => ({ message, path: PATH, line: 7, related: [], ...more });
    const full = assessment({
      warnings: [{ ...assessment().warnings[0], related: [{ path: 'web/orders.html', line: 21 }] }],
      effects: [assessment().warnings[0], ...[1, 2, 3, 4, 5, 6, 7].map((at) => result(`Effect ${at}.`))],
      facts: [
        result('The JDK goes from 11 to 17.', { kind: 'dependencies', topic: 'beyond-java', path: 'pom.xml' }),
        result('Run `PoolTest` first.', { kind: 'tests', topic: 'tests', path: 'test/PoolTest.java', line: null }),
      ],
    });
    const { title, summary } = renderCheck(full, { repositoryUrl: REPOSITORY });
    const headings = [
      'High risk in the Java.',
      'Check these',
      'Behaves differently',
      'Tests',
      'Beyond Java',
      'Read',
      'Skip',
    ];
    expect([...summary.matchAll(/^\*\*(.+?)\*\*/gm)].map(([, heading]) => heading)).toEqual(headings);
    expect(summary).toMatch(/Effect 5.*\n- And 2 more/);
    expect(summary).toMatch(/\[`orders.html:21`\]\(\S+web\/orders.html#L21\)/);
    expect(summary).toMatch(/`Pool.java` \[40–71\]\(\S+#L40-L71\), \[90\]\(\S+#L90\)/);
    expect(summary).toMatch(/^- Run \[`PoolTest`\]\(\S+test\/PoolTest.java\) first\.$/m);
    expect(title).toMatch(/also changes the build$/);
    expect(renderCheck(quiet()).summary).not.toMatch(/Check these|Behaves|Tests|Beyond|Other/);
  });

  it('joins the closest ranges of a file, and leaves no line out', () => {
    const ranges = [10, 20, 100, 200, 210, 300, 400].map((line) => [line, line + 1]);
    expect(renderCheck(quiet({ guide: [edited(PATH, ...ranges)] })).summary).toContain(
      '10–21, 100–101, 200–211, 300–301, 400–401',
    );
  });

  it('keeps every section of a change of 3,000 files, alone and in a push', () => {
    const paths = Array.from(
      { length: 3000 },
      (_, at) => `${'模块/'.repeat(20)}m${at % 50}/@all/File${at % 60}x${at}.java`,
    );
    const related = paths.slice(0, 100).map((path) => ({ path, line: 3 }));
    const results = (more) =>
      paths.slice(0, 300).map((path) => ({ message: `\`${'名'.repeat(900)}\`.`, path, line: 1, related, ...more }));
    const ranges = Array.from({ length: 40 }, (_, at) => [at * 10 + 1, at * 10 + 2]);
    const large = assessment({
      guide: paths.map((path, at) => (at % 3 ? edited(path, ...ranges) : entry(path, at % 2 ? 'test' : 'refactoring'))),
      warnings: results({ nextStep: 'Check it.' }),
      effects: results({ message: `It calls \`${'名'.repeat(900)}\`.` }),
      facts: [...results({ topic: 'tests' }), ...results({ topic: 'beyond-java', kind: 'configuration' })],
    });
    const options = { repositoryUrl: REPOSITORY };
    const commits = Array(4).fill({ ...large, subject: 'Everything' });
    for (const { title, summary } of [renderCheck(large, options), renderPushCheck(commits, options)]) {
      expect(Buffer.byteLength(title)).toBeLessThanOrEqual(255);
      expect(Buffer.byteLength(summary)).toBeLessThan(65_535);
      expect(summary).toMatch(/Check these.*Behaves differently.*Tests.*Beyond Java.*Read.*more files.*Skip/s);
      expect(summary.replace(/`[^`]*`|\(http\S+\)/g, '')).not.toMatch(/@all|名/);
    }
    expect(renderCheck(large, options).summary).not.toContain('cut to fit');
  });

  it("stays within GitHub's limits, which count bytes", () => {
    const message = `\`${'名'.repeat(30_000)}\``;
    const [warning, annotation] = [assessment().warnings[0], assessment().annotations[0]];
    const large = renderCheck(
      assessment({
        warnings: Array(99).fill({ ...warning, message }),
        annotations: [{ ...annotation, message, title: message }],
      }),
    );
    expect(Buffer.byteLength(large.summary)).toBeLessThan(65_535);
    expect(Buffer.byteLength(large.annotations[0].message)).toBeLessThan(64_000);
    expect(large.annotations[0].title.length).toBeLessThanOrEqual(255);
  });
});

it('the check of a push leads with its riskiest commit, and annotates only the newest', () => {
  const check = renderPushCheck([
    { ...assessment(), subject: 'Rework the pool' },
    { ...quiet({ commit: 'd'.repeat(40) }), subject: 'Tidy | up' },
  ]);
  expect(check).toMatchObject({ title: 'High risk: 1 of 2 commits', conclusion: 'neutral', annotations: [] });
  expect(check.summary).toContain('| `dddddddd` Tidy \\| up | low (1%) |');
  expect(check.summary).toContain('has left the `finally` block');
});

it('a push that was not scored to its end is never a success, and fails a gate', () => {
  const commits = ['One', 'Two'].map((subject) => ({ ...quiet(), subject }));
  const extent = { skipped: 1, branch: null };
  expect(renderPushCheck(commits, {}, extent)).toMatchObject({
    title: 'Low risk: 2 of 3 commits; 1 not covered',
    conclusion: 'neutral',
  });
  expect(renderPushCheck(commits, { failAbove: 0.5 }, extent).conclusion).toBe('failure');
});

it('a gate sees a commit above `failAbove` behind one of a higher level', () => {
  const commits = [assessment({ probability: 0.2 }), assessment({ level: 'medium', probability: 0.4 })];
  const check = renderPushCheck(
    commits.map((each) => ({ ...each, subject: '' })),
    { failAbove: 0.3 },
  );
  expect(check).toMatchObject({ conclusion: 'failure', summary: expect.stringMatching(/^This check fails.*40%/) });
});

it.each(['missing', 'too-large', 'budget', 'failed'])('a file with the gap %s passes no gate', (reason) => {
  const partial = quiet({ gaps: [{ path: PATH, reason }], unjudged: [PATH] });
  const gates = [{}, { failAbove: 0.5 }, { failOn: 'high' }];
  expect(gates.map((gate) => renderCheck(partial, gate).conclusion)).toEqual(['neutral', 'failure', 'failure']);
});

it('a check that could not finish passes no gate', () => {
  const failedChecks = [{ kind: 'contract', title: 'Contracts', error: 'RangeError' }];
  expect(renderCheck(quiet({ failedChecks })).conclusion).toBe('neutral');
  expect(renderCheck(quiet({ failedChecks }), { failOn: 'high' })).toMatchObject({
    conclusion: 'failure',
    summary: expect.stringMatching(/^This check fails because the check "Contracts" could not finish/),
  });
});

it('only an explanation gives the reasons for the level', () => {
  const shown = [renderCheck(assessment()).summary, riskText(assessment(), colours(false)), riskSarif([assessment()])];
  expect(shown.join()).not.toContain('was fixed 3 times');
  expect(renderExplanation(assessment())).toContain('`Lease.renew` was fixed 3 times.');
});

it('an explanation says where the figure comes from', () => {
  expect(renderExplanation(assessment())).toMatch(/212 earlier changes.*is 34%; medium starts at 15% and high at 30%/);
});

it('the terminal gets whole paths, which editors can open', () => {
  expect(riskText(assessment(), colours(false))).toContain(`Read\n  ${PATH}:40-71, 90\n`);
});

it('SARIF follows its schema', () => {
  const file = new URL('../../node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json', import.meta.url);
  // Apart from these two keywords, this draft-4 schema is also one of draft 7.
  const { $schema, id, ...schema } = JSON.parse(readFileSync(file, 'utf8'));
  const uri = /^[\w.~:/?#@!$&'()*+,;=%-]*$/;
  const validate = new Ajv({
    strict: false,
    unicodeRegExp: false,
    formats: { uri, 'uri-reference': uri, 'date-time': true },
  }).compile(schema);
  const log = JSON.parse(riskSarif([assessment(), quiet()]));
  expect(validate(log) || validate.errors).toBe(true);
  expect(log.runs[0].results).toMatchObject([
    { ruleId: 'hidden-edit', locations: [{ physicalLocation: { region: { startLine: 40 } } }] },
  ]);
  expect(validate({ ...log, runs: [{ results: [] }] })).toBe(false);
});
