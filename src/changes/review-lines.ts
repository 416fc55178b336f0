import { needsReview } from './categories.ts';
import type { Change, ChangedLine, ElementChange, FileChange, Place } from './types.ts';

/** A production line that can change behaviour. A deleted one has the path and number that it had before. */
export interface ReviewLine extends ChangedLine, Place {
  /** Index into `Change.files`. */
  file: number;
}

/** An element with the review lines that lie directly in it. */
export interface ReviewedElement extends ElementChange {
  /** Index into `Change.elements`. */
  index: number;
  added: ReviewLine[];
  deleted: ReviewLine[];
}

/** The part of a change that can alter production behaviour: what the score is about. */
export interface LinesToReview {
  added: ReviewLine[];
  deleted: ReviewLine[];
  /** Indexes into `Change.files`. */
  files: number[];
  elements: ReviewedElement[];
  methods: ReviewedElement[];
}

export function linesToReview(change: Change): LinesToReview {
  const added = reviewLines(change, 'added');
  const deleted = reviewLines(change, 'deleted');
  const byIndex = new Map<number, ReviewedElement>();
  function elementAt(index: number): ReviewedElement | undefined {
    const element = change.elements[index];
    if (element && !byIndex.has(index)) byIndex.set(index, { ...element, index, added: [], deleted: [] });
    return byIndex.get(index);
  }
  for (const line of added) elementAt(line.element)?.added.push(line);
  for (const line of deleted) elementAt(line.element)?.deleted.push(line);
  const elements = [...byIndex.values()];
  const files = [...new Set([...added, ...deleted].map(({ file }) => file))];
  return { added, deleted, files, elements, methods: elements.filter(({ kind }) => kind === 'method') };
}

function reviewLines({ files }: Change, side: 'added' | 'deleted'): ReviewLine[] {
  const lines: ReviewLine[] = [];
  for (const [file, each] of files.entries()) {
    if (each.kind !== 'production') continue;
    const path = side === 'added' ? pathOf(each) : (each.before?.path ?? '');
    // Spelled out, because spreading every line of a history is slow.
    for (const { line, category, counterpart, traits, tokens, depth, element } of each[side]) {
      if (needsReview(category))
        lines.push({ line, category, counterpart, traits, tokens, depth, element, path, file });
    }
  }
  return lines;
}

/** Equal for lines with the same kinds and number of tokens. */
export function shapeOf({ traits, tokens }: ChangedLine): number {
  return tokens * 2 ** 32 + traits;
}

/** The new path, or the old one of a deleted file. */
export function pathOf({ before, after }: FileChange): string {
  return (after ?? before)!.path;
}

/** `Pool.Builder.build` for `Pool.Builder#build(int)`, and `new Pool.Builder` for its constructor. */
export function nameOf({ before, after }: Pick<ElementChange, 'before' | 'after'>): string {
  const [owner = '', member] = (after ?? before)!.key.replace(/\(.*/s, '').split('#');
  if (member === undefined) return owner;
  return member === owner.slice(owner.lastIndexOf('.') + 1) ? `new ${owner}` : `${owner}.${member}`;
}
