import { type Convention, UNKNOWN } from '../../conventions/annotation-table.ts';
import { conventionOf } from '../../conventions/annotations.ts';
import { MESSAGE_FUNCTIONS, treatmentBy } from '../../conventions/libraries.ts';
import { declaredType, is, visibilityOf } from '../../java/elements.ts';
import type { Annotation } from '../../java/header.ts';
import type { Element } from '../../java/source-file.ts';
import type { Destinations } from './destinations.ts';

/** An annotation on the member, or an unknown one on its class, hands the member's values to a framework. */
export function followAnnotations(to: Destinations, member: Element, annotations: readonly Annotation[]): void {
  const inherited = member.kind === 'method' && visibilityOf(member) !== 'private' ? member.owner : null;
  const all = [
    ...annotations.map((annotation) => ({ annotation, convention: conventionOf(member, annotation) })),
    ...(inherited?.header.annotations ?? [])
      .map((annotation) => ({ annotation, convention: conventionOf(inherited!, annotation) }))
      .filter(({ convention }) => convention === UNKNOWN),
  ];
  for (const { annotation, convention } of all) {
    const takesMessages = annotation.name === 'Bean' && MESSAGE_FUNCTIONS.has(declaredType(member)[0]!);
    if (convention.maps || takesMessages) to.library(member, `@${annotation.name}`, 'reads');
    else if (annotation.name === 'Bean') to.library(member, '@Bean', 'manages');
  }
}

/** A library calls the methods that override its own, and does what it likes with their values. */
export function followOverride(to: Destinations, method: Element): void {
  if (method.header.form !== 'method' || !method.owner || is(method, 'static')) return;
  if (visibilityOf(method) === 'private' || visibilityOf(method) === 'package') return;
  const reader = to.program.hierarchy(method.owner).foreign.find((type) => treatmentBy(type) === 'reads');
  if (reader) to.library(method, reader, 'reads');
}

export function isFunctional({ owner }: Element): boolean {
  const methods = owner?.members.filter((each) => each.kind === 'method' && is(each, 'abstract'));
  return owner?.header.form === 'interface' && methods?.length === 1;
}

/** The annotations on the class and its fields that have a framework read its objects. */
export function mappingsOn(declared: Element): Annotation[] {
  return [declared, ...declared.members.filter(({ kind }) => kind === 'field')].flatMap((each) =>
    each.header.annotations.filter((annotation) => isMapping(conventionOf(each, annotation))),
  );
}

function isMapping({ maps, reads }: Convention): boolean {
  return maps === true && reads.has('fields');
}
