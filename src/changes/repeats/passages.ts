// Cuts a file's diff into passages: the smallest stretches of old and new lines that can be compared alone.
import { groupBy } from '../../collections.ts';
import { directiveLines } from '../../conventions/directives.ts';
import { lineReader, tokensOn } from '../../java/lines.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { closes, opens } from '../../java/tokens.ts';
import { sumOf } from '../../totals.ts';
import { needsReview } from '../categories.ts';
import type { ChangedLine, FileChange } from '../types.ts';

/** The share of words that two statements must have in common to be versions of each other. */
const ALIKE = 0.5;

export interface Line extends ChangedLine {
  code: string[];
  text: string;
  /** Its tokens do not tell all that it holds, as with a text block or a comment that a tool acts on. */
  opaque: boolean;
}

export interface Passage {
  deleted: Line[];
  added: Line[];
  /** Where it stands in the new file. */
  line: number;
}

export function passagesOf(file: FileChange, before: SourceFile, after: SourceFile): Passage[] {
  const [deleted, added] = [linesOf(file.deleted, before), linesOf(file.added, after)];
  const imports: Passage[] = [];
  const passages: Passage[] = [];
  let [old, current] = [0, 0];
  for (const { oldCount, newCount, newStart } of file.hunks!) {
    const [gone, come] = [deleted.slice(old, old + oldCount), added.slice(current, current + newCount)];
    old += oldCount;
    current += newCount;
    const line = Math.max(1, Math.min(newStart, after.lineCount));
    for (const each of gone.filter(isImport)) imports.push({ deleted: [each], added: [], line });
    for (const each of come.filter(isImport)) imports.push({ deleted: [], added: [each], line });
    const code = [gone, come].map((lines) => lines.filter((each) => !isImport(each)));
    for (const passage of cut(code[0]!, code[1]!, line)) passages.push(passage);
  }
  return [...pairImports(imports), ...passages]
    .filter((passage) => [...passage.deleted, ...passage.added].some(({ category }) => needsReview(category)))
    .map((passage) => ({ ...passage, line: passage.added[0]?.line ?? passage.line }))
    .sort((a, b) => a.line - b.line);
}

export function codeOf(lines: readonly Line[]): string[] {
  return lines.flatMap(({ code }) => code);
}

/** How many more brackets open than close. */
export function nesting(tokens: readonly string[]): number {
  return sumOf(tokens, (token) => Number(opens(token)) - Number(closes(token)));
}

/** The share of their words that two stretches of code have in common. */
export function likeness(one: readonly string[], other: readonly string[]): number {
  const [ours, theirs] = [one, other].map((tokens) => new Set(tokens.filter((token) => /\w/.test(token))));
  return (2 * sumOf([...ours!], (word) => theirs!.has(word))) / (ours!.size + theirs!.size || 1);
}

function linesOf(changed: readonly ChangedLine[], file: SourceFile): Line[] {
  const textOf = lineReader(file);
  return changed.map((each) => {
    const [code, text] = [tokensOn(file, each.line), textOf(each.line)];
    const unseen = code.length !== each.tokens || (code.length === 0 && needsReview(each.category));
    const opaque = unseen || text.includes('"""') || directiveLines(text).length > 0;
    // Spelled out, since a spread took a third of the search for repeats.
    const { line, category, counterpart, traits, tokens, depth, element } = each;
    return { line, category, counterpart, traits, tokens, depth, element, code, text, opaque };
  });
}

function isImport({ code }: Line): boolean {
  return code[0] === 'import' && code.indexOf(';') === code.length - 1;
}

/** Imports are sorted, so the two versions of one are often far apart. They pair by the name that they bring in. */
function pairImports(imports: Passage[]): Passage[] {
  const byName = groupBy(imports, ({ deleted, added }) => {
    const { code } = (deleted[0] ?? added[0])!;
    return code.slice(code.at(-2) === '*' ? -4 : -2).join('');
  });
  return [...byName.values()].flatMap((group) => {
    const [deleted, added] = [group.flatMap((each) => each.deleted), group.flatMap((each) => each.added)];
    return deleted.length === 1 && added.length === 1 ? [{ deleted, added, line: added[0]!.line }] : group;
  });
}

function cut(deleted: Line[], added: Line[], line: number): Passage[] {
  const [old, current] = [statementsOf(deleted), statementsOf(added)];
  if (current.length === 0) return paragraphsOf(deleted).map((lines) => ({ deleted: lines, added: [], line }));
  if (old.length === 0) return paragraphsOf(added).map((lines) => ({ deleted: [], added: lines, line }));
  const pair = (i: number, j: number): Passage => ({ deleted: old.at(i)!, added: current.at(j)!, line });
  if (old.length === current.length) return old.map((_, at) => pair(at, at));

  // The statements that come or go stay with a neighbour, so a repeat that has one more or less is another edit.
  const isAlike = (at: number): boolean => likeness(codeOf(old.at(at)!), codeOf(current.at(at)!)) >= ALIKE;
  const most = Math.min(old.length, current.length) - 1;
  const [head, tail]: [Passage[], Passage[]] = [[], []];
  while (head.length < most && isAlike(head.length)) head.push(pair(head.length, head.length));
  for (let at = -1; head.length + tail.length < most && isAlike(at); at--) tail.push(pair(at, at));
  const middle = (all: Line[][]): Line[] => all.slice(head.length, all.length - tail.length).flat();
  return [...head, { deleted: middle(old), added: middle(current), line }, ...tail];
}

/** Runs of lines that each end a statement or a header, so that wrapping them anew makes no difference. */
function statementsOf(lines: readonly Line[]): Line[][] {
  return runsOf(lines.filter(holdsCode), ({ code }) => [';', '{', '}'].includes(code.at(-1)!));
}

/** Runs of lines between blank ones, outside brackets. A new method is one, so its lines are never folded one by one. */
function paragraphsOf(lines: readonly Line[]): Line[][] {
  let depth = 0;
  const runs = runsOf(lines, ({ code, text }) => {
    depth += nesting(code);
    return depth === 0 && text === '';
  });
  return runs.map((run) => run.filter(holdsCode));
}

function runsOf(lines: readonly Line[], ends: (line: Line) => boolean): Line[][] {
  const runs: Line[][] = [[]];
  for (const line of lines) {
    runs.at(-1)!.push(line);
    if (ends(line)) runs.push([]);
  }
  return runs.filter((run) => run.length > 0);
}

function holdsCode({ code, opaque }: Line): boolean {
  return code.length > 0 || opaque;
}
