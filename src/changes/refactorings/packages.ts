import { groupBy } from '../../collections.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** Packages whose classes all went to another. Only the changed files can show that any stayed behind. */
export function* movedPackages({ pairs, files }: Matching): Iterable<Detection> {
  const moved = pairs.filter(
    ({ before, after, moved }) =>
      moved && !before.owner && !after.owner && before.file.packageName && after.file.packageName,
  );
  if (moved.length < 2) return;
  const inUse = new Set<string>();
  for (const { after } of files) {
    if (after) inUse.add(after.packageName);
    for (const { name, simple } of after?.imports ?? [])
      inUse.add(simple === '*' ? name : name.slice(0, -simple.length - 1));
  }
  const emptied = moved.filter(({ before }) => !inUse.has(before.file.packageName));
  const occupied = new Set([...inUse].flatMap(withOuterPackages));
  const routes = groupBy(emptied, ({ before, after }) =>
    route(before.file.packageName, after.file.packageName, occupied),
  );
  for (const [names, [first, second]] of routes) {
    if (!second) continue;
    const [from, to] = names.split(' ') as [string, string];
    const type = lastPart(from) === lastPart(to) ? 'Move Package' : 'Rename Package';
    yield detection(type, { ...ofElement(first!.before), name: from }, { ...ofElement(first!.after), name: to });
  }
}

/** The outermost packages that differ and were left empty: subpackages that keep their names only go along. */
function route(from: string, to: string, occupied: ReadonlySet<string>): string {
  const [a, b] = [from.split('.'), to.split('.')];
  while (a.length > 1 && b.length > 1 && a.at(-1) === b.at(-1)) {
    const [outerA, outerB] = [a.slice(0, -1).join('.'), b.slice(0, -1).join('.')];
    if (occupied.has(outerA) || `${outerA}.`.startsWith(`${outerB}.`) || outerB.startsWith(`${outerA}.`)) break;
    a.pop();
    b.pop();
  }
  return `${a.join('.')} ${b.join('.')}`;
}

function withOuterPackages(name: string): string[] {
  return name.split('.').map((_, index, parts) => parts.slice(0, index + 1).join('.'));
}

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
