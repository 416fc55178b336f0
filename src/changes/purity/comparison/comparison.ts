import type { Statement } from '../../../java/statements.ts';
import { readable } from '../../../java/tokens.ts';
import { quoted } from '../../../words.ts';
import { align } from '../../matching/align.ts';
import type { Site } from '../../matching/types.ts';
import { bodiesIn, type Node, type Slot, type Term, walk } from '../normal-form/normal-form.ts';
import type { Doubt } from '../verdicts.ts';
import { commutes, crossedBy, editedMoves, findMoves, type Pair } from './statement-order.ts';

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
    this.#pair(before, after, this.#isEqual(before, after));
  }

  /** Whether their keys are equal, without the cost of spelling them. */
  #isEqual({ kind, terms }: Node, other: Node): boolean {
    if (kind !== other.kind || terms.length !== other.terms.length) return false;
    for (let at = 0; at < terms.length; at++) {
      const { key, slot } = terms[at]!;
      const twin = other.terms[at]!;
      if (slot && twin.slot ? this.#nameOf(slot) !== this.#nameOf(twin.slot) : slot || twin.slot || key !== twin.key)
        return false;
    }
    return true;
  }

  #key({ kind, terms }: Node): string {
    let key: string = kind;
    for (const { key: text, slot } of terms) key += slot ? ` #${this.#nameOf(slot)}` : ` ${text}`;
    return key;
  }

  /** Empty for a variable that may have been renamed. */
  #nameOf({ place, local }: Slot): string | number {
    return place ?? (this.#steady.has(local.name) ? local.name : '');
  }

  #pair(before: Node, after: Node, equal: boolean): void {
    if (equal && this.#bind(before.terms, after.terms)) this.kept.set(before, after).set(after, before);
    else this.#noteCapture(before, after);
    const old = bodiesIn(before);
    const current = old.length > 0 ? bodiesIn(after) : old;
    if (old.length === current.length) for (let i = 0; i < old.length; i++) this.#pair(old[i]!, current[i]!, true);
    if (before.children.length > 0 && after.children.length > 0) this.#compareBlocks(before.children, after.children);
  }

  #bind(before: readonly Term[], after: readonly Term[]): boolean {
    for (let i = 0; i < before.length; i++) {
      const { slot } = before[i]!;
      const other = after[i]?.slot;
      if (!slot && !other) continue;
      if (!slot || !other || !this.#isFreeFor(slot, other) || !this.#isFreeFor(other, slot)) return false;
      this.partners.set(slot, other).set(other, slot);
    }
    return true;
  }

  #isFreeFor(slot: Slot, other: Slot): boolean {
    return (this.partners.get(slot) ?? other) === other;
  }

  #compareBlocks(before: Node[], after: Node[]): void {
    const shorter = Math.min(before.length, after.length);
    let head = 0;
    while (head < shorter && this.#isEqual(before[head]!, after[head]!)) head++;
    if (head === before.length && head === after.length) {
      for (let i = 0; i < head; i++) this.#pair(before[i]!, after[i]!, true);
      return;
    }
    let tail = 0;
    while (head + tail < shorter && this.#isEqual(before.at(-1 - tail)!, after.at(-1 - tail)!)) tail++;
    const keysOf = (nodes: Node[]): string[] =>
      nodes.map((node, i) => (i < head || i >= nodes.length - tail ? '' : this.#key(node)));
    const oldKeys = keysOf(before);
    const newKeys = keysOf(after);
    const pairs = align(oldKeys, newKeys);
    const inOrder = pairs.length === before.length || pairs.length === after.length;
    const moves = inOrder ? [] : findMoves(oldKeys, newKeys, pairs);
    const moved = new Set(moves.flatMap(([i, j]) => [before[i]!, after[j]!]));
    for (let k = 0, i = 0, j = 0; k <= pairs.length; k++) {
      const x = pairs[k]?.[0] ?? before.length;
      const y = pairs[k]?.[1] ?? after.length;
      if (x > i && y > j) this.#pairEdited(before.slice(i, x), after.slice(j, y), moved);
      if (x < before.length) this.#pair(before[x]!, after[y]!, true);
      i = x + 1;
      j = y + 1;
    }
    if (inOrder) return;
    const all = [...pairs, ...moves];
    const edited = editedMoves(before, after, all, this.#guesses);
    if (moves.length + edited.length > MOST_MOVES) for (const node of [...before, ...after]) this.#drop(node);
    else {
      for (const [x, y] of moves) this.#move(before, after, x, y, all);
      for (const [x, y] of edited) for (const [i] of crossedBy(x, y, all)) this.#drop(before[i]!);
    }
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
    for (let i = 0; i < before.terms.length; i++) {
      const old = before.terms[i]!;
      const current = after.terms[i]!;
      const slot = current.slot ?? old.slot;
      const name = slot && !(old.slot && current.slot) && writtenName(old);
      if (!name || name !== writtenName(current)) continue;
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

function writtenName({ frame, token }: Term): string | undefined {
  const tokens = frame?.element.tokens;
  return tokens?.[token - 1] === '.' ? undefined : tokens?.[token];
}

function isAlike(a: Node, b: Node): boolean {
  const nests = (node: Node): boolean => node.children.length > 0 || node.terms.some(({ body }) => body);
  return a.kind === b.kind && ((nests(a) && nests(b)) || a.terms.length === b.terms.length);
}
