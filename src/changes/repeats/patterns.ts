import { groupBy } from '../../collections.ts';
import { needsReview } from '../categories.ts';
import type { FilePair } from '../matching/types.ts';
import type { Change, ChangedLine } from '../types.ts';
import { type Edit, editsOf, isHalfDone, isReplacement } from './edits.ts';
import { codeOf, type Passage, passagesOf } from './passages.ts';
import type { Occurrence } from './types.ts';

/** A passage with what it does. */
export interface Instance {
  passage: Passage;
  place: Occurrence;
  old: string[];
  current: string[];
  /** Empty if it must be read on its own. */
  edits: Edit[];
  /** Equal for repeats of one edit. */
  key: string | null;
}

/** The passages that need review, grouped by their edit, the largest group first. Production code leads each group. */
export function patternsOf(change: Change, sources: readonly FilePair[]): Instance[][] {
  const unsure = new Set(change.gaps.map(({ path }) => path));
  const hidden = new Set(change.hiddenEdits.map(({ path, line }) => `${path}:${line}`));
  const instances = ['production', 'test'].flatMap((kind) =>
    change.files.flatMap((file, at) => {
      const { before, after } = sources[at]!;
      if (file.kind !== kind || !before || !after || unsure.has(after.path)) return [];
      return passagesOf(file, before, after).map((passage): Instance => {
        const { line, added, deleted } = passage;
        const hides =
          added.some((each) => hidden.has(`${after.path}:${each.line}`)) ||
          deleted.some((each) => hidden.has(`${before.path}:${each.line}`));
        const current = codeOf(added);
        const all = hides ? [] : editsOf(passage, after);
        const edits = withoutEchoes(all);
        return {
          passage,
          place: { path: after.path, line, added: reviewed(added), deleted: reviewed(deleted) },
          old: codeOf(deleted),
          current,
          edits,
          key: edits.length > 0 ? [...edits.map(({ key }) => key), isHalfDone(all, current)].join() : null,
        };
      });
    }),
  );
  const groups = groupBy(instances, (instance) => instance.key ?? instance);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** A replacement may be made twice in one statement. A second insertion or deletion is another edit. */
function withoutEchoes(edits: readonly Edit[]): Edit[] {
  return edits.filter((edit, at) => edit.key !== edits[at - 1]?.key || !isReplacement(edit));
}

function reviewed(lines: readonly ChangedLine[]): number[] {
  return lines.filter(({ category }) => needsReview(category)).map(({ line }) => line);
}
