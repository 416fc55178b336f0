// A whole ranking, training included, from a new process on a warm index. Run `npm run build` first.
// Usage: npx tsx bench/release/speed.ts apache/activemq [TAG]
import { execFileSync } from 'node:child_process';
import { median } from 'simple-statistics';
import { packagePath } from '../../src/package-path.ts';
import { CACHE, clonePath } from '../corpus.ts';

const RUNS = 5;
const [name = 'apache/activemq', ...tag] = process.argv.slice(2);
const command = [packagePath('dist/cli.js'), 'release', ...tag, '--json', '--repo', clonePath(name), '--cache', CACHE];

function rank(): { seconds: number; tag: string; methods: number } {
  const start = performance.now();
  const output = execFileSync(process.execPath, command, { maxBuffer: 2 ** 30, stdio: ['ignore', 'pipe', 'inherit'] });
  const seconds = (performance.now() - start) / 1000;
  const release = JSON.parse(output.toString());
  return { seconds, tag: release.tag, methods: release.methods.length };
}

// The first run builds the index. No ranking or release model is ever stored, so the others do all that work again.
const first = rank();
const seconds = Array.from({ length: RUNS }, () => rank().seconds);
console.log(
  `${first.tag}, ${first.methods} methods: median ${median(seconds).toFixed(2)} s of ${seconds.map((each) => each.toFixed(2)).join(', ')}`,
);
