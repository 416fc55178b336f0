import { folderOf, inFolder } from '../builds/paths.ts';
import { sourceSetOf } from '../builds/source-sets.ts';
import type { Repository } from '../git/repository.ts';
import { readSourceFile, type SourceFile } from '../java/source-file.ts';

export const PRIVATE_PACKAGE = /(^|\.)(internal|impl)(\.|$)|\..+\.(examples?|samples?|demos?)(\.|$)/;

/** The packages that a `module-info.java` exports to everyone. */
export function exportsOf(source: Buffer): Set<string> {
  const text = readSourceFile('', source)
    .chunks.flatMap(({ declaration }) => declaration.tokens)
    .join(' ');
  return new Set(
    [...text.matchAll(/(?<=[{;] )exports (\S+(?: \. \S+)*) ;/g)].map(([, name]) => name!.replaceAll(' ', '')),
  );
}

/** Whether a file's package is meant for users: exported by its module or, without one, not named as private. */
export async function isExported(repository: Repository, root: string, file: SourceFile): Promise<boolean> {
  const { packageName } = file;
  const sources = inFolder(sourceSetOf(file), '');
  // A library that also runs on Java 8 keeps the descriptor beside its sources.
  const beside = ['java9', 'java11', 'module', 'moditect'].map((name) => inFolder(folderOf(sources), name));
  for (const folder of [sources, ...beside]) {
    const descriptor = await repository.readFile(root, inFolder(folder, 'module-info.java'));
    if (descriptor) return exportsOf(descriptor).has(packageName) && !/(^|\.)internal(\.|$)/.test(packageName);
  }
  return !PRIVATE_PACKAGE.test(packageName);
}
