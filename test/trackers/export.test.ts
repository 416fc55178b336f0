import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { readExport } from '../../src/trackers/export.ts';
import { syncTracker } from '../../src/trackers/sync.ts';
import { whole } from './server.ts';

const HEADER = 'Summary,Issue key,Issue Type,Status,Priority,Resolution,Created,Affects Version/s,Affects Version/s';
const LEAK = '"Leak in\n""close""",POOL-1,Bug,Closed,Blocker,Fixed,31/Mar/24 2:05 PM,1.0,1.1';
const SPEED = "Faster,POOL-2,Improvement,Closed,Low,Won't Fix,01/Apr/24 12:30 AM,,";
const JIRA = [HEADER, LEAK, SPEED, ''].join('\n');

function read(content) {
  return readExport(Buffer.from(content), DEFAULT_CONFIG);
}

function reported(...dates) {
  const rows = dates.map((date, index) => `POOL-${index + 1},Bug,"${date}"`);
  return read(['Key,Type,Created', ...rows].join('\n')).map((record) =>
    new Date(record.reported * 1000).toISOString().slice(0, 16),
  );
}

describe('a CSV export', () => {
  it("has Jira's repeated columns and dates", () => {
    expect(read(JIRA)).toMatchObject([
      {
        key: 'POOL-1',
        title: 'Leak in\n"close"',
        bug: true,
        state: 'fixed',
        severity: 'blocker',
        reported: Date.UTC(2024, 2, 31, 14, 5) / 1000,
        affectedVersions: ['1.0', '1.1'],
      },
      { key: 'POOL-2', bug: false, state: 'rejected', reported: Date.UTC(2024, 3, 1, 0, 30) / 1000 },
    ]);
  });

  it.each([
    ['a byte order mark', `\uFEFF${JIRA}`],
    ['UTF-16', Buffer.from(`\uFEFF${JIRA}`, 'utf16le')],
    ['Windows line ends', [HEADER, LEAK, SPEED].join('\r\n')],
    ['semicolons', JIRA.replaceAll(',', ';')],
    ['tabs', JIRA.replaceAll(',', '\t')],
    ['spaces after commas', JIRA.replaceAll(',', ', ')],
    ['a title and a footer', `Jira export\n\n${JIRA}Generated at noon,,\n`],
    ['empty rows', [HEADER, '', LEAK, ',,,,', '  ', SPEED].join('\n')],
    [
      "Jira Cloud's headings in capitals",
      JIRA.replace(HEADER, HEADER.replaceAll('Version/s', 'versions').toUpperCase()),
    ],
    ['two files joined', [HEADER, LEAK, `Votes,${HEADER}`, `0,${LEAK}`, `0,${SPEED}`].join('\n')],
  ])('reads the same with %s', (_, content) => {
    expect(read(content)).toEqual(read(JIRA));
  });

  it('keeps accents, and refuses an encoding that would garble them', () => {
    const csv = 'Key,Type,Summary\nPOOL-1,Bug,Fuite réseau\n';
    expect(read(csv)).toMatchObject([{ title: 'Fuite réseau' }]);
    const advice = expect.stringContaining('CSV UTF-8');
    const refusal = expect.objectContaining({
      message: expect.stringMatching(/not valid UTF-8.*Windows-1252/),
      advice,
    });
    expect(() => read(Buffer.from(csv, 'latin1'))).toThrow(refusal);
    expect(() => read(Buffer.from('[{"number":1,"labels":["bug"],"title":"é"}]', 'latin1'))).toThrow(refusal);
    expect(() => read(Buffer.from(`\uFEFF${csv}`, 'utf16le').subarray(0, -1))).toThrow(/not valid UTF-16LE/);
  });

  it("knows a team's own statuses by their category", () => {
    const rows = ['Incomplete,To Do', 'In production,Done', "Won't do,Done", 'Not Started,'];
    const csv = ['Key,Type,Status,Status Category', ...rows.map((row, at) => `POOL-${at + 1},Bug,${row}`)].join('\n');
    expect(read(csv).map(({ state }) => state)).toEqual(['open', 'fixed', 'rejected', 'open']);
  });

  it("has GitHub's numbers and labels", () => {
    const records = read('number,title,labels,state\n7,Leak,"help wanted, bug",CLOSED\n8,Idea,,OPEN\n');
    expect(records).toMatchObject([
      { key: '#7', bug: true, state: 'fixed' },
      { key: '#8', bug: null, state: 'open' },
    ]);
  });

  it.each([
    '2024-03-31T16:05:00.000+0200',
    '2024-03-31 14:05',
    '31/Mar/2024 14:05',
    'Mar 31, 2024, 2:05 pm',
    '2024/03/31 14:05',
  ])('reads the date %s', (date) => expect(reported(date)).toEqual(['2024-03-31T14:05']));

  it('takes the order of day and month from the other dates', () => {
    expect(reported('01.02.2024', '31.03.2024')[0]).toBe('2024-02-01T00:00');
    expect(reported('1/2/24 9:00', '3/31/24 9:00')[0]).toBe('2024-01-02T09:00');
    expect(() => reported('03/03/2024', '01/02/2024')).toThrow(/"01\/02\/2024" on line 3.*day or the month/);
    expect(() => reported('31/03/2024', '03/31/2024')).toThrow(/day or the month/);
  });

  it.each([
    ['', /no header row/],
    ['Issue key,Summary\nPOOL-1,Leak\n', /no header row.*type/],
    [HEADER, /holds no issues/],
    [`${HEADER}\n${SPEED}`, /no bug among its 1 issues/],
    [`${HEADER}\nLeak, again,POOL-3,Bug`, /"again" for an issue key on line 2/],
    [`${HEADER}\n"Leak`, /not valid CSV/],
    [JIRA.replace('Apr', 'avr.'), /"01\/avr.\/24 12:30 AM" on line 4/],
    ['{"issues": [', /not valid JSON/],
    ['// gh issue list\n[{"number":1,"labels":[]}]', /text above the JSON that starts on line 2/],
    ['{"errorMessages": ["expired"]}', /no list of issues/],
    ['[{"number": 1}]', /no valid "labels" in issue number 1/],
  ])('is refused with the cause: %j', (content, message) => {
    expect(() => read(content)).toThrow(message);
  });
});

describe('a JSON export', () => {
  const jira = { key: 'POOL-1', fields: { issuetype: { name: 'Bug' }, created: '2024-03-31T00:00:00.000+0000' } };
  const rest = { number: 1, labels: [{ name: 'bug' }], created_at: '2024-03-31T00:00:00Z' };
  const gh = { number: 1, labels: [], issueType: { name: 'Bug' }, state: 'CLOSED', createdAt: '2024-03-31T00:00:00Z' };

  it.each([[{ issues: [jira] }], [[{ issues: [jira] }]], [[jira]], [[rest]], [[[rest]]], [[gh]]])(
    'reads %j',
    (json) => {
      expect(read(JSON.stringify(json))).toMatchObject([{ bug: true, reported: Date.UTC(2024, 2, 31) / 1000 }]);
    },
  );
});

describe('an export in the repository', () => {
  const config = { ...DEFAULT_CONFIG, tracker: { type: 'export', file: 'bugs.csv' } };

  it.each(['bugs.csv', './bugs.csv', '/bugs.csv', '.\\bugs.csv'])('is read from the tree as %s', async (file) => {
    const access = { environment: {}, readFile: async (path) => (path === 'bugs.csv' ? Buffer.from(JIRA) : null) };
    expect((await whole(syncTracker({ ...config, tracker: { type: 'export', file } }, access, null))).records).toEqual(
      read(JIRA),
    );
  });

  it('must exist', async () => {
    const missing = syncTracker(config, { environment: {}, readFile: async () => null }, null);
    await expect(whole(missing)).rejects.toMatchObject({ code: 'tracker-export-missing' });
  });
});
