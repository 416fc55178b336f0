import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLog } from '../../src/app/log.ts';
import { loadEnvironment, readSettings, settingsSchema } from '../../src/app/settings.ts';
import { startApp } from '../../src/app/start.ts';
import { packagePath } from '../../src/package-path.ts';
import { temporaryDirectory } from '../support/repository.ts';

const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 1024 });
const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
const valid = { APP_ID: '12', PRIVATE_KEY: pem, WEBHOOK_SECRET: 'a secret of some length' };

test.each([
  ['WEBHOOK_SECRET', undefined],
  ['WEBHOOK_SECRET', ''],
  ['WEBHOOK_SECRET', 'development'],
  ['WEBHOOK_SECRET', 'x'],
  ['WEBHOOK_SECRET', 'fifteen letters'],
  ['APP_ID', undefined],
  ['APP_ID', 'my-app'],
  ['PRIVATE_KEY', undefined],
  ['PRIVATE_KEY', pem.replace(/\n.{20}/, '\n')],
  ['GITHUB_API_URL', 'github.example'],
  ['GHE_HOST', 'https://github.example'],
  ['DATABASE_URL', 'jdbc:postgresql://db.example/foreshock'],
  ['PORT', '70000'],
  ['ROLE', 'worker'],
  ['SUPABASE_URL', 'https://storage.example'],
])('refuses to start, naming %s (case %#)', (name, value) => {
  const expected = { code: 'invalid-settings', message: expect.stringContaining(name) };
  expect(() => readSettings({ ...valid, [name]: value })).toThrow(expect.objectContaining(expected));
});

test('takes the key however it was pasted', () => {
  const file = join(temporaryDirectory(), 'key.pem');
  writeFileSync(file, pem.replaceAll('\n', '\r\n'));
  const forms = [btoa(pem), pem.replaceAll('\n', '\\n'), pem.trim().replaceAll('\n', ' ')].map((PRIVATE_KEY) => ({
    PRIVATE_KEY,
  }));
  for (const form of [...forms, { PRIVATE_KEY: '', PRIVATE_KEY_PATH: file }]) {
    expect(readSettings({ ...valid, ...form }).PRIVATE_KEY).toBe(readSettings(valid).PRIVATE_KEY);
  }
});

test.each(['utf8', 'utf16le'])('reads .env as Windows saves it, in %s', (encoding) => {
  const file = join(temporaryDirectory(), '.env');
  const text = `\ufeffAPP_ID=12\n\n# A note\nPRIVATE_KEY="${pem}"\nWEBHOOK_SECRET = ${valid.WEBHOOK_SECRET} \n`;
  writeFileSync(file, text.replaceAll('\n', '\r\n'), encoding);
  const { APP_ID, PRIVATE_KEY, WEBHOOK_SECRET } = readSettings(valid);
  expect(readSettings(loadEnvironment(file))).toMatchObject({ APP_ID, PRIVATE_KEY, WEBHOOK_SECRET });
});

test.each(['   ', '\t', '  # An indented note', '# A note = with a sign', '\t#'])(
  'loses no setting after the line %j',
  (line) => {
    const file = join(temporaryDirectory(), '.env');
    writeFileSync(
      file,
      `APP_ID=12\n${line}\nJIRA_OWNERS=acme\n${line}\n  export DATABASE_URL='postgres://db/x' # ours\n`,
    );
    expect(loadEnvironment(file)).toMatchObject({ APP_ID: '12', JIRA_OWNERS: 'acme', DATABASE_URL: 'postgres://db/x' });
  },
);

test('says which file or folder it cannot use, before it starts', async () => {
  expect(() => loadEnvironment(temporaryDirectory())).toThrow(expect.objectContaining({ code: 'unreadable-file' }));
  const settings = readSettings({ ...valid, DATA_DIR: packagePath('package.json/data') });
  await expect(startApp(settings, createLog('silent'))).rejects.toMatchObject({ code: 'unwritable-data' });
});

test.each([
  [{}, 'https://api.github.com'],
  [{ GHE_HOST: 'github.example' }, 'https://github.example/api/v3'],
  [{ GITHUB_API_URL: 'https://api.acme.ghe.com/' }, 'https://api.acme.ghe.com'],
])('finds the API from %j', (environment, url) => {
  expect(readSettings({ ...valid, ...environment }).GITHUB_API_URL).toBe(url);
});

test('the manual has every setting, with its default', () => {
  const rows = readFileSync(packagePath('docs/operations.md'), 'utf8').split('\n');
  for (const [name, schema] of Object.entries(settingsSchema.shape)) {
    const row = rows.find((line) => line.startsWith('| `') && line.split('|')[1].includes(`\`${name}\``));
    expect(row, name).toContain(String(schema.safeParse(undefined).data ?? ''));
  }
});

test('a log line is JSON, without tokens, passwords or requests', () => {
  const lines: string[] = [];
  const log = createLog('info', { write: (line) => lines.push(line) });
  const token = `ghs_1_${'a'.repeat(200)}.SECRET-b_c.${'d'.repeat(300)}SECRET`;
  const err = Object.assign(new Error(`Refused ${token} at postgres://me:SECRET@db/x`), {
    request: { body: 'SECRET' },
  });
  log.error({ err, jwt: 'eyJSECRET.b.c', key: 'sb_secret_SECRET' }, 'Authorization: Basic SECRETSECRETSECRET==');
  expect(lines[0]).not.toContain('SECRET');
  expect(JSON.parse(lines[0]).err.message).toBe('Refused [redacted] at postgres://[redacted]@db/x');
});
