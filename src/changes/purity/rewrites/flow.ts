import { declaredType } from '../../../java/elements.ts';
import type { Site } from '../../matching/types.ts';
import type { Node } from '../normal-form/normal-form.ts';

export function elseOf({ children }: Node): Node | undefined {
  return children.at(-1)?.kind === 'else' ? children.at(-1) : undefined;
}

/** What an `if` runs when its condition holds. */
export function thenOf(node: Node): Node[] {
  return elseOf(node) ? node.children.slice(0, -1) : node.children;
}

export function otherwise(children: Node[]): Node {
  return { kind: 'else', terms: [], children, sites: [] };
}

export function isJump(node: Node | undefined): boolean {
  return /^(return|throw|break|continue|yield)$/.test(node?.kind ?? '');
}

/** Whether it is certain that the nodes never run past their end. */
export function jumps(nodes: readonly Node[]): boolean {
  const last = nodes.at(-1);
  return last?.kind === 'if' ? jumps(thenOf(last)) && jumps(elseOf(last)?.children ?? []) : isJump(last);
}

/** The blocks whose last statement is the last that a path through the block's owner runs. */
export function tailsOf(owner: Node): Tail[] {
  const { children } = owner;
  const index = children.length - (owner.kind === 'if' && elseOf(owner) ? 2 : 1);
  const last = children[index];
  const alternative = last?.kind === 'if' ? elseOf(last) : undefined;
  if (last?.kind !== 'if') return [{ owner, index }];
  return [...tailsOf(last), ...(alternative ? tailsOf(alternative) : [])];
}

/** A last statement, as the child of its owner; the index of an empty block is -1. */
export interface Tail {
  owner: Node;
  index: number;
}

/** The nodes of those kinds below a node, but for any inside one of the `barriers` or inside a term. */
export function below({ children }: Node, kind: Node['kind'], barriers: RegExp): Node[] {
  return children.flatMap((child) =>
    child.kind === kind ? child : barriers.test(child.kind) ? [] : below(child, kind, barriers),
  );
}

/** The type that a `return` converts its value to, as it is written; null in a lambda or an inner class. */
export function resultTypeOf({ sites }: Node): string | null {
  const types = new Set(sites.map((site) => (isNested(site) ? null : declaredType(site.element).join(''))));
  return types.size === 1 ? [...types][0]! : null;
}

function isNested({ statement }: Site): boolean {
  for (let around = statement.parent; around; around = around.parent)
    if (around.kind === 'lambda' || around.kind === 'class') return true;
  return false;
}
