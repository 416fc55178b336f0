import type { SourceFile } from '../java/source-file.ts';

/** The folder above a file's package, such as `core/src/main/java`. Another one is another part of the build, or none. */
export function sourceSetOf({ path, packageName }: Pick<SourceFile, 'path' | 'packageName'>): string {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const own = packageName ? `${packageName.replaceAll('.', '/')}/` : '';
  // A file need not stand in its package's folder.
  if (`/${folder}`.endsWith(`/${own}`)) return folder.slice(0, folder.length - own.length);
  return /^(.*\/)?src\/[\w-]+\/java\//.exec(folder)?.[0] ?? folder;
}
