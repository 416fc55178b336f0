import type { Local } from '../../../java/locals.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import type { StatementKind } from '../../../java/statements.ts';
import { type Type, variableType } from '../../../java/typing.ts';
import type { Site } from '../../matching/types.ts';
import type { Context } from '../context.ts';

/**
 * Two members behave alike if their normal forms are equal. A normal form is a tree of statements in which names stand
 * for what they are bound to, and from which everything without meaning is gone.
 */
export interface Node {
  kind: StatementKind;
  terms: Term[];
  /** An `else`, `catch` or `finally` is the last child of its `if` or `try`. */
  children: Node[];
  /** The statements that are proven only if this node is. */
  sites: Site[];
}

export interface Term {
  /** The token, or what it is bound to. Empty for a local variable. */
  key: string;
  slot: Slot | null;
  /** The lambda, class or switch body that it stands for. */
  body: Node | null;
  /** Where it came from; null for a term that a rewrite made. */
  frame: Frame | null;
  token: number;
}

/** A local variable of one normal form. A method inlined twice has two for each of its locals. */
export interface Slot {
  local: Local;
  frame: Frame;
  /** For a parameter of the member under proof, the place that it has in both versions. */
  place: number | null;
  /** Set where a rewrite gave it assignments that its own member does not show. */
  reassigned?: boolean;
  /** Set where a rewrite showed that its type need not be written. */
  inferred?: boolean;
}

/** How to read one member's tokens. */
export interface Frame {
  context: Context;
  program: Program;
  element: Element;
  /** Names that may be bound differently in the two versions, beyond the context's. */
  names: ReadonlySet<string>;
  /** The member stands elsewhere in the other version, so any name may be. `deep` adds those after an expression. */
  resolve: 'changed' | 'free' | 'deep';
  /** For code that moved along a hierarchy, the subclass: its overrides are what calls on `this` run. */
  self: Element | null;
  /** One version's on-demand imports include the other's, so a class that only they can supply is the same. */
  sameSuppliers: boolean;
  /** It moved to an unrelated class, so `this` is another object. */
  strange: boolean;
  /** For a method inlined from a call on another object, that object. */
  receiver: Term[] | null;
  slots: Map<Local, Slot>;
}

export interface NormalForm {
  /** For a field, its terms are the initialiser. For anything else they are empty: headers are compared apart. */
  root: Node;
  /** The statements that need no node, because they do nothing. */
  idle: Site[];
  /** The member's own, then one for each call that was inlined. */
  frames: Frame[];
}

/** Its variables, but for the parameters that both versions have. */
export function slotsOf({ frames }: NormalForm): Slot[] {
  const found: Slot[] = [];
  for (const { slots } of frames) for (const slot of slots.values()) if (slot.place === null) found.push(slot);
  return found;
}

export function made(key: string): Term {
  return { key, slot: null, body: null, frame: null, token: -1 };
}

export function slotTerm(slot: Slot): Term {
  return { key: '', slot, body: null, frame: null, token: -1 };
}

export function slotOf(frame: Frame, local: Local): Slot {
  let slot = frame.slots.get(local);
  if (!slot) {
    slot = { local, frame, place: null };
    frame.slots.set(local, slot);
  }
  return slot;
}

/** The key of a term that stands for a whole body, both braces included. */
export const BODY = '{}';

/** The token that the term came from, whatever it is bound to. */
export function spelling({ frame, token, key }: Term): string {
  return frame?.element.tokens[token] ?? key;
}

/** Whether the variable is declared with `var`. */
export function isInferred(slot: Slot | null | undefined): boolean {
  return !!slot?.local.type && slot.frame.element.tokens[slot.local.type.start] === 'var';
}

export function typeOfSlot({ local, frame }: Slot): Type | null {
  return variableType(frame.program, frame.element, local);
}

export function keysOf(terms: readonly Term[]): string[] {
  return terms.map(({ key }) => key);
}

/** The lambdas, classes and switches inside the node's terms. */
export function bodiesIn({ terms }: Node): Node[] {
  const bodies: Node[] = [];
  for (let at = 0; at < terms.length; at++) if (terms[at]!.body) bodies.push(terms[at]!.body!);
  return bodies;
}

/** The node and all below it, in source order. */
export function walk(node: Node, found: Node[] = []): Node[] {
  const { terms, children } = node;
  found.push(node);
  for (let at = 0; at < terms.length; at++) if (terms[at]!.body) walk(terms[at]!.body!, found);
  for (let at = 0; at < children.length; at++) walk(children[at]!, found);
  return found;
}

/** The nodes and all below them. */
export function walkAll(nodes: readonly Node[]): Node[] {
  const found: Node[] = [];
  for (const node of nodes) walk(node, found);
  return found;
}

export function mentions({ terms }: Node, slot: Slot): boolean {
  return terms.some((term) => term.slot === slot);
}

export function isBareReturn(node: Node | undefined): boolean {
  return node?.terms[0]?.key === 'return' && node.terms.length === 2;
}

/** The slot that a node of the form `slot = value ;` sets. */
export function definedSlot({ kind, terms }: Node): Slot | null {
  return kind === 'simple' && terms[1]?.key === '=' ? terms[0]!.slot : null;
}

/** The slot that a node both declares and sets. */
export function declaredSlot(node: Node): Slot | null {
  const slot = definedSlot(node);
  return slot && slot.local.statement === node.sites[0]?.statement ? slot : null;
}

export function definition(slot: Slot, value: readonly Term[], sites: Site[]): Node {
  return { kind: 'simple', terms: [slotTerm(slot), made('='), ...value, made(';')], children: [], sites };
}

export function parenthesised(terms: readonly Term[]): Term[] {
  return terms.length === 1 ? [...terms] : [made('('), ...terms, made(')')];
}

/** Makes the node stand for those statements too. */
export function absorb(node: Node, sites: readonly Site[]): void {
  node.sites = [...new Set([...node.sites, ...sites])];
}
