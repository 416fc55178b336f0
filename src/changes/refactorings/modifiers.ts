import { is, visibilityOf } from '../../java/elements.ts';
import type { Matching } from '../matching/types.ts';
import { type Declared, declarationsIn } from './declarations.ts';
import { detection } from './detections.ts';
import type { Detection } from './types.ts';

const ACCESS = ['public', 'protected', 'private'];
/** `default` only says that a method of an interface has a body. */
const NOT_ADDED = [...ACCESS, 'default'];

/** Changes of access, and other modifiers added or removed. */
export function* changedModifiers(matching: Matching): Iterable<Detection> {
  for (const [before, after] of declarationsIn(matching)) {
    // An enum's constant has its modifiers without saying so.
    if (before.header?.form === 'constant' || after.header?.form === 'constant') continue;
    if (accessOf(before) !== accessOf(after)) yield detection(`Change ${after.noun} Access Modifier`, before, after);
    for (const [verb, from, to] of [
      ['Add', before, after],
      ['Remove', after, before],
    ] as const) {
      for (const modifier of to.modifiers) {
        if (!NOT_ADDED.includes(modifier) && !from.modifiers.includes(modifier) && !isImplied(modifier, from, to))
          yield detection(`${verb} ${after.noun} Modifier`, before, after);
      }
    }
  }
}

/** A field that left or joined an interface is static and final there, whether it says so or not. */
function isImplied(modifier: string, { header, site }: Declared, other: Declared): boolean {
  const { element, statement } = site;
  if (header?.form !== 'field' || statement.parent || (modifier !== 'static' && modifier !== 'final')) return false;
  return element.owner?.header.form !== other.site.element.owner?.header.form && is(element, modifier);
}

/** An interface's members are public, whether they say so or not. */
function accessOf({ modifiers, header, site: { element, statement } }: Declared): string | undefined {
  if (header && header.form !== 'constructor' && !statement.parent) return visibilityOf(element);
  return modifiers.find((modifier) => ACCESS.includes(modifier));
}
