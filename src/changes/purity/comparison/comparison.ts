import { qualifierDot } from '../../../java/names.ts';
import type { Statement } from '../../../java/statements.ts';
import { readable } from '../../../java/tokens.ts';
import { quoted } from '../../../words.ts';
import { align } from '../../matching/align.ts';
import type { Site } from '../../matching/types.ts';
import { overloadOf } from '../bindings/overloads.ts';
import { bodiesIn, type Node, type Slot, subterms, type Term, walk } from '../normal-form/normal-form.ts';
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
    return kind === other.kind && this.#areEqual(terms, other.terms);
  }

  #areEqual(terms: readonly Term[], others: readonly Term[]): boolean {
    if (terms.length !== others.length) return false;
    for (let at = 0; at < terms.length; at++) {
      const { kind, key, slot, parts, body } = terms[at]!;
      const twin = others[at]!;
      if (kind !== twin.kind || key !== twin.key || !body !== !twin.body) return false;
      if (slot && twin.slot ? this.#nameOf(slot) !== this.#nameOf(twin.slot) : slot !== twin.slot) return false;
      if (parts !== twin.parts && !this.#areEqual(parts, twin.parts)) return false;
    }
    return true;
  }

  #key(node: Node): string {
    let text: string = node.kind;
    for (const { kind, key, slot, parts, body } of subterms(node.terms))
      text += slot ? ` #${this.#nameOf(slot)}` : ` ${kind} ${parts.length}${body ? '{}' : ''} ${key}`;
    return text;
  }

  /** Empty for a variable that may have been renamed. */
  #nameOf({ place, local }: Slot): string | number {
    return place ?? (this.#steady.has(local.name) ? local.name : '');
  }

  #pair(before: Node, after: Node, equal: boolean): void {
    if (equal && this.#bind(before.terms, after.terms)) this.kept.set(before, after).set(after, before);
    else this.#noteCapture(before, after);
    const old = bodiesIn(before.terms);
    const current = old.length > 0 ? bodiesIn(after.terms) : old;
    if (old.length === current.length) for (let i = 0; i < old.length; i++) this.#pair(old[i]!, current[i]!, true);
    if (before.children.length > 0 && after.children.length > 0) this.#compareBlocks(before.children, after.children);
  }

  #bind(before: readonly Term[], after: readonly Term[]): boolean {
    for (let i = 0; i < before.length; i++) {
      const { slot, parts } = before[i]!;
      const other = after[i]!.slot;
      if (parts.length > 0 && !this.#bind(parts, after[i]!.parts)) return false;
      if ((before[i]!.pinned || after[i]!.pinned) && overloadOf(before[i]!) !== overloadOf(after[i]!)) return false;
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
    const [olds, news] = [subterms(before.terms), subterms(after.terms)];
    if (olds.length !== news.length) return;
    for (let i = 0; i < olds.length; i++) {
      const old = olds[i]!;
      const current = news[i]!;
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
  return frame && qualifierDot(frame.element.tokens, token) < 0 ? frame.element.tokens[token] : undefined;
}

function isAlike(a: Node, b: Node): boolean {
  const nests = (node: Node): boolean => node.children.length > 0 || bodiesIn(node.terms).length > 0;
  return (
    familyOf(a) === familyOf(b) && ((nests(a) && nests(b)) || subterms(a.terms).length === subterms(b.terms).length)
  );
}

function familyOf({ kind }: Node): string {
  return kind === 'forEach' ? 'for' : kind === 'return' || kind === 'throw' || kind === 'yield' ? 'simple' : kind;
}
