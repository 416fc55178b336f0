// Builds the package once for a run. A process starts ten times as fast from the bundle as from the source.
import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';

export default function setup() {
  const root = process.env.FORESHOCK_BUNDLE!;
  mkdirSync(join(root, 'tmp'), { recursive: true });
  execFileSync(process.execPath, ['--import=tsx', 'scripts/build.ts', root]);
  for (const name of ['package.json', 'models', 'node_modules']) symlinkSync(resolve(name), join(root, name));
  process.env.TMPDIR = join(root, 'tmp');
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}
