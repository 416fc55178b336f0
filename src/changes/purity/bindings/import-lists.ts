import type { SourceFile } from '../../../java/source-file.ts';

export type Differing = ReadonlySet<string> | 'all';

/** The names whose imports differ between two files; `all` if the package or an on-demand import does. */
export function compareImports(before: SourceFile, after: SourceFile): Differing {
  if (before.packageName !== after.packageName) return 'all';
  const [old, current] = [before.imports, after.imports];
  if (old.length === current.length && old.every(({ chunk }, i) => chunk.declaration === current[i]!.chunk.declaration))
    return new Set();
  const [a, b] = [old, current].map((imports) => new Set(imports.map(({ chunk }) => chunk.declaration.signature)));
  const differing = [...old, ...current].filter(
    ({ chunk: { declaration } }) => a!.has(declaration.signature) !== b!.has(declaration.signature),
  );
  return differing.some(({ simple }) => simple === '*') ? 'all' : new Set(differing.map(({ simple }) => simple));
}
