// What a passage does to its tokens, in a form that is equal wherever the same edit is made.
import type { SourceFile } from '../../java/source-file.ts';
import { isLiteral, isString, MODIFIERS, opens, partner, type Range, skipAnnotation } from '../../java/tokens.ts';
import { align } from '../matching/align.ts';
import { argument, isValue, neighbours, position } from './anchors.ts';
import { codeOf, nesting, type Passage } from './passages.ts';

/** More than the three tokens of `.equals(`. */
const VALUE_WEIGHT = 4;
/** Comparing two versions takes time in the square of their length, and so long a rewrite is hardly made twice. */
const MOST_TOKENS = 1000;

export interface Edit {
  /** Equal for the same edit, whatever it carries over unchanged. */
  key: string;
  /** In the old and in the new tokens of the passage. */
  removed: Range;
  inserted: Range;
  /** The old tokens, with null for what is carried over. Empty if they alone do not tell where the edit applies. */
  target: (string | null)[];
}

interface Span {
  removed: Range;
  inserted: Range;
  /** Operands between two parts of the edit, such as `a.b()` when `a.b().equals(c)` becomes `equal(a.b(), c)`. */
  carried: { removed: Range; inserted: Range }[];
}

/** Empty where the passage cannot be told from its tokens, or opens or closes a block whose other end is elsewhere. */
export function editsOf(passage: Passage, after: SourceFile): Edit[] {
  const [old, current] = [codeOf(passage.deleted), codeOf(passage.added)];
  const isOpaque = [...passage.deleted, ...passage.added].some(({ opaque }) => opaque);
  if (isOpaque || nesting(old) !== nesting(current)) return [];
  if (old.length > 0 && current.length > 0) {
    if (old.length + current.length > MOST_TOKENS) return [];
    return joined(differences(old, current), old, current).map((span) => editOf(span, old, current));
  }
  if (![...old, ...current].some(isWord)) return [];
  const [removed, inserted] = [old, current].map(({ length }) => ({ start: 0, end: length }));
  const key = JSON.stringify([old, current, old.length === 0 ? position(passage, after) : []]);
  return [{ key, removed: removed!, inserted: inserted!, target: old }];
}

/** A name, a keyword or a string: what tells one edit from another, as an operator or a number does not. */
function isWord(token: string): boolean {
  return isString(token) || (/^[A-Za-z_$\x80-\xff]/.test(token) && !isLiteral(token) && token !== 'null');
}

export function isReplacement({ removed, inserted }: Edit): boolean {
  return removed.end > removed.start && inserted.end > inserted.start;
}

export function within(tokens: readonly string[], { start, end }: Range): string[] {
  return tokens.slice(start, end);
}

/** Where an edit's old code starts among some tokens. */
export function matches(tokens: readonly string[], target: Edit['target']): number[] {
  const found: number[] = [];
  for (let at = 0; at + target.length <= tokens.length; at++)
    if (target.every((token, offset) => token === null || token === tokens[at + offset])) found.push(at);
  return found;
}

/** Whether the new tokens still hold the old code of an edit, other than as part of what came. */
export function isHalfDone(edits: readonly Edit[], current: readonly string[]): boolean {
  const isLeft = (at: number, { length }: Edit['target']): boolean =>
    edits.every(({ inserted }) => at + length <= inserted.start || at >= inserted.end);
  return edits.some(({ target }) => target.length > 0 && matches(current, target).some((at) => isLeft(at, target)));
}

function differences(old: string[], current: string[]): Span[] {
  const spans: Span[] = [];
  let [i, j, run] = [0, 0, 0];
  for (const [x, y] of [...kept(old, current), [old.length, current.length] as const]) {
    if (x > i || y > j) {
      // `A @` before `B` is better read as `@A` before `@B`.
      const last = x === i ? current[y - 1] : y === j ? old[x - 1] : '';
      const back = Number(run > 0 && (last === '@' || last === '.') && old[i - 1] === last);
      const [removed, inserted] = [
        { start: i - back, end: x - back },
        { start: j - back, end: y - back },
      ];
      spans.push({ removed, inserted, carried: [] });
      run = 0;
    }
    [i, j] = [x + 1, y + 1];
    run++;
  }
  return spans;
}

/** The pairs of tokens that stay. A value outweighs a call, so that `a` and `a.b()` are carried over alike. */
function kept(old: string[], current: string[]): [number, number][] {
  const [a, b] = [old, current].map((tokens) =>
    tokens.flatMap((token, at) =>
      Array.from({ length: isValue(token, at, tokens) ? VALUE_WEIGHT : 1 }, (_, copy) => ({ at, copy, token })),
    ),
  );
  const [ours, theirs] = [a!, b!].map((side) => side.map(({ token, copy }) => `${copy}${token}`));
  return align(ours!, theirs!).flatMap(([x, y]): [number, number][] =>
    a![x]!.copy === 0 ? [[a![x]!.at, b![y]!.at]] : [],
  );
}

/** Joins the differences that make no sense apart. */
function joined(spans: Span[], old: string[], current: string[]): Span[] {
  const all: Span[] = [];
  let [depth, isLoose] = [0, false];
  for (const span of spans) {
    const sides = [within(old, span.removed), within(current, span.inserted)];
    const wasLoose = isLoose;
    isLoose = !sides.every((side) => side.some(isWord));
    const last = all.at(-1);
    const between = last ? old.slice(last.removed.end, span.removed.start) : [];
    const isOperand = between.some(isWord) && isOneOperand(between);
    if (last && (depth !== 0 || !between.some(isWord) || (isOperand && (wasLoose || isLoose)))) {
      const removed = { start: last.removed.end, end: span.removed.start };
      if (isOperand) last.carried.push({ removed, inserted: { start: last.inserted.end, end: span.inserted.start } });
      last.removed.end = span.removed.end;
      last.inserted.end = span.inserted.end;
    } else all.push(span);
    depth += nesting(sides[1]!) - nesting(sides[0]!);
  }
  return all;
}

function isOneOperand(tokens: string[]): boolean {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (opens(token) && at > 0) at = partner(tokens, at);
    else if (token !== '.' && (!(isWord(token) || isLiteral(token)) || (at > 0 && tokens[at - 1] !== '.')))
      return false;
    if (at === tokens.length) return false;
  }
  return true;
}

function editOf(span: Span, old: string[], current: string[]): Edit {
  const { removed, inserted, carried } = span;
  const gone = outline(old, span, 'removed');
  const come = outline(current, span, 'inserted');
  // A value on both sides is carried over, wherever it goes. It is known by its order.
  const comes = new Set(come.filter(isValue));
  const values = new Map([...new Set(gone.filter(isValue))].filter((it) => comes.has(it)).map((it, at) => [it, at]));
  const [from, to] = [gone, come].map((side) => side.map((token) => values.get(token) ?? token));
  const names = (side: typeof from): boolean => side!.some((token) => typeof token === 'string' && isWord(token));
  const target = from!.map((token) => (typeof token === 'string' ? token : null));

  if (!names(from) && !names(to)) {
    // `<` becoming `<=` is the same edit only between the same names.
    const start = Math.max(0, old.slice(0, removed.start).findLastIndex(isWord));
    const next = old.slice(removed.end).findIndex(isWord);
    const end = next < 0 ? old.length : removed.end + next + 1;
    const [left, right] = [old.slice(start, removed.start), old.slice(removed.end, end)];
    const widened = { start: inserted.start - left.length, end: inserted.end + right.length };
    return {
      key: JSON.stringify([left, within(old, removed), within(current, inserted), right, argument(old, removed.start)]),
      removed: { start, end },
      inserted: { start: Math.max(0, widened.start), end: widened.end },
      target: old.slice(start, end),
    };
  }
  const sides = [within(old, removed), within(current, inserted)];
  const isOneSided = !names(from) || !names(to);
  const anchor = sides.every(isModifiers)
    ? []
    : isOneSided && sides.some((side) => side[0] === ',' || side.at(-1) === ',')
      ? argument(old, removed.start)
      : isOneSided
        ? neighbours(old, removed)
        : carried.length > 0 && old[removed.end] === '.'
          ? ['.']
          : [];
  return { key: JSON.stringify([from, to, anchor]), removed, inserted, target: anchor.length > 0 ? [] : target };
}

/** One side's tokens, with null for each operand that is carried over. */
function outline(tokens: string[], span: Span, side: 'removed' | 'inserted'): (string | null)[] {
  const parts: (string | null)[][] = [];
  let at = span[side].start;
  for (const { [side]: operand } of span.carried) {
    parts.push(tokens.slice(at, operand.start), [null]);
    at = operand.end;
  }
  return [...parts.flat(), ...tokens.slice(at, span[side].end)];
}

function isModifiers(tokens: string[]): boolean {
  let at = 0;
  while (MODIFIERS.has(tokens[at]!) || skipAnnotation(tokens, at) > at)
    at = Math.max(at + 1, skipAnnotation(tokens, at));
  return at >= tokens.length;
}
