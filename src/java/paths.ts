import { isRegularFile } from '../git/modes.ts';
import type { FileDiff } from '../git/types.ts';

export const JAVA_EXTENSION = '.java';

export function isJavaPath(path: string): boolean {
  return path.endsWith(JAVA_EXTENSION);
}

/** A link or a submodule holds no source, whatever its name. */
export function isJavaFile({ before, after }: FileDiff): boolean {
  const version = (after ?? before)!;
  return isJavaPath(version.path) && isRegularFile(version);
}
