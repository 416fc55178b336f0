import { directiveLines } from '../conventions/directives.ts';
import type { Hunk } from '../git/types.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import type { Chunk } from '../java/splitter.ts';
import { overhang } from '../java/tokens.ts';
import { traitsOf } from '../java/traits.ts';
import { Tactic } from './categories.ts';
import type { Counterparts } from './counterparts.ts';
import { type Marks, marksOf, uniform } from './marks.ts';
import type { Context, Version } from './purity/context.ts';
import type { Proofs } from './purity/prove.ts';
import type { Tactics } from './tactics.ts';
import type { Place } from './types.ts';

/** A changed line while its category is being worked out. */
export interface Draft {
  line: number;
  tactics: number;
  /** It holds a statement that has no counterpart. */
  fresh: boolean;
  counterpart: Place | null;
  traits: number;
  tokens: number;
  depth: number;
  element: Element | null;
}

/** The changed lines of one version of a file. */
export interface Drafts {
  all: Draft[];
  byLine: (Draft | undefined)[];
}

export interface StageResults {
  context: Context;
  proofs: Proofs;
  counterparts: Counterparts;
  tactics: Tactics;
}

export function changedLines(hunks: readonly Hunk[], version: Version): number[] {
  const lines: number[] = [];
  for (const { oldStart, oldCount, newStart, newCount } of hunks) {
    const [start, count] = version === 'before' ? [oldStart, oldCount] : [newStart, newCount];
    for (let line = start; line < start + count; line++) lines.push(line);
  }
  return lines;
}

/** Gives each of a file's changed lines the tactics of the tokens on it. Without `stages`, all of its code is new. */
export function draftLines(stages: StageResults | null, file: SourceFile, lines: readonly number[]): Drafts {
  const drafts: Drafts = { all: [], byLine: new Array(lines.length > 0 ? file.lineCount + 2 : 0) };
  for (const line of lines) {
    const draft = { line, tactics: 0, fresh: false, counterpart: null, traits: 0, tokens: 0, depth: 0, element: null };
    drafts.all.push(draft);
    drafts.byLine[line] = draft;
  }
  const { chunks, elements } = file;
  for (let at = 0, next = 0, first = 0; at < chunks.length; at++) {
    const chunk = chunks[at]!;
    while (next < lines.length && lines[next]! < chunk.line) next++;
    if (next === lines.length) break;
    if (lines[next]! > chunk.line + chunk.declaration.lineFeeds) continue;
    while (first < elements.length && elements[first]!.chunk.start < chunk.start) first++;
    let end = first;
    while (elements[end]?.chunk === chunk) end++;
    draftChunk(
      stages,
      file,
      chunk,
      end > first ? elements.slice(first, end) : closedBy(chunk, elements[first - 1]),
      drafts,
    );
  }
  return drafts;
}

/** The class that a chunk closes, which is the last element before it or one around that. */
function closedBy(chunk: Chunk, last: Element | undefined): Element[] {
  let owner = last ?? null;
  while (owner && owner.close !== chunk) owner = owner.owner;
  return owner ? [owner] : [];
}

function draftChunk(
  stages: StageResults | null,
  file: SourceFile,
  chunk: Chunk,
  elements: Element[],
  { byLine }: Drafts,
): void {
  const { declaration } = chunk;
  const { tokens, lines } = declaration;
  const element = elements[0] ?? null;
  let last = byLine[chunk.line] ? 0 : -1;
  // The chunk's first line is the end of the one before, and its comments come next.
  for (let line = Number(chunk.start > 0); line <= declaration.lineFeeds; line++) {
    const draft = byLine[chunk.line + line];
    if (!draft) continue;
    draft.element = element;
    last = line;
  }
  let marks: Marks | undefined;
  let depth = 0;
  for (let start = 0, end = 0; start < tokens.length && lines[start]! <= last; start = end) {
    const opening = depth;
    for (; end < tokens.length && lines[end] === lines[start]; end++)
      depth += tokens[end] === '{' ? 1 : tokens[end] === '}' ? -1 : 0;
    for (let line = 0, more = overhang(tokens[end - 1]!); line <= more; line++) {
      const draft = byLine[chunk.line + lines[start]! + line];
      if (!draft) continue;
      const first = line === 0 ? start : end - 1;
      marks ??= stages ? marksOf(stages, file, chunk, elements) : uniform(0);
      for (let at = first; at < end; at++) {
        const tactics = marks.tactics(at);
        draft.tactics |= tactics;
        draft.fresh ||= tactics === 0;
        draft.counterpart ??= marks.counterpart(at);
      }
      draft.traits |= traitsOf(declaration, first, end);
      draft.tokens += end - first;
      draft.depth = Math.max(0, tokens[start] === '}' ? opening - 1 : opening);
      if (element) draft.element = element;
    }
  }
  if (declaration.broken) markLeftovers(chunk, byLine);
  if (last >= 0 && mayChangeDirective(chunk, byLine)) markDirectives(file, chunk, byLine);
}

/** A directive has a line to itself, but for the body of a native method. */
function mayChangeDirective({ line, declaration }: Chunk, byLine: Drafts['byLine']): boolean {
  for (let at = line; at <= line + declaration.lineFeeds; at++) if (byLine[at]?.tokens === 0) return true;
  return declaration.header?.modifiers.includes('native') ?? false;
}

/** A comment that a tool acts on is code that we cannot read. */
function markDirectives({ source }: SourceFile, { start, end, line }: Chunk, byLine: Drafts['byLine']): void {
  for (const offset of directiveLines(source.toString('latin1', start, end))) {
    const draft = byLine[line + offset];
    if (draft) draft.tactics |= Tactic.Edit;
  }
}

/** An unclosed comment is one token over many lines, none of which can be trusted. */
function markLeftovers({ line, declaration }: Chunk, byLine: Drafts['byLine']): void {
  for (let at = line + (declaration.lines[0] ?? 0); at <= line + declaration.lineFeeds; at++) {
    const draft = byLine[at];
    if (draft && draft.tokens === 0) draft.tactics |= Tactic.Edit;
  }
}

/** One line's tactics, once those of its tokens are joined. */
export function settledTactics({ tactics, fresh }: Draft): number {
  const changes = tactics & ~Tactic.Cosmetic;
  if (fresh) return tactics === 0 ? 0 : changes | Tactic.Edit;
  return changes || Tactic.Cosmetic;
}

export function isEdited(draft: Draft): boolean {
  const tactics = settledTactics(draft);
  return tactics === 0 || (tactics & Tactic.Edit) !== 0;
}
