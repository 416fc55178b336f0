import type { Analysis } from '../../changes/analyser.ts';
import { needsReview } from '../../changes/categories.ts';
import { memoised } from '../../collections.ts';
import { lineReader } from '../../java/lines.ts';
import type { FileStep } from './types.ts';

/**
 * Fills in which added lines keep an old line's origin: the discounted and cosmetic ones, and those that moved
 * impurely with their text intact, since a move that needs review still did not write the line.
 */
export function carryLines({ change, sources }: Analysis, files: FileStep[]): void {
  const places = new Map(files.map((file, place) => [file.before?.path, place]));
  const linesOf = memoised(lineReader);
  for (const file of files) {
    for (const { line, category, counterpart } of change.files[file.index]!.added) {
      const place = counterpart ? places.get(counterpart.path) : undefined;
      if (!counterpart || place === undefined) continue;
      if (needsReview(category)) {
        if (!category.includes('Refactoring')) continue;
        const old = linesOf(sources[files[place]!.index]!.before!)(counterpart.line);
        if (old !== linesOf(sources[file.index]!.after!)(line)) continue;
      }
      file.carried.push(line, place, counterpart.line);
    }
  }
}
