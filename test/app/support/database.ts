import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { POSTGRES_BIN, startPostgres } from '../../../bench/app/postgres.ts';
import { packagePath } from '../../../src/package-path.ts';
import { temporaryDirectory } from '../../support/repository.ts';

/** Settings for an empty database: real Postgres where `POSTGRES_BIN` is set, as in CI, and otherwise PGlite. */
export async function emptyDatabase(): Promise<{ DATA_DIR: string; DATABASE_URL?: string; stop(): Promise<void> }> {
  if (!POSTGRES_BIN) return { DATA_DIR: await dataDirectoryWithPglite(), async stop() {} };
  const { url, stop } = await startPostgres();
  return { DATA_DIR: temporaryDirectory(), DATABASE_URL: url, stop };
}

/** Making a PGlite takes seconds, so an empty one is kept and copied. The demo's test makes one afresh. */
export async function dataDirectoryWithPglite(): Promise<string> {
  const { version } = JSON.parse(readFileSync(packagePath('node_modules/@electric-sql/pglite/package.json'), 'utf8'));
  const cache = packagePath('node_modules/.cache');
  const template = join(cache, `empty-pglite-${version}`);
  if (!existsSync(template)) {
    mkdirSync(cache, { recursive: true });
    const draft = mkdtempSync(template);
    await (await PGlite.create(draft)).close();
    if (existsSync(template)) rmSync(draft, { recursive: true });
    else renameSync(draft, template);
  }
  const directory = temporaryDirectory();
  cpSync(template, join(directory, 'database'), { recursive: true });
  return directory;
}
