import type { Repository } from '../../git/repository.ts';
import type { Commit, FileDiff } from '../../git/types.ts';
import { isJavaFile, JAVA_EXTENSION } from '../../java/paths.ts';

/**
 * Whether a merge changes Java by itself: it adds code, resolves a conflict, or drops what one side did. A plain merge
 * does to its first parent just what the other side did since they parted. In doubt, it is not plain.
 */
export async function editsJava(repository: Repository, { id, parents }: Commit): Promise<boolean> {
  const base = parents.length === 2 ? await repository.mergeBase(parents[0]!, parents[1]!) : null;
  if (!base) return true;
  const offered = await repository.diff(base, parents[1]!, JAVA_EXTENSION);
  const taken = await repository.diff(parents[0]!, id, JAVA_EXTENSION);
  const offers = new Map(offered.files.filter(isJavaFile).map((file) => [pathOf(file), file]));
  const files = taken.files.filter(isJavaFile);
  if (taken.patchId !== offered.patchId || files.length !== offers.size) return true;
  return files.some((file) => {
    const offer = offers.get(pathOf(file));
    if (!offer) return true;
    // Where both sides changed a file, only the equal text of the hunks can vouch for it.
    const isCombined = file.before?.blob !== offer.before?.blob && file.hunks && offer.hunks;
    return !isCombined && file.after?.blob !== offer.after?.blob;
  });
}

function pathOf({ before, after }: FileDiff): string {
  return (after ?? before)!.path;
}
