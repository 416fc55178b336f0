import { isSerialisable, NATIVE_CODE } from '../../../conventions/libraries.ts';
import { declaredType, is, membersNamed, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';

/** Java's serialisation stores classes and fields by name, under a version that it may work out from the members. */
export function serialisationNotices(view: Viewpoint, change: Altered): boolean {
  return change.versions.some((element) => {
    const declared = element.kind === 'class' ? element : element.owner;
    if (element.kind === 'class' && has(change, 'name', 'place') && isInComputedVersion(view, element)) return true;
    // An enum is stored as its constant's name and nothing else.
    if (!declared || declared.header.form === 'enum') return false;
    const isStored =
      element.kind === 'class'
        ? has(change, 'name', 'place', 'static')
        : isStoredField(element) && has(change, 'name', 'place', 'static');
    if (!isStored && !(altersVersion(element, change) && computesItsVersion(declared))) return false;
    // Only a serialisable class's own fields are stored, but an interface's name goes into its classes' versions.
    const { foreign } =
      declared.header.form === 'interface'
        ? view.familyOf(declared)
        : view.context.programOf(declared).hierarchy(declared);
    return foreign.some(isSerialisable);
  });
}

/** The types in the signatures of a class's members go into its version. */
function isInComputedVersion({ context }: Viewpoint, declared: Element): boolean {
  const program = context.programOf(declared);
  const isInSignature = (member: Element): boolean =>
    member.kind !== 'class' &&
    (visibilityOf(member) !== 'private' || isStoredField(member)) &&
    [declaredType(member), ...parametersOf(member).map((each) => typeTokens(member.tokens, each))].some(
      (type) => erasure(type) === declared.name,
    );
  return (program.sources.mentioning(declared.name) ?? [])
    .flatMap(({ classes }) => classes)
    .some(
      (user) =>
        computesItsVersion(user) &&
        user.members.some(isInSignature) &&
        program.hierarchy(user).foreign.some(isSerialisable),
    );
}

function isStoredField(member: Element): boolean {
  return member.kind === 'field' && !is(member, 'static') && !member.header.modifiers.includes('transient');
}

/** Section 4.6 of the serialisation specification lists what goes into a default `serialVersionUID`. */
function altersVersion(element: Element, change: Altered): boolean {
  const counts = element.kind === 'class' || visibilityOf(element) !== 'private' || isStoredField(element);
  return counts && has(change, 'name', 'place', 'access', 'static', 'final', 'abstract', 'parameters', 'presence');
}

function computesItsVersion(declared: Element): boolean {
  return (
    declared.header.form === 'class' &&
    !membersNamed(declared, 'serialVersionUID').some((field) => is(field, 'static') && is(field, 'final'))
  );
}

/** Native code finds by name its own class, the classes of the objects that it is given, and their members. */
export function nativeCodeNotices(view: Viewpoint, change: Altered): boolean {
  const isLost = has(change, 'name', 'place', 'static', 'parameters') || (has(change, 'presence') && !change.after);
  return change.versions.some((element) => {
    const declared = element.kind === 'class' ? element : element.owner;
    if (!declared || !(isLost || (element.kind === 'field' && has(change, 'final')))) return false;
    const isNative = ({ members }: Element): boolean => members.some((member) => is(member, 'native'));
    if (isNative(declared)) return true;
    // Most trees have no native method, and so need no trace.
    const files = view.tree.sources.mentioning('native');
    const natives = files?.flatMap(({ elements }) => elements.filter((each) => is(each, 'native')));
    if (natives?.length === 0) return false;
    if (view.familyOf(declared).heirs.some(isNative)) return true;
    return (natives?.some(passesObjects) ?? true) && view.isGivenTo(declared, (library) => library === NATIVE_CODE);
  });
}

function passesObjects(method: Element): boolean {
  const types = [declaredType(method), ...parametersOf(method).map((each) => typeTokens(method.tokens, each))];
  return types.flat().some((token) => /^[A-Z]/.test(token) && !/^(String|ByteBuffer|FileDescriptor)$/.test(token));
}
