import type { TreeDiff } from '../git/types.ts';
import type { Program } from '../java/program.ts';
import type { Surroundings } from '../references/surroundings.ts';
import type { TreeIndex } from '../references/tree-index.ts';
import type { Input } from './categorise.ts';
import type { Counterparts } from './counterparts.ts';
import type { Listed } from './elements.ts';
import type { Matching } from './matching/types.ts';
import type { Context } from './purity/context.ts';
import type { Verdicts } from './purity/verdicts.ts';
import type { Change } from './types.ts';

/**
 * A change with all that its analysis worked out. It is valid only inside `Analyser.withModel`. Look-ups in the
 * programs and the surroundings throw `Pending` for a file that is not read yet, so make them inside `settle`.
 */
export interface ChangeModel {
  change: Change;
  /** The revisions that were compared. */
  diff: TreeDiff;
  /** Parallel to `change.files`. */
  files: readonly Input[];
  /** Parallel to `change.elements`. */
  elements: readonly Listed[];
  /** The whole repository in each version, changed files and unchanged. */
  before: Program;
  after: Program;
  matching: Matching;
  /** Which statement is which in the other version. */
  counterparts: Counterparts;
  /** Which statements are proven to keep behaviour. */
  verdicts: Verdicts;
  /** Which element is which in the other version. */
  context: Context;
  /** The unchanged files. */
  surroundings: Surroundings;
  /** Every file of the new tree, Java or not. */
  tree: Pick<TreeIndex, 'named' | 'java' | 'resources'>;
}
