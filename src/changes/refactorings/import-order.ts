import type { Import } from '../../java/source-file.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** Imports that a file keeps, in another order. They belong to no element, so the file's first class stands for them. */
export function* reorderedImports({ files }: Matching): Iterable<Detection> {
  for (const { before, after } of files) {
    if (!before?.classes[0] || !after?.classes[0]) continue;
    const places = new Map(after.imports.map((each, index) => [spelling(each), index]));
    const order = [...new Set(before.imports.map(spelling))].flatMap((each) => places.get(each) ?? []);
    if (order.some((place, index) => place < (order[index - 1] ?? 0))) {
      yield detection('Reorder Imports', ofElement(before.classes[0]), ofElement(after.classes[0]));
    }
  }
}

function spelling({ chunk }: Import): string {
  return chunk.declaration.signature;
}
