import type { Statement } from '../../java/statements.ts';
import { readable } from '../../java/tokens.ts';
import { quoted } from '../../words.ts';
import { align } from '../matching/align.ts';
import type { Site } from '../matching/types.ts';
import { natureOf } from './effects.ts';
import { declaredSlot, type Node, type Slot, type Term, walk } from './normal-form.ts';
import type { Doubt } from './verdicts.ts';

type Pair = [number, number];

/** With more statements out of order than this in one block, none of the block's is trusted. */
const MOST_MOVES = 50;

/** Aligns two normal forms from the top down. A node is kept if its twin is equal, in the same block and the same order. */
export class Comparison {
  /** Each kept node's twin, from both sides. */
  readonly kept = new Map<Node, Node>();
  /** Local variables are equal up to a renaming, which must be one to one. From both sides. */
  readonly partners = new Map<Slot, Slot>();
  /** Variables whose name took, or let go of, a use of something else. */
  readonly captors = new Set<Slot>();
  readonly doubts: { site: Site; doubt: Doubt }[] = [];
  /** Names that both versions declare equally often, and that therefore cannot have been renamed. */
  readonly #steady = new Set<string>();

  readonly #guesses: ReadonlyMap<Statement, Statement>;

  /** `guesses` pairs old statements with new ones. It can only take proofs away, by showing that an edited one moved. */
  constructor(before: readonly Slot[], after: readonly Slot[], guesses: ReadonlyMap<Statement, Statement>) {
    this.#guesses = guesses;
    const surplus = new Map<string, number>();
    for (const { local } of before) surplus.set(local.name, (surplus.get(local.name) ?? 0) + 1);
    for (const { local } of after) surplus.set(local.name, (surplus.get(local.name) ?? 0) - 1);
    for (const [name, count] of surplus) if (count === 0) this.#steady.add(name);
  }

  compare(before: Node, after: Node): void {
    this.#pair(before, after, this.#key(before) === this.#key(after));
  }

  #key({ kind, terms }: Node): string {
    let key: string = kind;
    for (const { key: text, slot } of terms) {
      if (!slot) key += ` ${text}`;
      else
        key +=
          slot.place !== null ? ` #${slot.place}` : this.#steady.has(slot.local.name) ? ` #${slot.local.name}` : ' #';
    }
    return key;
  }

  #pair(before: Node, after: Node, equal: boolean): void {
    if (equal && this.#bind(before.terms, after.terms)) this.kept.set(before, after).set(after, before);
    else this.#noteCapture(before, after);
    const [old, current] = [before, after].map(({ terms }) => terms.flatMap(({ body }) => body ?? []));
    if (old!.length === current!.length) for (const [i, body] of old!.entries()) this.#pair(body, current![i]!, true);
    if (before.children.length > 0 && after.children.length > 0) this.#compareBlocks(before.children, after.children);
  }

  #bind(before: readonly Term[], after: readonly Term[]): boolean {
    for (const [i, { slot }] of before.entries()) {
      const other = after[i]?.slot;
      if (!slot && !other) continue;
      if (
        !slot ||
        !other ||
        (this.partners.get(slot) ?? other) !== other ||
        (this.partners.get(other) ?? slot) !== slot
      )
        return false;
      this.partners.set(slot, other).set(other, slot);
    }
    return true;
  }

  #compareBlocks(before: Node[], after: Node[]): void {
    const [oldKeys, newKeys] = [before, after].map((nodes) => nodes.map((node) => this.#key(node))) as [
      string[],
      string[],
    ];
    const pairs = align(oldKeys, newKeys);
    const moves =
      pairs.length === before.length || pairs.length === after.length ? [] : findMoves(oldKeys, newKeys, pairs);
    const moved = new Set(moves.flatMap(([i, j]) => [before[i]!, after[j]!]));
    let [i, j] = [0, 0];
    for (const [x, y] of [...pairs, [before.length, after.length] as const]) {
      if (x > i && y > j) this.#pairEdited(before.slice(i, x), after.slice(j, y), moved);
      if (x < before.length) this.#pair(before[x]!, after[y]!, true);
      [i, j] = [x + 1, y + 1];
    }
    if (pairs.length === before.length || pairs.length === after.length) return;
    const edited = this.#editedMoves(before, after, [...pairs, ...moves]);
    if (moves.length + edited.length > MOST_MOVES) for (const node of [...before, ...after]) this.#drop(node);
    else {
      for (const [x, y] of moves) this.#move(before, after, x, y, [...pairs, ...moves]);
      for (const [x, y] of edited) for (const [i] of crossedBy(x, y, [...pairs, ...moves])) this.#drop(before[i]!);
    }
  }

  #editedMoves(before: readonly Node[], after: readonly Node[], pairs: Pair[]): Pair[] {
    const [oldTaken, newTaken] = [new Set(pairs.map(([i]) => i)), new Set(pairs.map(([, j]) => j))];
    const places = new Map(
      after.flatMap((node, j) => (newTaken.has(j) ? [] : node.sites.map(({ statement }) => [statement, j] as const))),
    );
    const guessed = before.flatMap(({ sites }, i): Pair[] => {
      const j =
        oldTaken.has(i) || !sites[0]
          ? undefined
          : places.get(this.#guesses.get(sites[0].statement) ?? sites[0].statement);
      return j === undefined ? [] : [[i, j]];
    });
    // Most edits stay between the same kept neighbours, which a merge of the two ascending lists shows.
    const sorted = pairs.toSorted((a, b) => a[0] - b[0]);
    let next = 0;
    return guessed.filter(([i, j]) => {
      while (next < sorted.length && sorted[next]![0] < i) next++;
      return (sorted[next - 1]?.[1] ?? -1) > j || (sorted[next]?.[1] ?? after.length) < j;
    });
  }

  /** An edited condition is flagged on its own line, so what stands unchanged below it can still be kept. */
  #pairEdited(before: readonly Node[], after: readonly Node[], moved: ReadonlySet<Node>): void {
    let from = 0;
    for (const node of before) {
      if (moved.has(node)) continue;
      const offset = after
        .slice(from, from + MOST_MOVES)
        .findIndex((other) => !moved.has(other) && isAlike(node, other));
      if (offset < 0) continue;
      this.#pair(node, after[from + offset]!, false);
      from += offset + 1;
    }
  }

  /** Git may show either of two swapped statements as the one that moved, so both lose their proof. */
  #move(before: Node[], after: Node[], x: number, y: number, pairs: Pair[]): void {
    const crossed = crossedBy(x, y, pairs).flatMap(([i, j]) => [before[i]!, after[j]!]);
    const conflicts = crossed.filter((other) => !commutes(before[x]!, after[y]!, other, this.kept.get(other)));
    if (conflicts.length === 0) this.#pair(before[x]!, after[y]!, true);
    else
      for (const site of after[y]!.sites.slice(0, 1))
        this.doubts.push({ site, doubt: { kind: 'order', difference: '' } });
    for (const node of conflicts) this.#drop(node);
  }

  #drop(node: Node): void {
    for (const each of walk(node)) {
      this.kept.delete(this.kept.get(each)!);
      this.kept.delete(each);
    }
  }

  /** Finds a name that is spelled as before and is now a local variable where it was a field, or the other way round. */
  #noteCapture(before: Node, after: Node): void {
    if (before.terms.length !== after.terms.length) return;
    for (const [i, old] of before.terms.entries()) {
      const current = after.terms[i]!;
      const name = writtenName(old);
      const slot = current.slot ?? old.slot;
      if (!slot || (old.slot && current.slot) || !name || name !== writtenName(current)) continue;
      const meaning = current.slot
        ? 'the local variable, where it meant the field'
        : 'the field, where it meant a local variable';
      const doubt: Doubt = { kind: 'binding', difference: `${quoted(readable(name))} now means ${meaning}` };
      // Turning a variable into a field is deliberate; only a rename captures a name unnoticed.
      const renamed = (this.partners.get(slot) ?? slot).local.name !== slot.local.name;
      for (const site of renamed ? after.sites.slice(0, 1) : []) this.doubts.push({ site, doubt });
      this.captors.add(slot);
    }
  }
}

function crossedBy(x: number, y: number, pairs: readonly Pair[]): Pair[] {
  return pairs.filter(([i, j]) => i !== x && i < x !== j < y);
}

function writtenName({ frame, token }: Term): string | undefined {
  const tokens = frame?.element.tokens;
  return tokens?.[token - 1] === '.' ? undefined : tokens?.[token];
}

function isAlike(a: Node, b: Node): boolean {
  const nests = (node: Node): boolean => node.children.length > 0 || node.terms.some(({ body }) => body);
  return a.kind === b.kind && ((nests(a) && nests(b)) || a.terms.length === b.terms.length);
}

function findMoves(before: readonly string[], after: readonly string[], pairs: readonly Pair[]): Pair[] {
  const [oldTaken, newTaken] = [new Set(pairs.map(([i]) => i)), new Set(pairs.map(([, j]) => j))];
  const waiting = new Map<string, number[]>();
  for (let j = after.length - 1; j >= 0; j--) {
    if (!newTaken.has(j) && !waiting.get(after[j]!)?.push(j)) waiting.set(after[j]!, [j]);
  }
  return before.flatMap((key, i): Pair[] => {
    const j = oldTaken.has(i) ? undefined : waiting.get(key)?.pop();
    return j === undefined ? [] : [[i, j]];
  });
}

/** A method commutes with anything, and declaring a constant with anything that does not mention it. */
function commutes(old: Node, current: Node, other: Node, twin: Node | undefined): boolean {
  if ([old, other].some(({ kind, sites }) => kind === 'member' && sites[0]?.statement.header?.form === 'method'))
    return true;
  const ignores = (definition: Node, node: Node): boolean => {
    const slot = declaredSlot(definition);
    const value = definition.terms.slice(2, -1);
    if (!slot || natureOf(value) !== 'constant') return false;
    const involved = new Set([slot, ...value.map((term) => term.slot)]);
    return walk(node).every(({ terms }) => terms.every((term) => !term.slot || !involved.has(term.slot)));
  };
  const fromOther = twin !== undefined && [other, twin].every((each) => ignores(each, old) && ignores(each, current));
  return fromOther || (ignores(old, other) && ignores(current, other));
}
