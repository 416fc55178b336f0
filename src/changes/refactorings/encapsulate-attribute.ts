import { groupBy } from '../../collections.ts';
import type { Element } from '../../java/source-file.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

const ACCESSOR = /^\{ (?:return (?:this \. )?(\S+)|(?:this \. )?(\S+) = (\S+)) ; \}$/;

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

/** The field that a plain getter or setter reads or writes. */
export function accessedBy({ tokens, header }: Element): string | undefined {
  if (header.form !== 'method') return undefined;
  const [, read, written, value] = ACCESSOR.exec(tokens.slice(header.end, header.end + 10).join(' ')) ?? [];
  return header.variables.length === 0 ? read : value === header.variables[0]!.name ? written : undefined;
}
