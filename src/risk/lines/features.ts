import { type LinesToReview, shapeOf } from '../../changes/review-lines.ts';
import type { Change } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { TRAITS } from '../../java/traits.ts';

/** One row for each of `review.added`. It needs no history. */
export function lineRows(change: Change, { added, elements }: LinesToReview): number[][] {
  const byIndex = new Map(elements.map((element) => [element.index, element]));
  const byFile = groupBy(added, ({ file }) => file);
  const shapes = added.map(shapeOf);
  const alike = groupBy(shapes, (shape) => shape);
  return added.map((line, at) => {
    const element = byIndex.get(line.element);
    const { startLine = 0, endLine = 0, complexity = 0, visibility } = element?.after ?? {};
    const file = change.files[line.file]!;
    return [
      line.tokens,
      line.depth,
      Number(line.category === 'Add'),
      Number(line.category === 'Add_Edit'),
      Number(line.counterpart !== null),
      alike.get(shapes[at]!)!.length,
      Number(element?.kind === 'method'),
      Number(!element?.before),
      Number(visibility === 'public'),
      Number(visibility === 'private'),
      complexity,
      complexity - (element?.before?.complexity ?? 0),
      endLine - startLine,
      (line.line - startLine) / (endLine - startLine + 1),
      element?.added.length ?? 0,
      element?.deleted.length ?? 0,
      (element?.added.length ?? 0) / added.length,
      Number(!file.before),
      file.linesAfter,
      byFile.get(line.file)!.length / added.length,
      ...TRAITS.map((_, bit) => (line.traits >> bit) & 1),
    ];
  });
}
