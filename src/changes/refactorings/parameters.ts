import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { inverse } from '../matching/pairing.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Matching, Site } from '../matching/types.ts';
import { detection, ofLocal, unnamed } from './detections.ts';
import { type Edit, type Versions, versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** Parameters added, removed, reordered, merged into one or split into several. */
export function* changedParameters(matching: Matching): Iterable<Detection> {
  for (const versions of versionsIn(matching)) {
    for (const edit of versions.edits) {
      const form = edit.after.statement.header?.form;
      if ((form === 'method' || form === 'constructor') && edit.before.statement.header)
        yield* inHeader(versions, edit);
    }
  }
}

function* inHeader(versions: Versions, { before, after }: Edit): Iterable<Detection> {
  const { variables } = versions;
  const [olds, news] = [parametersAt(before), parametersAt(after)];
  const order = olds.map((old) => news.indexOf(variables.get(old)!));
  const kept = new Set(olds.map((old) => variables.get(old)));
  const removed = new Set(olds.filter((old) => !variables.has(old)));
  const sources = inverse(variables);
  const added = new Set(news.filter((each) => !kept.has(each) && !sources.has(each)));
  if (olds.length === news.length && !order.includes(-1) && order.some((place, index) => place !== index)) {
    const name = (site: Site) => ({ site, name: site.statement.header!.name });
    yield detection('Reorder Parameter', name(before), name(after));
  }
  for (const [whole, parts] of standIns(versions, 'before', removed, added)) {
    yield detection('Merge Parameter', unnamed(before), ofLocal(after.element, whole), 'element');
    added.delete(whole);
    for (const part of parts) removed.delete(part);
  }
  for (const [whole, parts] of standIns(versions, 'after', added, removed)) {
    yield detection('Split Parameter', ofLocal(before.element, whole), unnamed(after), 'element');
    removed.delete(whole);
    for (const part of parts) added.delete(part);
  }
  for (const old of removed) yield detection('Remove Parameter', ofLocal(before.element, old), unnamed(after));
  for (const each of added) yield detection('Add Parameter', unnamed(before), ofLocal(after.element, each));
}

function parametersAt({ element, statement }: Site): Local[] {
  const { localAt } = bodyOf(element);
  return statement.header!.variables.flatMap(({ token }) => localAt[token] ?? []);
}

/** Each of `wholes` that is used where two or more of `parts` are used on the given side. */
function standIns(
  { edits }: Versions,
  side: 'before' | 'after',
  parts: Set<Local>,
  wholes: Set<Local>,
): [Local, Local[]][] {
  if (parts.size < 2 || wholes.size === 0) return [];
  const other = side === 'before' ? 'after' : 'before';
  const standIn = new Map<Local, Local>();
  const byName = new Map([...parts].map((part) => [part.name.toLowerCase(), part]));
  for (const edit of edits) {
    for (const [whole, name] of propertiesRead(edit[other], wholes)) {
      const part = byName.get(name);
      if (part) standIn.set(part, whole);
    }
    for (const difference of edit.differences) {
      const [whole, ...rivals] = usedAt(edit[other].element, difference[other], wholes);
      if (whole && rivals.length === 0)
        for (const part of usedAt(edit[side].element, difference[side], parts)) standIn.set(part, whole);
    }
  }
  return [...groupBy(standIn.keys(), (part) => standIn.get(part)!)].filter(([, group]) => group.length > 1);
}

/** Each of the variables that a statement reads a field, getter or record component of, with that name in lower case. */
function propertiesRead(site: Site, among: Set<Local>): [Local, string][] {
  if (usedAt(site.element, site.statement.own, among).length === 0) return [];
  const { localAt } = bodyOf(site.element);
  return nodesIn(site, 'access', 'call').flatMap(({ receiver, name }): [Local, string][] => {
    const local = receiver?.kind === 'name' && localAt[receiver.token];
    return local && among.has(local) ? [[local, name.replace(/^(get|is)(?=[A-Z])/, '').toLowerCase()]] : [];
  });
}

function usedAt(element: Element, tokens: readonly number[], among: Set<Local>): Local[] {
  const { localAt } = bodyOf(element);
  return [
    ...new Set(tokens.flatMap((at) => (among.has(localAt[at]!) && localAt[at]!.token !== at ? localAt[at]! : []))),
  ];
}
