import fs from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/**
 * Follows what this process syncs under `root`. The returned function writes what the harshest power cut would leave:
 * each folder's names and each file's bytes as they were last synced, and an empty file where they never were.
 */
export function followSyncs(root: string): (target: string) => void {
  const { openSync, fsyncSync } = fs;
  const paths = new Map<number, string>();
  const synced = new Map<string, Buffer | { name: string; id: string; isFolder: boolean }[]>();
  const idOf = ({ ino, birthtimeMs }: fs.Stats) => `${ino} ${birthtimeMs}`;

  function list(folder: string) {
    return fs.readdirSync(folder).map((name) => {
      const stats = fs.statSync(join(folder, name));
      return { name, id: idOf(stats), isFolder: stats.isDirectory() };
    });
  }

  vi.spyOn(fs, 'openSync').mockImplementation((path, ...rest) => {
    const descriptor = openSync(path, ...rest);
    paths.set(descriptor, String(path));
    return descriptor;
  });
  vi.spyOn(fs, 'fsyncSync').mockImplementation((descriptor) => {
    fsyncSync(descriptor);
    const [stats, path] = [fs.fstatSync(descriptor), paths.get(descriptor)];
    synced.set(idOf(stats), stats.isDirectory() ? list(path) : fs.readFileSync(path));
  });
  onTestFinished(() => vi.restoreAllMocks());

  function restore(id: string, target: string): void {
    fs.mkdirSync(target, { recursive: true });
    for (const entry of synced.get(id) ?? []) {
      if (entry.isFolder) restore(entry.id, join(target, entry.name));
      else fs.writeFileSync(join(target, entry.name), synced.get(entry.id) ?? '');
    }
  }
  return (target) => restore(idOf(fs.statSync(root)), target);
}
