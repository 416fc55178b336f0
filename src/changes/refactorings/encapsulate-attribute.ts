import { groupBy } from '../../collections.ts';
import { hasBody } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { type Expression, treeOf } from '../../java/tree.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** As in `{ this.size = size; }`. */
const LONGEST_ACCESSOR = 8;

/** Attributes that were given a getter or a setter. */
export function* encapsulatedAttributes({ added, partners }: Matching): Iterable<Detection> {
  const methods = added.filter(({ kind, owner }) => kind === 'method' && owner && partners.has(owner));
  for (const [owner, gained] of groupBy(methods, ({ owner }) => owner!)) {
    const accessors = groupBy(gained, accessedBy);
    for (const field of owner.members) {
      const [accessor, old] = [accessors.get(field.name)?.[0], partners.get(field)];
      if (field.kind !== 'field' || !accessor || !old) continue;
      yield detection('Encapsulate Attribute', ofElement(old), { ...ofElement(accessor), name: field.name }, 'element');
    }
  }
}

/** The field that a plain getter or setter reads or writes. May throw `Pending`. */
export function accessedBy(method: Element): string | undefined {
  const { tokens, header } = method;
  if (header.form !== 'method' || !hasBody(method) || tokens.length - header.end > LONGEST_ACCESSOR) return undefined;
  const tree = treeOf(method);
  const [only, second] = (tree.kind === 'method' && tree.body?.statements) || [];
  const [parameter] = header.variables;
  if (second) return undefined;
  if (!parameter) return only?.kind === 'return' ? fieldNamed(only.value) : undefined;
  const write = only?.kind === 'expressionStatement' ? only.expression : null;
  if (write?.kind !== 'assignment' || write.operator !== '=') return undefined;
  return write.value.kind === 'name' && write.value.name === parameter.name ? fieldNamed(write.target) : undefined;
}

export function fieldNamed(node: Expression | null): string | undefined {
  const isOwn =
    node?.kind === 'name' || (node?.kind === 'access' && node.receiver.kind === 'this' && !node.receiver.qualifier);
  return isOwn ? node.name : undefined;
}
