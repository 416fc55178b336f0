import type { SourceFile } from '../../../java/source-file.ts';
import type { Chunk } from '../../../java/splitter.ts';
import { isCapitalised } from '../../../java/tokens.ts';
import { holdsWord } from '../../../references/word-filter.ts';
import type { Context } from '../context.ts';
import { findRebinding } from './rebinding.ts';

/** The imports and package lines, of both versions, that may give a name in unchanged code another meaning. */
export function rebindingImports(context: Context, before: SourceFile, after: SourceFile): Chunk[] {
  const differing = context.importedDifferently(before, after);
  if (differing !== 'all' && differing.size === 0) return [];
  const imports = [...before.imports, ...after.imports];
  if (differing === 'all') {
    const statics = [before, after].map((file) =>
      file.imports
        .filter(({ isStatic }) => isStatic)
        .map(({ name }) => name)
        .sort()
        .join(),
    );
    const wanted = statics[0] === statics[1] ? isCapitalised : (): boolean => true;
    const found = findRebinding(context, after, wanted);
    if (!found) return [];
    const packages = [before, after].flatMap(({ chunks }) =>
      chunks.filter(({ declaration }) => declaration.role === 'package'),
    );
    return [...packages, ...imports.map(({ chunk }) => chunk)];
  }
  // Most imports come and go with the code that needs them.
  const rebound = [...differing].filter(
    (name) => [before, after].every((file) => uses(file, name)) && findRebinding(context, after, [name]),
  );
  return imports.filter(({ simple }) => rebound.includes(simple)).map(({ chunk }) => chunk);
}

function uses(file: SourceFile, name: string): boolean {
  const code = file.source.subarray(file.members[0]?.chunk.start ?? file.source.length);
  return holdsWord(code, name) && file.elements.some(({ tokens }) => tokens.includes(name));
}
