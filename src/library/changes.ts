import type { Break } from '../api/types.ts';
import type { Change, ChangedLine, FileChange } from '../changes/types.ts';
import type { CategorisedLine, Changes, DiffRow } from '../report/changes/types.ts';
import { lineCounts } from '../risk/counts.ts';
import type { Selected } from './selection.ts';

/** The analysis's own result, in the shape that the library and the CLI promise. */
export function describeChange(selected: Selected, change: Change, breaks: Break[], rows: DiffRow[][] | null): Changes {
  return {
    commit: selected.kind === 'work' ? null : selected.after,
    base: selected.base,
    subject: selected.subject,
    pure: change.pure,
    counts: lineCounts(change),
    lines: change.files.flatMap(linesOf),
    refactorings: change.refactorings,
    hiddenEdits: change.hiddenEdits,
    apiChanges: breaks.map(({ change, reason, key, path }) => ({ change, reason, name: key.replace('#', '.'), path })),
    gaps: change.gaps,
    files: change.files.map(({ before, after, kind }, index) => ({
      path: after?.path ?? null,
      oldPath: before?.path ?? null,
      kind,
      ...(rows && { rows: rows[index] }),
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
