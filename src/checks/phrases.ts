// Lists, files and places, as the checks' messages name them.
import { baseName, list, number, quoted } from '../words.ts';
import type { Location } from './types.ts';

const IN_EVERY_MODULE = /\/(pom\.xml|(build|settings)\.gradle(\.kts)?|package\.json|Dockerfile)$/;

/** `a, b and 3 more`. */
export function some(items: string[], most: number, joint?: string): string {
  return list(
    items.length > most + 1 ? [...items.slice(0, most), `${number(items.length - most)} more`] : items,
    joint,
  );
}

/** `Pool.java:52`, for a sentence. */
export function placeName({ path, line }: Location): string {
  return quoted(line === null ? baseName(path) : `${baseName(path)}:${line}`);
}

/** Files by their names, with as many folders as tell them apart. */
export function fileNames(files: readonly { path: string }[], most = 3): string {
  const tail = (path: string, parts: number): string => path.split('/').slice(-parts).join('/');
  const shown = files.slice(0, most + 1);
  const least = shown.some(({ path }) => IN_EVERY_MODULE.test(path)) ? 2 : 1;
  const parts = [least, 2].find((count) => new Set(shown.map(({ path }) => tail(path, count))).size === shown.length);
  return some(
    files.map(({ path }) => quoted(parts ? tail(path, parts) : path)),
    most,
  );
}
