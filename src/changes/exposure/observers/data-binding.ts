import { fileKind } from '../../../builds/file-kinds.ts';
import { reads } from '../../../conventions/annotations.ts';
import { MIX_IN_REGISTRARS } from '../../../conventions/libraries.ts';
import { isFoundByFrameworks, propertyOf } from '../../../conventions/names.ts';
import { MAPPING_FILE_MARKERS } from '../../../conventions/resources.ts';
import { annotationNamed } from '../../../java/annotations.ts';
import { declaredType, is, parametersOf, visibilityOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { mayBeConstant } from '../../purity/evaluation/folding.ts';
import { type Altered, has } from '../alterations.ts';
import { staysWithItsObjects } from '../inheritance.ts';
import type { Viewpoint } from '../viewpoint.ts';

const OPENS_GETTERS = /\b(ALL|GETTER|IS_GETTER)\s*,[\s\w.]*\bANY\b/;

/** Mappers of JSON, XML, rows and configuration, and any other library that is given a class's objects. */
export function mappersNotice(view: Viewpoint, change: Altered): boolean {
  return change.versions.some((element) => {
    if (element.kind === 'class') return noticesClass(view, element, change);
    if (element.kind === 'field')
      return is(element, 'static') ? listsConstants(view, element, change) : noticesField(view, element, change);
    return noticesMethod(view, element, change);
  });
}

function noticesClass(view: Viewpoint, declared: Element, change: Altered): boolean {
  if (has(change, 'final') && mindsFinalClass(view, declared)) return true;
  if (!has(change, 'name', 'place', 'access', 'static', 'abstract')) return false;
  // A library may write the class's name as a tag, create its objects, or scan its package.
  if (view.isHandedOver(declared)) return true;
  const { named, located } = view.escapeOf(declared);
  return (has(change, 'name', 'place') && named) || (has(change, 'place') && located);
}

/** Jackson can be told to tag only classes that are not final, and JPA extends those that a mapping file lists. */
function mindsFinalClass(view: Viewpoint, declared: Element): boolean {
  if (!declared.members.some((each) => each.kind === 'field' && !is(each, 'static'))) return false;
  const { sources, surroundings } = view.tree;
  if (sources.mentioning('NON_FINAL')?.length !== 0 && view.isRead(declared)) return true;
  return MAPPING_FILE_MARKERS.some((word) =>
    surroundings.resources(word).some(({ text }) => text.includes(declared.name)),
  );
}

function seesPrivateGetters({ tree }: Viewpoint): boolean {
  const files = tree.sources.mentioning('PropertyAccessor');
  return files?.some(({ source }) => OPENS_GETTERS.test(source.toString('latin1'))) ?? true;
}

function listsConstants(view: Viewpoint, field: Element, change: Altered): boolean {
  if (!has(change, 'name', 'place', 'access', 'presence')) return false;
  const calls = visibilityOf(field) === 'public' ? ['getField', 'getDeclaredField'] : ['getDeclaredField'];
  const { owner } = field;
  const isListedBy = (word: string, call: string): boolean =>
    view.tree.sources
      .mentioning(word)
      ?.some(
        ({ source, elements }) =>
          source.includes(`${owner?.name}.class`) && elements.some((each) => looksUpAny(each, call)),
      ) ?? true;
  if (!calls.some((call) => isListedBy(call, call) || isListedBy(`${call}s`, call))) return false;
  return view.isGivenTo(owner, (library) => library === 'java.lang.Class');
}

function noticesField(view: Viewpoint, field: Element, change: Altered): boolean {
  const { owner } = field;
  if (!owner) return false;
  if (view.classReads(field, 'fields')) return true;
  if (reads(owner, 'fieldOrder')) {
    // The generated constructor has a parameter for each field that is not yet set, under the field's name.
    const isRequired = is(field, 'final') || annotationNamed(field.header.annotations, 'NonNull') !== undefined;
    const isParameter = !field.variable?.initialiser && (isRequired || !onlyRequired(owner));
    if (has(change, 'order', 'final', 'static', 'place', 'presence')) return true;
    if (isParameter && has(change, 'name') && view.classReads(field, 'constructors')) return true;
  }
  // Reflection sets a private field whether or not it is final, but nobody reads a constant again.
  const onlyFinal = change.alterations.size === 1 && has(change, 'final');
  if (onlyFinal && field.variable?.initialiser && isGivenMocks(view, owner)) return true;
  if (onlyFinal && visibilityOf(field) === 'private' && !mayBeConstant(field, field.variable!)) return false;
  return view.isRead(owner);
}

/** Mockito passes over final fields. */
function isGivenMocks({ tree }: Viewpoint, { name }: Element): boolean {
  return (tree.sources.mentioning('InjectMocks') ?? []).some(({ elements }) =>
    elements.some(
      (each) => each.kind === 'field' && each.tokens.includes('InjectMocks') && declaredType(each).includes(name),
    ),
  );
}

function onlyRequired({ header }: Element): boolean {
  return !header.annotations.some(({ name }) => name === 'AllArgsConstructor');
}

/** Whether the code lists members with that call's plural, or gives the call a name that is more than a literal. */
function looksUpAny({ tokens }: Element, call: string): boolean {
  const isLiteral = (at: number): boolean => tokens[at]?.[0] === '"' && /^[,)]$/.test(tokens[at + 1] ?? '');
  return tokens.some((token, at) => token.startsWith(call) && !isLiteral(at + 2));
}

/** Reflection reaches methods of any access, by a name that may come from anywhere. */
function listsItsMethods(view: Viewpoint, { owner, header }: Element): boolean {
  if (!owner || header.form !== 'method') return false;
  const looksUp = (user: Element): boolean => looksUpAny(user, 'getDeclaredMethod');
  const files = ['getDeclaredMethod', 'getDeclaredMethods'].flatMap((call) => view.tree.sources.mentioning(call) ?? []);
  return (
    files.some((file) => (file === owner.file || fileKind(file.path) !== 'test') && file.elements.some(looksUp)) &&
    view.isGivenTo(owner, (library) => library === 'java.lang.Class')
  );
}

/** Jackson's mix-in annotates a method through one of the same name in another class. */
function hasMixIn({ tree: { sources } }: Viewpoint, method: Element): boolean {
  if (MIX_IN_REGISTRARS.every((word) => sources.mentioning(word)?.length === 0)) return false;
  const annotates = ({ name, owner, header }: Element): boolean =>
    name === method.name &&
    owner?.name !== method.owner?.name &&
    header.annotations.some((each) => each.name.startsWith('Json'));
  return sources.mentioning(method.name)?.some(({ elements }) => elements.some(annotates)) ?? true;
}

/** A mapper that looks past public methods sees private ones too, but a container may not. */
function onlyMoves(change: Altered): boolean {
  const isHidden = (method: Element): boolean => visibilityOf(method) !== 'public' && !isFoundByFrameworks(method);
  if (!has(change, 'place') || has(change, 'name', 'parameters', 'throws')) return false;
  return !has(change, 'access') || change.versions.every(isHidden);
}

function noticesMethod(view: Viewpoint, method: Element, change: Altered): boolean {
  const isFoundOtherwise = has(change, 'name', 'place', 'access', 'static', 'parameters', 'presence');
  if (!isFoundOtherwise && !has(change, 'throws')) return false;
  const isPrivate = visibilityOf(method) === 'private';
  if (onlyMoves(change) && staysWithItsObjects(view, change))
    return listsItsMethods(view, method) || (propertyOf(method) !== null && view.classReads(method, 'properties'));
  if (visibilityOf(method) === 'public' && method.header.form === 'method' && view.isCalledByName(method.owner))
    return true;
  if (!isFoundOtherwise) return false;
  if (listsItsMethods(view, method) || hasMixIn(view, method)) return true;
  if (isFoundByFrameworks(method) && !isPrivate) return view.isHandedOver(method.owner);
  if (propertyOf(method) === null) return false;
  if (view.classReads(method, 'properties')) return true;
  // Jackson calls a private setter, but a private getter only when it is told to.
  return (!isPrivate || parametersOf(method).length > 0 || seesPrivateGetters(view)) && view.isRead(method.owner);
}
