import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { findConfigFile } from '../../src/config/file.ts';
import { ConfigError, parseConfig } from '../../src/config/parse.ts';
import { pathMatcher } from '../../src/config/paths.ts';
import { configSchema } from '../../src/config/schema.ts';

const jsonSchema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });

function mistakes(text) {
  try {
    parseConfig(text);
  } catch (error) {
    if (error instanceof ConfigError) return error.mistakes.map(({ line, message }) => `${line} ${message}`);
    throw error;
  }
  return [];
}

describe('parseConfig', () => {
  it.each([null, '', '# nothing yet\n', '---\n', 'ignore:\n#  - vendor\n'])('gives the defaults for %j', (text) => {
    expect(parseConfig(text)).toEqual(DEFAULT_CONFIG);
  });

  it('only advises by default', () => {
    expect(DEFAULT_CONFIG).toEqual(configSchema.parse({}));
    expect(DEFAULT_CONFIG.failAbove).toBeUndefined();
  });

  const saved = '# Ours\nmaxAnnotations: 3\nignore:\n  - vendor\n';
  it.each([
    ['by Notepad', 'yml', Buffer.from(`\uFEFF${saved.replaceAll('\n', '\r\n')}`)],
    ['by PowerShell', 'yml', Buffer.from(`\uFEFF${saved}`, 'utf16le')],
    ['with lone CRs', 'yml', Buffer.from(saved.replaceAll('\n', '\r'))],
    ['under the longer ending', 'yaml', Buffer.from(saved)],
  ])('reads a file saved %s', async (_, ending, bytes) => {
    const { text } = await findConfigFile(async (path) => (path === `.github/foreshock.${ending}` ? bytes : null));
    expect(parseConfig(text)).toEqual({ ...DEFAULT_CONFIG, maxAnnotations: 3, ignore: ['vendor'] });
  });

  it('reports every mistake with its line', () => {
    const text = [
      'failAbove: 40',
      'max_annotations: 3',
      'tracker:',
      '  type: jira',
      '  url: https://jira.example',
      '  projects:',
      '    - POOL',
      '    - X" OR project = SECRET',
      '  token: abc',
    ].join('\n');
    expect(mistakes(text)).toEqual([
      expect.stringMatching(/^1 failAbove: Too big/),
      '2 unknown option "max_annotations"; did you mean "maxAnnotations"?',
      '8 tracker.projects: expected a Jira project key in capitals, such as POOL',
      '9 unknown option "tracker.token"',
    ]);
  });

  it.each([
    ['a missing option', '\ntracker:\n  type: export\n', /^2 tracker.file/],
    ['a repeated option', 'testBudget: 0.1\ntestBudget: 0.3\n', /^2 .*unique/],
    ['a tab', 'tracker:\n\ttype: github\n', /^2 Tabs/],
    ['an unquoted pattern', 'ignore:\n  - vendor\n  - **/gen/**\n', /^3 .*put quotes/],
    ['a list for a file', '- vendor\n', /^1 expected options/],
    ['one item for a list', 'ignore: vendor\n', /^1 ignore: expected a list/],
    ['a percentage', 'failAbove: 40%\n', /^1 failAbove: expected a plain number/],
    ['an unknown tracker', 'tracker:\n  type: Jira\n', /^2 tracker.type: expected one of github, jira, export, none/],
    ['a slow pattern', 'ignore: ["*a*a*a*a*a*a*b"]\n', /^1 ignore: use at most/],
    ['slow alternatives', 'tests: ["{a,}{a,}{a,}{a,}{a,}b"]\n', /^1 tests: use at most/],
    ['a regular expression', 'releaseTags: "v(a+)+"\n', /^1 releaseTags: use only/],
    ['a huge file', `# ${'x'.repeat(70_000)}`, /^1 the file is longer/],
  ])('names the line of %s', (_, text, expected) => {
    expect(mistakes(text)).toEqual([expect.stringMatching(expected)]);
  });
});

describe('pathMatcher', () => {
  it('takes folders and globs', () => {
    const matches = pathMatcher(['/vendor/', '**/*Stub.java']);
    const paths = ['vendor/a/B.java', 'src/vendor/B.java', '.x/AStub.java', 'src/A.java'];
    expect(paths.filter(matches)).toEqual(['vendor/a/B.java', '.x/AStub.java']);
  });

  it('takes a path as Windows writes it', () => {
    expect(pathMatcher(['src\\generated\\'])('src/generated/A.java')).toBe(true);
  });

  it('matches nothing without patterns', () => {
    expect(pathMatcher([])('A.java')).toBe(false);
  });
});

describe('the manual', () => {
  const manual = readFileSync('docs/configuration.md', 'utf8').replace(/ +\|/g, ' |');

  function options(schema, prefix = '') {
    const own = Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => [
      prefix + name,
      ...options(inner, `${prefix}${name}.`),
    ]);
    return [...own, ...(schema.oneOf ?? []).flatMap((branch) => options(branch, prefix))];
  }

  it('has a row for every option and for no other', () => {
    const documented = [...manual.matchAll(/^\| `([a-z][\w.]*)` \|/gm)].map((match) => match[1]);
    expect(new Set(documented)).toEqual(new Set(options(jsonSchema)));
  });

  it('gives the real defaults', () => {
    for (const [name, value] of Object.entries(DEFAULT_CONFIG)) {
      const shown = Array.isArray(value) ? `[${value.join(', ')}]` : value;
      expect(manual).toContain(`| \`${name}\` | \`${shown}\` |`);
    }
  });

  it('has valid examples', () => {
    const examples = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map((match) => match[1]);
    expect(examples).not.toEqual([]);
    expect(examples.flatMap(mistakes)).toEqual([]);
  });

  it('publishes the current JSON Schema (renew it with vitest -u)', async () => {
    const formatted = execFileSync('npx', ['biome', 'format', '--stdin-file-path=schema.json'], {
      input: JSON.stringify(jsonSchema, null, 2),
      encoding: 'utf8',
    });
    await expect(formatted).toMatchFileSnapshot('../../docs/foreshock.schema.json');
  });
});
