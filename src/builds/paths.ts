import { posix } from 'node:path';

/** Empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function inFolder(folder: string, relative: string): string {
  return posix.join(folder, relative).replace(/\/$/, '').replace(/^\.$/, '');
}

/** A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function depthOf(path: string): number {
  return path === '' ? 0 : path.split('/').length;
}
