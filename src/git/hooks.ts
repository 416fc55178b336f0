import { existsSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

// What git tells a hook that calls us. Each path counts only if it lies in the repository that was asked for.

/** `git commit --all` stages into a temporary index. */
export function hookIndex(gitDirectory: string): string | undefined {
  const file = namedPath('GIT_INDEX_FILE');
  if (!file) return undefined;
  return dirname(file) === gitDirectory || file.startsWith(join(gitDirectory, 'worktrees') + sep) ? file : undefined;
}

/** Pushed objects wait in a directory of their own until the pre-receive hook has accepted them. */
export function quarantine(gitDirectory: string): string | undefined {
  const directory = namedPath('GIT_QUARANTINE_PATH');
  return directory && dirname(directory) === realpathSync.native(join(gitDirectory, 'objects')) ? directory : undefined;
}

/** A hook's name for the old commit of a new branch, and for the new commit of a deleted one. */
export function isNoCommit(revision: string): boolean {
  return /^0{40}(0{24})?$/.test(revision);
}

function namedPath(variable: string): string | undefined {
  const path = process.env[variable];
  return path && existsSync(path) ? realpathSync.native(path) : undefined;
}
