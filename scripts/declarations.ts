// Removes the declarations that the library's own never lead to: the compiler writes one for every module it meets.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const TYPES = resolve(import.meta.dirname, '../dist/types');

const reached = new Set([join(TYPES, 'library/index.d.ts')]);
for (const file of reached) {
  for (const [, path] of readFileSync(file, 'utf8').matchAll(/["'](\.[^"']+)\.ts["']/g)) {
    reached.add(resolve(dirname(file), `${path}.d.ts`));
  }
}
for (const path of readdirSync(TYPES, { recursive: true, encoding: 'utf8' })) {
  if (path.endsWith('.d.ts') && !reached.has(join(TYPES, path))) rmSync(join(TYPES, path));
}
