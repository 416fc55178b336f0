import type { Hunk } from '../git/types.ts';
import { bodyOf } from '../java/body.ts';
import { lineOf } from '../java/elements.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import type { Chunk } from '../java/splitter.ts';
import { traitsOf } from '../java/traits.ts';
import { Tactic } from './categories.ts';
import type { Counterparts } from './counterparts.ts';
import { align } from './matching/align.ts';
import { spellOut } from './matching/differences.ts';
import type { Site } from './matching/types.ts';
import type { Context, Version } from './purity/context.ts';
import { headSite, type Proofs } from './purity/prove.ts';
import { isBroken, type Tactics } from './tactics.ts';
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

export interface Judges {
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

/** Gives each of a file's changed lines the tactics of the tokens on it. */
export function draftLines(judges: Judges, file: SourceFile, lines: readonly number[]): Map<number, Draft> {
  const drafts = new Map<number, Draft>();
  for (const line of lines) {
    drafts.set(line, {
      line,
      tactics: 0,
      fresh: false,
      counterpart: null,
      traits: 0,
      tokens: 0,
      depth: 0,
      element: null,
    });
  }
  const touched: Chunk[] = [];
  let next = 0;
  for (const chunk of file.chunks) {
    while (next < lines.length && lines[next]! < chunk.line) next++;
    if (next === lines.length) break;
    if (lines[next]! <= chunk.line + chunk.declaration.lineFeeds) touched.push(chunk);
  }
  const owners = ownersOf(file, new Set(touched));
  for (const chunk of touched) draftChunk(judges, file, chunk, owners.get(chunk) ?? [], drafts);
  return drafts;
}

function ownersOf(file: SourceFile, chunks: ReadonlySet<Chunk>): Map<Chunk, Element[]> {
  const owners = new Map<Chunk, Element[]>();
  for (const { members } of chunks.size > 0 ? [file, ...file.classes] : []) {
    for (const member of members) {
      if (chunks.has(member.chunk) && !owners.get(member.chunk)?.push(member)) owners.set(member.chunk, [member]);
      if (member.close && chunks.has(member.close)) owners.set(member.close, [member]);
    }
  }
  return owners;
}

function draftChunk(
  judges: Judges,
  file: SourceFile,
  chunk: Chunk,
  elements: Element[],
  drafts: Map<number, Draft>,
): void {
  const { declaration } = chunk;
  const { tokens, lines } = declaration;
  const element = elements[0] ?? null;
  // The chunk's first line is the end of the one before, and its comments come next.
  for (let line = chunk.line + Number(chunk.start > 0); line <= chunk.line + declaration.lineFeeds; line++) {
    const draft = drafts.get(line);
    if (draft) draft.element = element;
  }
  let marks: Marks | undefined;
  let depth = 0;
  for (let start = 0, end = 0; start < tokens.length; start = end) {
    const opening = depth;
    for (; lines[end] === lines[start]; end++) depth += tokens[end] === '{' ? 1 : tokens[end] === '}' ? -1 : 0;
    const last = tokens[end - 1]!;
    // A text block runs on over lines on which no token starts.
    const overhang = last.length > 5 && last.startsWith('"""') ? last.split('\n').length - 1 : 0;
    for (let line = 0; line <= overhang; line++) {
      const draft = drafts.get(chunk.line + lines[start]! + line);
      if (!draft) continue;
      const first = line === 0 ? start : end - 1;
      marks ??= marksOf(judges, file, chunk, elements);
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
  if (declaration.broken) markLeftovers(chunk, drafts);
}

/** An unclosed comment is one token over many lines, none of which can be trusted. */
function markLeftovers({ line, declaration }: Chunk, drafts: Map<number, Draft>): void {
  for (let at = line + (declaration.lines[0] ?? 0); at <= line + declaration.lineFeeds; at++) {
    const draft = drafts.get(at);
    if (draft && draft.tokens === 0) draft.tactics |= Tactic.Edit;
  }
}

/** What is known of each token of a chunk. */
interface Marks {
  tactics(at: number): number;
  counterpart(at: number): Place | null;
}

function uniform(tactics: number, counterpart: Place | null = null): Marks {
  return { tactics: () => tactics, counterpart: () => counterpart };
}

function marksOf(judges: Judges, file: SourceFile, chunk: Chunk, elements: Element[]): Marks {
  const { context, counterparts, tactics } = judges;
  const [element] = elements;
  if (!element) return uniform(looseTactics(judges, file, chunk));
  const partner = context.other(element);
  if (chunk === element.close) {
    const header = tactics.of(headSite(element));
    const place = partner?.close
      ? { path: partner.file.path, line: partner.close.line + partner.close.declaration.lines[0]! }
      : null;
    return uniform(
      isBroken(element) ? Tactic.Edit : header === Tactic.Move || !partner ? header : Tactic.Cosmetic,
      place,
    );
  }
  if (
    elements.every(
      (each) => !context.other(each) && !counterparts.reaches(each) && !judges.proofs.verdicts.speaksOf(each),
    )
  ) {
    return uniform(0);
  }
  const sites = new Array<Site>(element.tokens.length);
  for (const statement of bodyOf(element).statements) {
    const site = { element, statement };
    for (const at of statement.own) sites[at] = site;
    for (const at of statement.braces) sites[at] = site;
  }
  const known = new Map<Site, number>();
  const places = new Map<Site, Map<number, Place>>();
  return {
    tactics(at) {
      const site = sites[at]!;
      if (!known.has(site)) {
        const each = elements.map((declarator) => tactics.of({ element: declarator, statement: site.statement }));
        known.set(
          site,
          each.reduce((all, one) => all | (one === 0 && each.length > 1 && each.some(Boolean) ? Tactic.Edit : one), 0),
        );
      }
      return known.get(site)!;
    },
    counterpart(at) {
      const site = sites[at]!;
      if (!places.has(site))
        places.set(site, placesOf(site, counterparts.of(site) ?? judges.proofs.verdicts.twinOf(site)));
      return places.get(site)!.get(at) ?? null;
    },
  };
}

/** For each token, the line that holds its counterpart, or else the counterpart of the token before it. */
function placesOf({ element, statement }: Site, twin: Site | null): Map<number, Place> {
  const places = new Map<number, Place>();
  if (!twin) return places;
  const { own, braces, start } = twin.statement;
  const placeOf = (token: number): Place => ({ path: twin.element.file.path, line: lineOf(twin.element, token) });
  const oneLine = lineOf(twin.element, start) === lineOf(twin.element, own.at(-1) ?? start);
  const aligned = new Map(oneLine ? [] : align(spellOut(element, statement.own), spellOut(twin.element, own)));
  let place = placeOf(start);
  for (const [i, at] of statement.own.entries()) {
    if (aligned.has(i)) place = placeOf(own[aligned.get(i)!]!);
    places.set(at, place);
  }
  for (const [i, at] of statement.braces.entries()) places.set(at, placeOf(braces[i] ?? start));
  return places;
}

/** Imports, the package line, and whatever declares nothing. */
function looseTactics({ context, proofs }: Judges, file: SourceFile, chunk: Chunk): number {
  const { role, broken, tokens } = chunk.declaration;
  const other = context.otherFile(file);
  const code = broken || file.broken || role === 'close' || (role === 'package' && tokens[0] === '@');
  if (code) return other ? Tactic.Edit : 0;
  if (proofs.rebinding.has(chunk)) return Tactic.Edit;
  if (role === 'import')
    return tokens.some((token) => context.changedNames.has(token)) ? Tactic.Propagation : Tactic.Cosmetic;
  if (role !== 'package' || other?.packageName === file.packageName) return Tactic.Cosmetic;
  if (file.members.length === 0) return other ? Tactic.Refactoring : Tactic.Cosmetic;
  const heads = file.members.filter((member) => context.other(member)).map(headSite);
  if (heads.length === 0) return 0;
  return heads.every((head) => proofs.verdicts.isProven(head)) ? Tactic.Refactoring : Tactic.Refactoring | Tactic.Edit;
}

/** One line's tactics, once those of its tokens are joined. */
export function settledTactics({ tactics, fresh }: Draft): number {
  const changes = tactics & ~Tactic.Cosmetic;
  if (fresh) return tactics === 0 ? 0 : changes | Tactic.Edit;
  return changes || Tactic.Cosmetic;
}
