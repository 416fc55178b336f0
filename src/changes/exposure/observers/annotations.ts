import { type Facet, UNKNOWN } from '../../../conventions/annotation-table.ts';
import { bindsExplicitly, conventionOf, reads } from '../../../conventions/annotations.ts';
import { API_DESCRIBERS } from '../../../conventions/names.ts';
import { is, parametersOf, visibilityOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { type Alteration, type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';

const FACETS: Partial<Record<Alteration, Facet>> = {
  name: 'name',
  place: 'place',
  access: 'modifiers',
  static: 'modifiers',
  final: 'modifiers',
  abstract: 'modifiers',
  throws: 'modifiers',
  parameters: 'modifiers',
  typeArguments: 'modifiers',
  order: 'order',
};

/** Frameworks that find a declaration by an annotation on it, on what it overrides, or on its class. */
export function annotationsNotice(view: Viewpoint, change: Altered): boolean {
  if (has(change, 'annotationOrder')) return true;
  const facets = [...change.alterations].flatMap((each) => FACETS[each] ?? []);
  return change.versions.some((element) => {
    const annotated = facets.length > 0 ? sharingAnnotations(view, element) : [];
    if (
      annotated.some((each) =>
        facets.some((facet) => reads(each, facet) && !(facet === 'name' && isInjectedByQualifier(each))),
      )
    )
      return true;
    if (element.kind === 'class') return has(change, 'name', 'place', 'abstract') && isFoundByItsMembers(element);
    if (has(change, 'place', 'static', 'parameters') && isFoundByParameter(element)) return true;
    if (has(change, 'name') && annotated.some(isRoute) && describesItsApi(view)) return true;
    return !has(change, 'order') && readsEveryMember(view, element, change);
  });
}

/** The declarations whose annotations speak for the element too. */
export function sharingAnnotations(view: Viewpoint, element: Element): Element[] {
  if (element.kind === 'class') return view.familyOf(element).ancestors;
  const { owner, name } = element;
  if (!owner || element.header.form !== 'method') return [element];
  // `@MethodSource` finds the overload that has its test's name.
  const namesakes = owner.members.filter((each) => each.name === name && (each === element || isFedByNamesake(each)));
  return [...namesakes, ...view.overriding(element)];
}

/** A qualifier names the bean, so the field's name does not. */
function isInjectedByQualifier(field: Element): boolean {
  const others = field.header.annotations.filter(({ name }) => name !== 'Autowired' && name !== 'Inject');
  if (field.kind !== 'field' || others.length !== 1) return false;
  return /^(Qualifier|Named)$/.test(others[0]!.name) && bindsExplicitly(field, others[0]!);
}

function isFedByNamesake({ header }: Element): boolean {
  return header.annotations.some(({ name }) => name === 'MethodSource');
}

/** A class without annotations of its own may be scanned for, or named after, by what is on its members. */
function isFoundByItsMembers({ members }: Element): boolean {
  return members.some(
    (member) => member.kind !== 'class' && (reads(member, 'constructors') || isFoundByParameter(member)),
  );
}

/** As an observer of CDI's events is. */
function isFoundByParameter(method: Element): boolean {
  return parametersOf(method).some(({ annotations }) =>
    annotations.some((each) => conventionOf(method, each) === UNKNOWN),
  );
}

function isRoute(method: Element): boolean {
  return method.header.annotations.some((each) => conventionOf(method, each).route);
}

export function describesItsApi({ tree }: Viewpoint): boolean {
  return API_DESCRIBERS.some((word) => tree.surroundings.resources(word).length > 0);
}

/** Under an annotation that we do not know, any member may be read. Only a new private one cannot be expected there. */
function readsEveryMember(view: Viewpoint, member: Element, change: Altered): boolean {
  const internal = visibilityOf(member) === 'private' && (member.kind === 'method' || is(member, 'static'));
  if (internal && !has(change, 'name', 'place', 'access')) return false;
  const inherited = visibilityOf(member) !== 'private' || !internal;
  if (inherited) return view.classReads(member, 'members');
  const { owner } = member;
  return owner?.header.annotations.some((each) => conventionOf(owner, each) === UNKNOWN) ?? false;
}
