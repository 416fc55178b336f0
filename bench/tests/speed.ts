// How long `tests` takes from a new process, on the last commits that change production Java. Build first.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from 'simple-statistics';
import { clonePath } from '../corpus.ts';

const COMMITS = 5;
const CLI = process.argv[2] ?? join(import.meta.dirname, '../../dist/cli.js');
const REPORT_CPU = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.cpuUsage())))';

function time(repo: string, cache: string, commit: string): { wall: number; cpu: number } {
  const args = ['--import', REPORT_CPU, CLI, 'tests', commit, '--repo', repo, '--cache', cache];
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  const { user, system } = JSON.parse(stderr.trim().split('\n').at(-1)!);
  return { wall: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 };
}

console.log('| Repository | Cache | Wall time, median and longest | CPU time, median and longest |');
console.log('| --- | --- | --- | --- |');
for (const name of ['jhy/jsoup', 'apache/activemq']) {
  const repo = clonePath(name);
  const log = ['-C', repo, 'log', `-${COMMITS}`, '--no-merges', '--format=%H', '--', '*/main/*.java'];
  const commits = execFileSync('git', log, { encoding: 'utf8' }).trim().split('\n');
  const cache = mkdtempSync(join(tmpdir(), 'foreshock-bench-'));
  const runs = { empty: [time(repo, cache, commits[0]!)], warm: commits.map((commit) => time(repo, cache, commit)) };
  rmSync(cache, { recursive: true });
  for (const [state, times] of Object.entries(runs)) {
    const cells = (['wall', 'cpu'] as const).map((key) => {
      const values = times.map((each) => each[key]);
      return `${median(values).toFixed(2)} s, ${Math.max(...values).toFixed(2)} s`;
    });
    console.log(`| ${[name, state, ...cells].join(' | ')} |`);
  }
}
