import { quoted } from '../words.ts';
import type { Break, Named } from './types.ts';

/** As people write it: `Pool.release(Lease, int)`. */
export function titleOf({ key }: Pick<Named, 'key'>): string {
  return key.replace('#', '.').replaceAll(',', ', ');
}

/** Without the parameters. */
export function shortTitle({ key }: Pick<Named, 'key'>): string {
  return key.replace('#', '.').replace(/\(.*/, '');
}

/** What became of something that is gone under its old name. */
export function fateOf(old: Named, heir: Named | undefined): Pick<Break, 'change' | 'reason' | 'heir'> {
  const samePackage = heir?.packageName === old.packageName;
  if (!heir || (samePackage && heir.key === old.key)) return { change: 'removed', reason: 'is removed', heir: null };
  const [was, is] = [old, heir].map((each) => shortTitle(each).split('.')) as [string[], string[]];
  if (was.at(-1) !== is.at(-1)) return { change: 'renamed', reason: `is renamed to ${quoted(shortTitle(heir))}`, heir };
  if (samePackage && was.join() === is.join()) {
    return { change: 'signature', reason: `now takes ${quoted(titleOf(heir).replace(/^[^(]*/, ''))}`, heir };
  }
  const place = samePackage ? shortTitle(heir) : `${heir.packageName}.${shortTitle(heir)}`;
  return { change: 'moved', reason: `is moved to ${quoted(place)}`, heir };
}
