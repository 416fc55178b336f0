// A cold `foreshock index`, in git floors: the CPU time of `git log -p -U0 -M` over the same commits. Needs Linux.
//   npm run build && CORPUS=... npx tsx bench/history/cold-index.ts [--workers 1,2] [--shares 0.1,1] [--keep]
//     owner/name[@revision]...
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { packagePath } from '../../src/package-path.ts';
import { measure } from '../app/usage.ts';
import { clonePath } from '../corpus.ts';

const FLOOR = ['log', '-p', '-U0', '-M', '--no-merges'];

/** Bash's `times` counts every descendant, which Node cannot. */
async function run(script: string, args: string[]) {
  const shell = spawn('bash', ['-c', `set -eo pipefail; ${script}; times`, 'bash', ...args], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const output = text(shell.stdout);
  const usage = await measure(shell.pid!, async () => {
    const [status] = await once(shell, 'exit');
    if (status !== 0) throw new Error(`${args.join(' ')} ended with status ${status}`);
  });
  const lines = (await output).trim().split('\n');
  const parts = [...lines.at(-1)!.matchAll(/(\d+)m([\d.]+)s/g)];
  const cpu = parts.reduce((sum, [, minutes, seconds]) => sum + Number(minutes) * 60 + Number(seconds), 0);
  return { ...usage, cpu, firstLine: lines[0]! };
}

/** The commit that lies a share of the way along the first parents. */
function cutAt(directory: string, revision: string, share: number): string {
  const listing = execFileSync('git', ['-C', directory, 'rev-list', '--first-parent', '--reverse', revision], {
    maxBuffer: 1 << 28,
  });
  const commits = listing.toString().trim().split('\n');
  return commits[Math.ceil(commits.length * share) - 1]!;
}

async function timeIndex(directory: string, commit: string, workers: string) {
  const cache = mkdtempSync(join(tmpdir(), 'foreshock-cold-'));
  const options = ['--repo', directory, '--cache', cache, '--json', ...(workers ? ['--workers', workers] : [])];
  try {
    return await run('"$@"', [process.execPath, packagePath('dist/cli.js'), 'index', commit, ...options]);
  } finally {
    if (values.keep) console.error(`The index is in ${cache}`);
    else rmSync(cache, { recursive: true, force: true });
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: 'string', default: '' },
    shares: { type: 'string', default: '1' },
    keep: { type: 'boolean' },
  },
});

for (const target of positionals) {
  const [name, revision = 'HEAD'] = target.split('@');
  const directory = clonePath(name!);
  for (const share of values.shares.split(',')) {
    const commit = cutAt(directory, revision, Number(share));
    const log = ['git', '-C', directory, ...FLOOR, commit, '--', '*.java'];
    const patchMB = Number((await run('"$@" | wc -c', log)).firstLine) / 1e6;
    for (const workers of values.workers.split(',')) {
      // A floor on either side of the run sees the same neighbours as the run does.
      const before = await run('"$@" >/dev/null', log);
      const index = await timeIndex(directory, commit, workers);
      const floor = (before.cpu + (await run('"$@" >/dev/null', log)).cpu) / 2;
      const figures = {
        commits: JSON.parse(index.firstLine).commits,
        patchMB,
        floor,
        cpu: index.cpu,
        floors: index.cpu / floor,
        wall: index.seconds,
        nodeMB: index.largestChildMB,
        withGitMB: index.allMB,
        load: loadavg()[0]!,
      };
      const words = Object.entries(figures).map(([key, value]) => `${key} ${Number(value.toFixed(2))}`);
      console.log(`${name} at ${commit.slice(0, 8)}, workers ${workers || 'default'}: ${words.join(', ')}`);
    }
  }
}
