// What one real repository costs the App: to install, for each of its last changes as a pull request, and to release.
// npm run build && CORPUS=… [POSTGRES_BIN=…] npx tsx bench/app/costs.ts [owner/name]
import { execFileSync } from 'node:child_process';
import { loadavg } from 'node:os';
import { quantile } from 'simple-statistics';
import { folderOf } from '../../src/app/disk/folders.ts';
import { gitRecords } from '../../src/git/process.ts';
import { latestRelease } from '../../src/release/timeline/tags.ts';
import { openClone } from '../corpus.ts';
import { withDeployment } from './deployment.ts';
import { measure } from './usage.ts';

const PULLS = 200;

function megabytes(directory: string): number {
  return Number.parseInt(execFileSync('du', ['-sm', directory]).toString(), 10);
}

const source = await openClone(process.argv[2] ?? 'apache/commons-vfs');
await withDeployment(3600, async ({ server, dataDirectory, hostClone, send }) => {
  const head = await source.resolve('HEAD');
  const args = ['rev-list', `-${PULLS}`, '--reverse', '--no-merges', '--first-parent', head, '--', '*.java'];
  const changes = await gitRecords(source.location.sandbox, args);
  const tag = await latestRelease(source);
  const requests = () => server.metric(/foreshock_github_requests_total/);

  const actor = await hostClone(source);
  const install = await measure(server.pid, () => send(actor.event('installation', { action: 'created' })));
  const requestsBefore = await requests();
  const pulls = await measure(server.pid, async () => {
    for (const [at, id] of changes.entries()) {
      await send(await actor.pull(at + 1, { base: (await source.commit(id)).parents[0]!, head: id }));
    }
  });
  const requestsPerPull = ((await requests()) - requestsBefore) / changes.length;
  const release = await measure(server.pid, () => send(actor.push(`refs/tags/${tag}`, head)));
  console.table({ install, [`${changes.length} pull requests`]: pulls, [`release ${tag}`]: release });

  const analyses = server.log.filter(({ msg, kind }) => msg === 'Analysis ended' && kind === 'change');
  const [p50, p95, max] = quantile(
    analyses.map(({ ms }) => Number(ms)),
    [0.5, 0.95, 1],
  );
  const { cache } = folderOf(dataDirectory, actor.repository);
  console.table({
    'fetch to finished check, p50 ms': p50,
    'p95 ms': p95,
    'max ms': max,
    'not analysed': actor.repository.runs.filter(({ output }) => output.title === 'Not analysed').length,
    'API requests a pull request': requestsPerPull,
    'clone MB': megabytes(source.location.gitDirectory),
    'index MB': megabytes(cache),
    'load average': loadavg()[1],
  });
}).finally(() => source.close());
