import { groupBy } from '../collections.ts';
import { annotationValue, writtenPackage } from '../java/annotations.ts';
import { parametersOf } from '../java/elements.ts';
import type { Annotation } from '../java/header.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import { words } from '../java/tokens.ts';
import { CONVENTIONS, type Convention, type Facet, UNKNOWN } from './annotation-table.ts';

const BY_NAME = groupBy(
  CONVENTIONS.flatMap((convention) => [...convention.names].map((name) => ({ name, convention }))),
  ({ name }) => name,
);
const IN_JAVA_LANG = words('Override SuppressWarnings Deprecated SafeVarargs FunctionalInterface');

/** The row for an annotation of the element or of one of its variables. */
export function conventionOf(element: Element, annotation: Annotation): Convention {
  return lookUp(annotation.name, element.file, writtenPackage(element, annotation));
}

function lookUp(name: string, file: SourceFile, written = ''): Convention {
  const rows = BY_NAME.get(name);
  if (!rows || file.classes.some((each) => each.name === name)) return UNKNOWN;
  const suppliers = written ? [written] : suppliersOf(name, file);
  // A file without a package is a script or an example, whose imports are often left out.
  if (suppliers.length === 0 && !file.packageName && rows.length === 1) return rows[0]!.convention;
  const supplies = ({ packages }: Convention): boolean =>
    packages.some((prefix) => suppliers.some((supplier) => `${supplier}.`.startsWith(`${prefix}.`)));
  const found = rows.filter(({ convention }) => supplies(convention));
  return found.length === 1 ? found[0]!.convention : UNKNOWN;
}

function suppliersOf(name: string, { imports }: SourceFile): string[] {
  const single = imports.find(({ simple }) => simple === name);
  if (single) return [single.name];
  if (IN_JAVA_LANG.has(name)) return ['java.lang'];
  return imports.filter(({ simple }) => simple === '*').map((each) => each.name);
}

/** Whether adding or removing the annotation changes nothing. */
export function isInert(name: string, file: SourceFile): boolean {
  return lookUp(name, file).inert === true;
}

export function isNullness(name: string, file: SourceFile): boolean {
  return lookUp(name, file).nullness === true;
}

/** Whether one of the element's own annotations reads the facet. */
export function reads(element: Element, facet: Facet): boolean {
  return element.header.annotations.some((annotation) => conventionOf(element, annotation).reads.has(facet));
}

/** Whether a framework does anything with the element because of its own annotations, other than run it as a test. */
export function isManaged(element: Element): boolean {
  return (
    element.header.annotations.some((annotation) => conventionOf(element, annotation).reads.size > 0) ||
    parametersOf(element).some((parameter) => isActedOn(element, parameter))
  );
}

/** On a parameter alone, `@Observes` has a container call the method, and Lombok's `@NonNull` adds a check to it. */
export function isActedOn(method: Element, { annotations }: { annotations: readonly Annotation[] }): boolean {
  return annotations.some((annotation) => {
    const { reads, packages } = conventionOf(method, annotation);
    return reads.size > 0 || packages.includes('lombok');
  });
}

/** Whether some row lists an annotation of that name. */
export function isListed(name: string): boolean {
  return BY_NAME.has(name);
}

/** Whether a parameter's annotation says where its value comes from, so that the parameter's name does not. */
export function bindsExplicitly(method: Element, annotation: Annotation): boolean {
  const { binds } = conventionOf(method, annotation);
  if (binds !== 'when named') return binds === 'always';
  const name = annotationValue(method, annotation, 'value', 'name');
  return name !== undefined && method.tokens[name.start] !== '""';
}
