import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineConfig } from 'vitest/config';
import { withBundledWorkers } from './scripts/workers.ts';

process.env.FORESHOCK_BUNDLE ??= join(tmpdir(), `foreshock-${randomUUID().slice(0, 8)}`);
const bundle = pathToFileURL(join(process.env.FORESHOCK_BUNDLE, 'dist')).href;

const files = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .map((path) => `test/${path.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && !path.startsWith('test/browser/'));
// Loading the source costs more than most files' tests, so only those that replace a module get a process each.
const mocking = files.filter((path) => readFileSync(path, 'utf8').includes('vi.mock('));

export const common = {
  setupFiles: ['test/support/setup.ts'],
  // The default leaves a core idle, and many tests wait for git or a server.
  maxWorkers: '100%',
  // Optimising PGlite's WebAssembly takes longer than the tests spend in it.
  execArgv: ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering'],
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

const plugins = [
  {
    name: 'bundled-workers',
    enforce: 'pre' as const,
    transform: (code: string, path: string) => (path.includes('/src/') ? withBundledWorkers(code, path, bundle) : null),
  },
];

export default defineConfig({
  test: {
    globalSetup: ['test/support/bundle.ts'],
    projects: [
      { plugins, test: { ...common, name: 'shared', include: files, exclude: mocking, isolate: false } },
      { plugins, test: { ...common, name: 'isolated', include: mocking } },
    ],
  },
});
