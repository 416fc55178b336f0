import { visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { groupBy } from '../matching/pairing.ts';
import type { Matching } from '../matching/types.ts';
import { finding, ofElement } from './findings.ts';
import type { Finding } from './types.ts';

const REACH = ['private', 'package', 'protected', 'public'];
const ACCESSOR = /^\{ (?:return (?:this \. )?(\S+)|(?:this \. )?(\S+) = \S+) ; \}$/;

/** Attributes that were hidden behind a new getter or setter. */
export function* encapsulatedAttributes({ pairs, added }: Matching): Iterable<Finding> {
  let methods: Map<Element | null, Element[]> | undefined;
  for (const { before, after, identical } of pairs) {
    if (
      identical ||
      after.kind !== 'field' ||
      REACH.indexOf(visibilityOf(after)) >= REACH.indexOf(visibilityOf(before))
    )
      continue;
    methods ??= groupBy(added, ({ owner }) => owner);
    if (methods.get(after.owner)?.some((method) => accessedBy(method) === after.name)) {
      yield finding('Encapsulate Attribute', ofElement(before), ofElement(after), 'element');
    }
  }
}

function accessedBy({ tokens, header }: Element): string | undefined {
  const [, read, written] = ACCESSOR.exec(tokens.slice(header.end, header.end + 10).join(' ')) ?? [];
  return read ?? written;
}
