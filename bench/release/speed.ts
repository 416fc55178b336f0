// A whole ranking, training included, from a new process on a warm index. Run `npm run build` first.
// Usage: npx tsx bench/release/speed.ts apache/activemq [TAG]
import { execFileSync } from 'node:child_process';
import { packagePath } from '../../src/package-path.ts';
import { CACHE, clonePath } from '../corpus.ts';
import { columnMedians, printTable } from './table.ts';

const RUNS = 3;
const [name = 'apache/activemq', ...tag] = process.argv.slice(2);
const command = [packagePath('dist/cli.js'), 'release', ...tag, '--json', '--repo', clonePath(name), '--cache', CACHE];

/** Seconds elapsed, and seconds of CPU in all threads and in git. */
function rank(): number[] {
  const start = performance.now();
  const times = execFileSync('sh', ['-c', '"$@" >/dev/null && times', 'sh', process.execPath, ...command]).toString();
  const cpu = [...times.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + 60 * Number(m) + Number(s), 0);
  return [(performance.now() - start) / 1000, cpu];
}

// The first run builds the index. No ranking or release model is ever stored, so the others do all that work again.
rank();
const runs = Array.from({ length: RUNS }, rank);
const rows = [...runs.map((run, at) => [String(at + 1), ...run]), ['median', ...columnMedians(runs)]];
printTable([name, ...tag].join(' '), ['run', 'seconds', 'CPU seconds'], rows);
