import { erasure } from '../../java/header.ts';
import type { Matching } from '../matching/types.ts';
import { type Declared, declarationsIn } from './declarations.ts';
import { detection } from './detections.ts';
import type { Detection } from './types.ts';

/** Changes to what a method declares that it throws. */
export function* thrownExceptions(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    const [olds, news] = [thrownBy(before), thrownBy(after)];
    const [removed, added] = [olds.filter((type) => !news.includes(type)), news.filter((type) => !olds.includes(type))];
    if (removed.length > 0 && added.length > 0) yield detection('Change Thrown Exception Type', before, after);
    else
      yield* [...removed, ...added].map(() =>
        detection(`${added.length > 0 ? 'Add' : 'Remove'} Thrown Exception Type`, before, after),
      );
  }
}

function thrownBy({ header, site }: Declared): string[] {
  return header?.thrown.map(({ start, end }) => erasure(site.element.tokens.slice(start, end))) ?? [];
}
