import type { ChangeModel } from '../changes/model.ts';
import type { CheckInput } from './types.ts';

/** Both versions of the changed files that are production code under the `ignore` and `tests` settings. */
export function productionFiles({ model, change }: Pick<CheckInput, 'model' | 'change'>): ChangeModel['files'] {
  return model.files.filter((_, at) => change.files[at]!.kind === 'production');
}
