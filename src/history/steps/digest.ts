import { needsReview } from '../../changes/categories.ts';
import type { Change, ChangedLine, ElementVersion } from '../../changes/types.ts';
import { isJavaFile } from '../../java/paths.ts';
import { hasTrait } from '../../java/traits.ts';
import type { ChangeDigest, ElementAddress, ElementStep, FileStep } from './types.ts';

/** Counts a change's lines by file and by element. It leaves `carried` empty. */
export function digestChange(change: Change): ChangeDigest {
  const elements = change.elements.map(
    ({ kind, before, after, sources, aspects, behaviour }): ElementStep => ({
      kind,
      before: address(before),
      after: address(after),
      source: address(sources[0]),
      aspects,
      behaviour,
      reviewAdded: 0,
      reviewDeleted: 0,
      conditions: 0,
      elseAdded: 0,
      elseDeleted: 0,
    }),
  );
  const files: FileStep[] = [];
  for (const [index, file] of change.files.entries()) {
    if (!isJavaFile(file)) continue;
    files.push({
      index,
      before: file.before,
      after: file.after,
      hunks: file.hunks,
      kind: file.kind,
      added: file.added.length,
      deleted: file.deleted.length,
      reviewAdded: countReview(file.added, elements, true),
      reviewDeleted: countReview(file.deleted, elements, false),
      carried: [],
    });
  }
  return { files, elements };
}

function address(version: ElementVersion | null | undefined): ElementAddress | null {
  return version ? { path: version.path, key: version.key } : null;
}

function countReview(lines: ChangedLine[], elements: ElementStep[], added: boolean): number {
  let count = 0;
  for (const line of lines) {
    if (!needsReview(line.category)) continue;
    count++;
    const element = line.element < 0 ? undefined : elements[line.element];
    if (!element) continue;
    const elses = Number(hasTrait(line.traits, 'else'));
    if (hasTrait(line.traits, 'condition')) element.conditions++;
    if (added) {
      element.reviewAdded++;
      element.elseAdded += elses;
    } else {
      element.reviewDeleted++;
      element.elseDeleted += elses;
    }
  }
  return count;
}
