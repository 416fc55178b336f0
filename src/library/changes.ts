import { breaksOfChange } from '../changes/api-breaks.ts';
import { findRepeats } from '../changes/repeats/repeats.ts';
import { hunksToReview } from '../changes/review-hunks.ts';
import type { ChangedLine, FileChange } from '../changes/types.ts';
import type { Repository } from '../git/repository.ts';
import { diffRows } from '../report/changes/rows.ts';
import type { CategorisedLine, Changes } from '../report/changes/types.ts';
import { lineCounts } from '../risk/counts.ts';
import type { Analysed, Heading } from './each-change.ts';
import type { ChangesOptions } from './types.ts';

/** The analysis's own result, in the shape that the library and the CLI promise. */
export async function describeChange(
  repository: Repository,
  { model, change }: Analysed,
  { diff }: ChangesOptions,
): Promise<Omit<Changes, keyof Heading>> {
  const breaks = await breaksOfChange(repository, model, change);
  const repeats = await findRepeats(model, change);
  const shown = diff === 'java' ? change.files.filter(({ hunks }) => hunks) : change.files;
  const diffs = diff ? await diffRows(shown, repeats, repository) : [];
  const rows = new Map(diffs.map((each, at) => [shown[at], each]));
  const toReview = hunksToReview(change, model.files);
  return {
    pure: change.pure,
    counts: lineCounts(change, repeats),
    lines: change.files.flatMap(linesOf),
    refactorings: change.refactorings,
    repeats,
    hiddenEdits: change.hiddenEdits,
    apiChanges: breaks.map(({ change, reason, key, path }) => ({ change, reason, name: key.replace('#', '.'), path })),
    gaps: change.gaps,
    files: change.files.map(({ before, after, kind }, index) => ({
      path: after?.path ?? null,
      oldPath: before?.path ?? null,
      kind,
      review: toReview.has(change.files[index]!),
      ...(diff && { rows: rows.get(change.files[index]) ?? [] }),
    })),
  };
}

function linesOf({ before, after, added, deleted }: FileChange): CategorisedLine[] {
  function on(side: CategorisedLine['side'], path: string): (changed: ChangedLine) => CategorisedLine {
    return ({ line, category }) => ({ path, line, side, category });
  }
  return [
    ...(after ? added.map(on('added', after.path)) : []),
    ...(before ? deleted.map(on('deleted', before.path)) : []),
  ];
}
