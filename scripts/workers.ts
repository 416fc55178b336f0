import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../src');

/** How the source names a module that runs in a thread or process of its own. */
const WORKER_URL = /new URL\(\s*'([^']+\.ts)',\s*import\.meta\.url,?\s*\)/g;

function workerName(file: string): string {
  return relative(SOURCE, file).replace(/\.ts$/, '').replace(/[\\/]/g, '-');
}

/** Each such module, by its name in the bundle. */
export function workers(): [name: string, file: string][] {
  return readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => {
      const urls = readFileSync(join(SOURCE, path), 'utf8').matchAll(WORKER_URL);
      return [...urls].map(([, url]) => resolve(SOURCE, dirname(path), url!));
    })
    .map((file) => [workerName(file), file]);
}

/** Makes a module start its workers from the bundle, which is at the URL `folder`. */
export function withBundledWorkers(code: string, path: string, folder: string): string {
  return code.replace(
    WORKER_URL,
    (_, url) => `new URL('${folder}/${workerName(resolve(dirname(path), url))}.js', import.meta.url)`,
  );
}
