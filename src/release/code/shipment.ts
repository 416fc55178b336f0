import { moduleOf, readBuild, ships } from '../../builds/build.ts';
import { cached } from '../../collections.ts';
import type { History, IndexedCommit } from '../../history/types.ts';

/** Which of a commit's files its users get. */
export interface Shipment {
  ships(path: string): boolean;
  /** Null unless several modules ship code. */
  moduleOf(path: string): string | null;
  /** Whether a commit changed the behaviour of Java that ships. */
  concerns(commit: IndexedCommit): boolean;
}

/** Where nothing else would ship, as in a repository of examples, everything does. `code` are its production files, where they are known. */
export async function shipmentOf(history: History, commit: string, code: { path: string }[] = []): Promise<Shipment> {
  const build = await readBuild(history.repository, commit);
  const modules = build.modules.filter(({ kind }) => kind !== 'parent');
  const shipped = new Set(modules.filter((module) => module.ships).map(({ folder }) => folder));
  const nothing =
    code.length > 0 ? !code.some(({ path }) => ships(build, path)) : modules.length > 0 && shipped.size === 0;
  const isShipped = cached((path: string) => nothing || ships(build, path));
  return {
    ships: isShipped,
    moduleOf: cached((path: string) => (shipped.size > 1 && moduleOf(build, path)?.name) || null),
    concerns: ({ id }) =>
      history
        .touches(id)
        .files.some(
          (file) => file.kind === 'production' && file.reviewAdded + file.reviewDeleted > 0 && isShipped(file.path),
        ),
  };
}
