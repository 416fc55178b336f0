// What the rules about slips share: the changed code, and what its names mean. Look-ups may throw `Pending`.
import { isNull } from '../../changes/behaviour/conditions.ts';
import { indexesOf } from '../../changes/matching/differences.ts';
import { quoteStatement } from '../../changes/quote.ts';
import { bind, bindCall } from '../../java/binding.ts';
import { bodyOf } from '../../java/body.ts';
import { hasBody, isBroken, lineOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, type NodeKind, type NodeOf, treeOf } from '../../java/tree.ts';
import type { CheckInput, Location, WarningFinding } from '../types.ts';

/** A node with the member that it is in. */
export interface Code<Kind extends NodeKind = NodeKind> {
  element: Element;
  node: NodeOf<Kind>;
}

export interface ChangedMethod {
  before: Element | null;
  method: Element;
  /** Whether a node of the method starts in a statement that was added or edited, and is to be reviewed. */
  isNew(node: Node): boolean;
}

export type Call = NodeOf<'call' | 'new' | 'constructorCall'>;

/** Keeps the check within its second on a huge change. */
const MOST_METHODS = 200;
const MOST_WARNINGS = 3;

/** The production methods with added lines to review. */
export function changedMethods({ model, review }: CheckInput): ChangedMethod[] {
  return review.methods
    .flatMap(({ index, added }) => {
      const { before, after: method } = model.elements[index]!;
      if (!method || added.length === 0 || !hasBody(method) || isBroken(method)) return [];
      const lines = new Set(added.map(({ line }) => line));
      const isNew = ({ start, statement }: Node): boolean =>
        lines.has(lineOf(method, start)) &&
        model.counterparts.of({ element: method, statement })?.statement.text !== statement.text;
      return { before, method, isNew };
    })
    .slice(0, MOST_METHODS);
}

/** The first few warnings about the items, one for each key. */
export async function warningsFor<Item>(
  items: readonly Item[],
  find: (item: Item) => WarningFinding[],
): Promise<WarningFinding[]> {
  const found = new Map<string, WarningFinding>();
  for (const item of items) {
    if (found.size >= MOST_WARNINGS) break;
    for (const warning of await settle(() => find(item))) if (!found.has(warning.key)) found.set(warning.key, warning);
  }
  return [...found.values()].slice(0, MOST_WARNINGS);
}

export function placeOf({ element, node }: Code): Location {
  return { path: element.file.path, line: lineOf(element, node.start), endLine: lineOf(element, node.end - 1) };
}

export function quote({ element, node }: Code): string {
  return quoteStatement({ element, statement: { ...node.statement, own: indexesOf(node) } }).replaceAll(' .', '.');
}

/** For comparing code: `this.size` and `size` read the same. */
export function textOf({ element, node }: Code): string {
  return element.tokens.slice(node.start, node.end).join(' ').replaceAll('this . ', '');
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function methodsOf(owner: Element): Element[] {
  return owner.members.filter((member) => hasBody(member) && !isBroken(member));
}

/** The one method or constructor of the repository that a call means. */
export function calleeOf(program: Program, element: Element, call: Call): Element | null {
  const binding = bindCall(program, element, call);
  return binding.kind === 'members' && binding.members.length === 1 && !binding.open ? binding.members[0]! : null;
}

/** The field that `size` or `this.size` names. */
export function ownField(program: Program, { element, node }: Code): Element | null {
  if (node.kind !== 'name' && (node.kind !== 'access' || node.receiver.kind !== 'this')) return null;
  if (bodyOf(element).localAt[node.token]) return null;
  const binding = bind(program, element, node.token);
  return (binding.kind === 'members' && binding.members.find(({ kind }) => kind === 'field')) || null;
}

export function fieldsIn(program: Program, { element, node: root }: Code): Element[] {
  return descendants(root, 'name', 'access').flatMap((node) => ownField(program, { element, node }) ?? []);
}

export interface Write extends Code {
  field: Element;
  /** Null for `++`, `+=` and their like. */
  value: Node | null;
}

export function clears({ value }: Write): boolean {
  return !!value && isNull(value);
}

/** Where a method assigns fields of its own object or class. */
export function writesIn(program: Program, element: Element): Write[] {
  return program.remember(element, 'writes', () =>
    descendants(treeOf(element), 'assignment', 'unary').flatMap((node) => {
      if (node.kind === 'unary' && node.operator !== '++' && node.operator !== '--') return [];
      const field = ownField(program, { element, node: node.kind === 'unary' ? node.operand : node.target });
      const value = node.kind === 'assignment' && node.operator === '=' ? node.value : null;
      return field ? { element, node, field, value } : [];
    }),
  );
}

export function isOnThis(call: Call): boolean {
  if (call.kind !== 'call') return call.kind === 'constructorCall';
  return !call.receiver || call.receiver.kind === 'this' || call.receiver.kind === 'super';
}

/** The methods that some code calls on its own object, directly or through each other. */
export function reachedFrom(program: Program, start: Code): Element[] {
  const reached = new Set<Element>();
  const waiting = [start];
  for (const { element, node } of waiting) {
    for (const call of descendants(node, 'call', 'constructorCall').filter(isOnThis)) {
      const binding = bindCall(program, element, call);
      for (const callee of binding.kind === 'members' ? binding.members : []) {
        if (reached.has(callee)) continue;
        reached.add(callee);
        waiting.push(whole(callee));
      }
    }
  }
  return [...reached];
}

export function whole(element: Element): Code {
  return { element, node: treeOf(element) };
}
