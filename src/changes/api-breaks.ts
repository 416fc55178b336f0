import { apiBreaks, type Comparison } from '../api/breaks.ts';
import type { Break } from '../api/types.ts';
import type { Repository } from '../git/repository.ts';
import { keyOf } from '../java/elements.ts';
import type { ChangeModel } from './model.ts';
import type { Change } from './types.ts';

/** A change against its base. `change` is the model's after the settings, which decide what is production code. */
export function comparisonOf(repository: Repository, model: ChangeModel, change: Change): Comparison {
  const { diff, context } = model;
  return {
    repository,
    before: { root: diff.before!, program: model.before },
    after: { root: diff.after, program: model.after },
    files: model.files.flatMap(({ before }, at) => (before && change.files[at]!.kind === 'production' ? before : [])),
    diffs: diff.files,
    heirOf(element) {
      const heir = context.other(element);
      return heir ? { packageName: heir.file.packageName, key: keyOf(heir) } : undefined;
    },
  };
}

export async function breaksOfChange(repository: Repository, model: ChangeModel, change: Change): Promise<Break[]> {
  return model.diff.before ? apiBreaks(comparisonOf(repository, model, change)) : [];
}
