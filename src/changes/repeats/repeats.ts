import { Scanner } from '../../java/scanner.ts';
import { type Range, readable } from '../../java/tokens.ts';
import { sumOf } from '../../totals.ts';
import type { ChangeModel } from '../model.ts';
import type { Change } from '../types.ts';
import { within } from './edits.ts';
import { differing, missed } from './exceptions.ts';
import { type Line, nesting } from './passages.ts';
import { type Instance, patternsOf } from './patterns.ts';
import type { Repeat } from './types.ts';

/** Exceptions are looked for to this many of the most frequent edits, since each takes a pass over the change. */
const MOST_EXAMINED = 50;
const LONGEST_QUOTE = 80;

/** The edits that are made more than once, the most frequent first. `change` is the model's, as configured. */
export async function findRepeats(model: ChangeModel, change: Change): Promise<Repeat[]> {
  const patterns = patternsOf(change, model.files);
  const repeats: Repeat[] = [];
  for (const [rank, pattern] of patterns.entries()) {
    if (pattern.length < 2) break;
    const examined = rank < MOST_EXAMINED;
    const rarer = examined ? patterns.filter(({ length }) => length < pattern.length).map(([first]) => first!) : [];
    repeats.push({
      ...describe(pattern[0]!),
      count: pattern.length,
      places: pattern.map(({ place }) => place),
      differing: differing(pattern, rarer),
      missed: examined ? await missed(pattern, model, change) : [],
    });
  }
  return repeats;
}

/** How many lines of the given files are folded into another place. */
export function foldedLines(repeats: readonly Repeat[], files: Change['files']): number {
  const paths = new Set(files.map(({ after }) => after?.path));
  const folded = repeats.flatMap(({ places }) => places.slice(1)).filter(({ path }) => paths.has(path));
  return sumOf(folded, ({ added, deleted }) => added.length + deleted.length);
}

function describe({ edits, old, current, passage }: Instance): Pick<Repeat, 'before' | 'after'> {
  const [first, last] = [edits[0]!, edits.at(-1)!];
  const removed = { start: first.removed.start, end: last.removed.end };
  const inserted = { start: first.inserted.start, end: last.inserted.end };
  // The brackets that both versions go on to close belong to the quotation.
  let open = Math.max(nesting(within(old, removed)), nesting(within(current, inserted)));
  while (open > 0 && removed.end < old.length) {
    open += nesting([old[removed.end++]!]);
    inserted.end++;
  }
  return { before: spelling(passage.deleted, removed), after: spelling(passage.added, inserted) };
}

/** Some of the lines' tokens, spaced as they are written. */
function spelling(lines: readonly Line[], { start, end }: Range): string {
  const spaced = lines.flatMap(({ text, code }) => {
    const scanner = new Scanner(Buffer.from(text, 'latin1'));
    return code.map((token, at) => {
      const previousEnd = scanner.position;
      scanner.next();
      return (at === 0 ? token !== '.' : scanner.tokenStart > previousEnd) ? ` ${token}` : token;
    });
  });
  const text = [...readable(spaced.slice(start, end).join('').trim())];
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1).join('')}…` : text.join('');
}
