import { partner } from '../../../java/tokens.ts';
import { typeOf } from '../../../java/typing.ts';
import { natureOf } from '../evaluation/effects.ts';
import {
  absorb,
  declaredSlot,
  keysOf,
  made,
  type Node,
  type Slot,
  slotTerm,
  type Term,
  walk,
  walkAll,
} from '../normal-form/normal-form.ts';
import { withoutCast } from './casts.ts';

interface Traversal {
  cursor: Slot;
  source: Term[];
  /** How the loop takes its next element, as keys in which the cursor is `i` and the source `a`. */
  takes: string;
}

/**
 * Writes a loop over an array's indexes, or over an iterator, as the enhanced `for` that the compiler would turn into
 * it. A loop over a list's indexes stays: it does not fail when the list changes.
 */
export function simplifyLoops(root: Node): void {
  for (const loop of walk(root)) {
    if (loop.kind !== 'for') continue;
    const keys = keysOf(loop.terms);
    const colon = keys.indexOf(':');
    if (!keys.includes(';')) {
      // The variable's type is checked with its partner's, as for any other variable.
      if (loop.terms[colon - 1]?.slot) loop.terms.splice(2, colon - 3);
      continue;
    }
    const traversal = overIndexes(loop.terms) ?? overIterator(loop.terms);
    const first = loop.children[0];
    const element = first && declaredSlot(first);
    if (!traversal || !element) continue;
    const { cursor, source, takes } = traversal;
    const uses = walkAll(loop.children).flatMap(({ terms }) => terms.filter(({ slot }) => slot === cursor));
    if (uses.length !== 1 || shape(withoutCast(first).slice(2, -1), cursor, source) !== takes) continue;
    loop.terms = [made('for'), made('('), slotTerm(element), made(':'), ...source, made(')')];
    absorb(loop, loop.children.shift()!.sites);
    cursor.frame.slots.delete(cursor.local);
  }
}

function overIndexes(terms: readonly Term[]): Traversal | null {
  const [cursor, array] = [terms[3]?.slot, terms[9]];
  if (!cursor || !array?.frame) return null;
  const header = shape(terms, cursor, [array]).replace('++ i', 'i ++');
  if (header !== 'for ( int i = 0 ; i < a . length ; i ++ )' || natureOf([array]) !== 'constant') return null;
  const type = typeOf(array.frame.program, array.frame.element, { start: array.token, end: array.token + 1 });
  return type?.dimensions ? { cursor, source: [array], takes: 'a [ i ]' } : null;
}

function overIterator(terms: readonly Term[]): Traversal | null {
  const keys = keysOf(terms);
  const [equals, semicolon] = [keys.indexOf('='), keys.indexOf(';')];
  const cursor = terms[equals - 1]?.slot;
  if (cursor?.local.statement.kind !== 'for' || partner(keys, 1) !== keys.length - 1) return null;
  if (shape(terms.slice(semicolon - 4), cursor, []) !== '. iterator ( ) ; i . hasNext ( ) ; )') return null;
  return { cursor, source: terms.slice(equals + 1, semicolon - 4), takes: 'i . next ( )' };
}

function shape(terms: readonly Term[], cursor: Slot, [array]: readonly Term[]): string {
  return terms
    .map(({ key, slot }) =>
      slot === cursor ? 'i' : array && slot === array.slot && key === array.key ? 'a' : /^[ia]?$/.test(key) ? '?' : key,
    )
    .join(' ');
}
