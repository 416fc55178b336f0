import { statfs } from 'node:fs/promises';
import { UserError } from '../errors.ts';
import { gitRecords } from '../git/process.ts';
import type { Environment } from '../trackers/tracker.ts';
import { TRACKERS } from '../trackers/trackers.ts';
import { count, list, number } from '../words.ts';
import { childEnvironment } from './child-environment.ts';
import { checkRoom, prepareDataDirectory } from './disk/data-directory.ts';
import { appClient, type Octokit } from './github/client.ts';
import { createLog, redact } from './log.ts';
import { readManifest } from './manifest.ts';
import { loadEnvironment, readSettings, type Settings } from './settings.ts';
import { openSnapshots } from './start.ts';
import { openDatabase } from './store/database.ts';
import { checkMigratable } from './store/migrations.ts';
import { isPgliteInUse } from './store/pglite.ts';
import { unusedCredentials } from './tracker-access.ts';
import { WEBHOOK_PATH } from './web/deliveries.ts';

/** The first git that reads configuration from the environment, where the token travels. */
const MIN_GIT = [2, 31] as const;

export interface Diagnosis {
  name: string;
  ok: boolean;
  detail: string;
}

/** Checks a deployment's settings and everything that it depends on. It can run beside the server. */
export async function doctor(environment: Environment = loadEnvironment()): Promise<Diagnosis[]> {
  const findings: Diagnosis[] = [];
  /** A test that has nothing to examine says nothing. */
  async function examine(name: string, test: () => Promise<string | null | undefined>): Promise<boolean> {
    const finding = await test().then(
      (detail) => ({ name, ok: true, detail }),
      (error) => ({ name, ok: false, detail: `${error.message} ${error instanceof UserError ? error.advice : ''}` }),
    );
    if (finding.detail) findings.push({ ...finding, detail: redact(finding.detail).trim() });
    return finding.ok;
  }

  await examine('git', checkGit);
  if (!(await examine('settings', async () => `App ${readSettings(environment).APP_ID}`))) return findings;
  const settings = readSettings(environment);
  await examine('disk', () => checkDisk(settings));
  await examine('database', () => checkDatabase(settings));
  const snapshots = await openSnapshots(settings);
  if (snapshots) await examine('storage', () => snapshots.prepare().then(() => 'The bucket is private'));
  for (const [type, tracker] of TRACKERS) await examine(type, async () => tracker.signIn?.(environment));
  const unused = unusedCredentials(settings.trackerVariables);
  if (unused) findings.push({ name: 'jira', ok: false, detail: unused });
  const app = await appClient(settings, createLog('silent'));
  if (await examine('github', () => checkApp(app))) await examine('webhook', () => checkWebhook(app));
  return findings;
}

async function checkGit(): Promise<string> {
  const [version = ''] = await gitRecords({ cwd: '.', env: childEnvironment() }, ['--version']);
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  if ((major - MIN_GIT[0] || minor - MIN_GIT[1]) >= 0) return version;
  throw new Error(`${version} is too old. Install ${MIN_GIT.join('.')} or later.`);
}

async function checkDisk({ DATA_DIR, DISK_LIMIT_MB }: Settings): Promise<string> {
  await prepareDataDirectory(DATA_DIR);
  await checkRoom(DATA_DIR);
  const { bavail, blocks, bsize } = await statfs(DATA_DIR);
  const [free, size] = [(bavail * bsize) / 2 ** 20, (blocks * bsize) / 2 ** 20];
  if (size > DISK_LIMIT_MB) return `${DATA_DIR} has ${number(free)} MB free`;
  throw new Error(`${DATA_DIR} holds only ${number(size)} MB. Set DISK_LIMIT_MB below that.`);
}

async function checkDatabase(settings: Settings): Promise<string> {
  if (!settings.DATABASE_URL && (await isPgliteInUse(settings.DATA_DIR))) {
    return 'Built in, and locked by a server; its /readyz tells whether it works';
  }
  const database = await openDatabase(settings, createLog('silent'), checkMigratable);
  const { rows } = await database.execute('show server_version').finally(database.close);
  return `${settings.DATABASE_URL ? 'Postgres' : 'Built in, Postgres'} ${rows[0]?.server_version}`;
}

async function checkApp(app: Octokit): Promise<string> {
  const { data } = await app.rest.apps.getAuthenticated().catch(({ message }) => {
    throw new Error(`GitHub does not accept the App (${message}). Check APP_ID, PRIVATE_KEY and GITHUB_API_URL.`);
  });
  const { default_permissions: permissions, default_events: events } = readManifest();
  const lacking = [
    ...Object.entries(permissions)
      .filter(([name, level]) => ![level, 'write'].includes(data?.permissions[name] ?? ''))
      .map(([name, level]) => `the permission ${name}: ${level}`),
    ...events.filter((event) => !data?.events.includes(event)).map((event) => `the event ${event}`),
  ];
  if (lacking.length > 0) throw new Error(`The App lacks ${list(lacking)}. Add them in its settings on GitHub.`);
  return `${data?.slug}, with ${count(data?.installations_count ?? 0, 'installation')}`;
}

async function checkWebhook(app: Octokit): Promise<string> {
  const { url, content_type: type } = (await app.rest.apps.getWebhookConfigForApp()).data;
  if (!url?.endsWith(WEBHOOK_PATH) || type !== 'json') {
    throw new Error(
      `The webhook must send JSON to an address that ends in ${WEBHOOK_PATH}; it sends ${type} to ${url}.`,
    );
  }
  const [last] = (await app.rest.apps.listWebhookDeliveries({ per_page: 1 })).data;
  if (!last) return `${url}, with no delivery yet`;
  if (last.status_code >= 200 && last.status_code < 300) return `${url}; the last delivery arrived`;
  // GitHub pings as soon as the App is registered, before there can be a server. `serve` asks for it again.
  if (last.event === 'ping' && !last.redelivery && last.status_code !== 400)
    return `${url}, untried until \`foreshock serve\` runs`;
  const advice = last.status_code === 400 ? 'Check WEBHOOK_SECRET.' : `Check that GitHub can reach ${url}.`;
  throw new Error(`The last delivery failed: ${last.status}. ${advice}`);
}
