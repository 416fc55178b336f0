import { type LinesToReview, type ReviewLine, shapeOf } from '../../changes/review-lines.ts';
import { STATEMENT_EDITS } from '../../changes/signals/types.ts';
import type { Change } from '../../changes/types.ts';
import { addTo, groupBy } from '../../collections.ts';
import { TRAITS } from '../../java/traits.ts';

/** One row for each of `review.added`. It needs no history. */
export function lineRows(change: Change, { added, elements }: LinesToReview): number[][] {
  const byIndex = new Map(elements.map((element) => [element.index, element]));
  const byFile = groupBy(added, ({ file }) => file);
  const shapes = added.map(shapeOf);
  const alike = groupBy(shapes, (shape) => shape);
  const edits = new Map<string, number[]>();
  for (const { element, edits: pairs } of change.signals?.members ?? [])
    for (let at = 0; at < pairs.length; at += 2) addTo(edits, `${element} ${pairs[at]}`, pairs[at + 1]!);
  const runs = runsOf(added);
  return added.map((line, at) => {
    const element = byIndex.get(line.element);
    const { startLine = 0, endLine = 0, complexity = 0, visibility } = element?.after ?? {};
    const file = change.files[line.file]!;
    const own = edits.get(`${line.element} ${line.line}`) ?? [];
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
      runs[at]!.length,
      line.line - runs[at]![0]!.line,
      runs[at]!.at(-1)!.line - line.line,
      ...STATEMENT_EDITS.map((_, code) => Number(own.includes(code))),
    ];
  });
}

/** For each line, the consecutive lines that it is one of. */
function runsOf(lines: ReviewLine[]): ReviewLine[][] {
  let run: ReviewLine[] = [];
  return lines.map((line, at) => {
    if (lines[at - 1]?.file !== line.file || lines[at - 1]!.line !== line.line - 1) run = [];
    run.push(line);
    return run;
  });
}
