import { groupBy } from '../../collections.ts';
import { declaredType, supertypeNames } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { relationsIn } from '../matching/relations.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement } from './detections.ts';
import type { Detection } from './types.ts';

/** New classes that took over members of an old one: as its superclass, interface or subclass, or beside it. */
export function* extractedClasses(matching: Matching): Iterable<Detection> {
  const created = new Set(matching.added.filter(({ kind }) => kind === 'class'));
  if (created.size === 0) return;
  const relations = relationsIn(matching);
  const byName = groupBy(created, ({ name }) => name);
  const arrivals = groupBy(
    matching.pairs.filter(({ before, after }) => created.has(after.owner!) && before.kind !== 'class'),
    ({ before }) => before.owner,
  );
  const receivers = new Set([...arrivals.values()].flat().map(({ after }) => after.owner));
  for (const { before, after, identical } of matching.pairs) {
    if (before.kind !== 'class') continue;
    const received = groupBy(arrivals.get(before) ?? [], (pair) => pair.after.owner!);
    for (const parent of identical ? [] : supertypeNames(after).flatMap((name) => byName.get(name)?.[0] ?? [])) {
      if (parent.members.length > 0 && !receivers.has(parent) && !sharesMember(before, parent)) continue;
      const type = parent.header.form === 'interface' ? 'Extract Interface' : 'Extract Superclass';
      yield detection(type, ofElement(before), ofElement(parent), 'element');
    }
    const fieldTypes = new Set(
      received.size > 0 ? after.members.filter(({ kind }) => kind === 'field').flatMap(declaredType) : [],
    );
    for (const [target, members] of received) {
      if (relations.inherits(after, target)) continue;
      // One member alone has merely moved, unless the old class holds the new one.
      const part = members.length > 1 || fieldTypes.has(target.name);
      if (!part && !relations.inherits(target, after)) continue;
      const type = relations.inherits(target, after) ? 'Extract Subclass' : 'Extract Class';
      yield detection(type, ofElement(before), ofElement(target), 'element');
    }
  }
}

function sharesMember(a: Element, b: Element): boolean {
  const names = new Set(a.members.map(({ name }) => name));
  return b.members.some(({ name }) => names.has(name));
}
