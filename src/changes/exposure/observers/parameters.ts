import { bindsExplicitly, conventionOf, isActedOn, reads } from '../../../conventions/annotations.ts';
import { HANDLER_CONTEXT } from '../../../conventions/names.ts';
import { resourceKind } from '../../../conventions/resources.ts';
import { constantStrings, stringsIn } from '../../../java/annotations.ts';
import { parametersOf, visibilityOf } from '../../../java/elements.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { isName } from '../../../java/tokens.ts';
import { variableType } from '../../../java/typing.ts';
import { offsetsOf } from '../../../references/mentions/occurrences.ts';
import { type Altered, has } from '../alterations.ts';
import type { Viewpoint } from '../viewpoint.ts';
import { sharingAnnotations } from './annotations.ts';

/** Frameworks that fill a parameter by its name, or read it in an expression or a query. */
export function parameterNamesAreRead(view: Viewpoint, change: Altered): boolean {
  if (!has(change, 'parameterNames', 'parameters')) return false;
  return change.versions.some((method) => {
    const other = parametersOf(method === change.before ? change.after! : change.before!);
    const shuffled = has(change, 'parameters');
    if (
      parametersOf(method).length > other.length &&
      parametersOf(method).some((each) => isActedOn(method, each) && !other.some(({ name }) => name === each.name))
    )
      return true;
    return parametersOf(method).some(
      ({ name }, index) => (shuffled || other[index]?.name !== name) && isReadByName(view, method, index),
    );
  });
}

function isReadByName(view: Viewpoint, method: Element, index: number): boolean {
  const { name } = parametersOf(method)[index]!;
  const related = sharingAnnotations(view, method);
  const own = related.flatMap((each) =>
    (parametersOf(each)[index]?.annotations ?? []).map((annotation) => ({ each, annotation })),
  );
  const readsName = own.some(
    ({ each, annotation }) => conventionOf(each, annotation).reads.has('name') && !bindsExplicitly(each, annotation),
  );
  const strings = [...related, ...(method.owner ? [method.owner] : [])].flatMap((each) =>
    annotationStrings(view, each),
  );
  const follows = (sign: RegExp): boolean =>
    strings.some((text) => offsetsOf(text, name).some((at) => sign.test(text[at - 1] ?? '')));
  // `#code` in SpEL, and `:code` in a query.
  if (readsName || follows(/[#:]/)) return true;
  // The path of a violation starts with the parameter that is validated, unless a handler binds it.
  const isHandler = related.some((each) => reads(each, 'parameters'));
  if (!isHandler && own.some(({ annotation }) => annotation.name === 'Valid') && view.isProxied(method.owner))
    return true;
  // Micronaut lists the parameters that make a cache's key.
  if (related.some(({ tokens }) => tokens.includes('parameters') && tokens.includes(`"${name}"`))) return true;
  if (visibilityOf(method) !== 'private' && adviceReadsNames(view) && view.isProxied(method.owner)) return true;
  if (own.some(({ each, annotation }) => bindsExplicitly(each, annotation))) return false;
  // Quarkus fills `{code}` in a path without being told to. Other frameworks' handlers are judged below.
  if (follows(/\{/) && !isHandler) return true;
  const { owner, header } = method;
  if (header.form === 'constructor') return view.classReads(method, 'constructors') || view.isHandedOver(owner);
  if (related.some((each) => readsParameter(view, each, method, index))) return true;
  if (!owner || visibilityOf(method) === 'private') return false;
  if (isNamedBesideItsMethod(view, method, name)) return true;
  if (visibilityOf(method) === 'public' && view.isCalledByName(owner)) return true;
  // A framework that implements an interface knows nothing but the declarations.
  return owner.header.form === 'interface' && view.isImplementedOutside(owner);
}

function adviceReadsNames({ tree, pointcuts }: Viewpoint): boolean {
  return pointcuts.length > 0 && tree.sources.mentioning('getParameterNames')?.length !== 0;
}

/** The strings in an element's annotations, and those of the constants that they name. */
function annotationStrings({ context }: Viewpoint, element: Element): string[] {
  return element.header.annotations.flatMap((annotation) => {
    const strings = stringsIn(element, annotation);
    for (let at = annotation.start + 2; at < annotation.end; at++) {
      if (isName(element.tokens[at]) && element.tokens[at + 1] !== '=')
        strings.push(...(constantStrings(context.programOf(element), element, { start: at, end: at + 1 }) ?? []));
    }
    return strings;
  });
}

function readsParameter(view: Viewpoint, annotated: Element, method: Element, index: number): boolean {
  if (!reads(annotated, 'parameters')) return false;
  const onlyRoutes = annotated.header.annotations.every((each) => {
    const convention = conventionOf(annotated, each);
    return convention.route || convention.binds === 'always' || !convention.reads.has('parameters');
  });
  if (!onlyRoutes) return true;
  // A handler gets its context, and a form made from the request, by type.
  const parameter = parametersOf(method)[index]!;
  const type = variableType(view.context.programOf(method), method, parameter)?.element;
  // Micronaut takes an object from the part of the body that has its name.
  return type
    ? type.header.form === 'enum' || annotated.file.source.includes('io.micronaut')
    : !HANDLER_CONTEXT.has(erasure(typeTokens(method.tokens, parameter)));
}

/** A mapper's XML, a pointcut's `args(…)`, or a named argument in Scala. */
function isNamedBesideItsMethod({ tree, pointcuts }: Viewpoint, method: Element, name: string): boolean {
  const holds = (text: string, word: string): boolean => offsetsOf(text, word).length > 0;
  if (pointcuts.some((text) => text.includes('#') && holds(text, name))) return true;
  return tree.surroundings
    .resources(method.name)
    .some(
      ({ path, text }) =>
        resourceKind(path) !== 'style' &&
        holds(text, name) &&
        (holds(text, method.owner!.name) || /\.(scala|graphqls?)$/.test(path)),
    );
}
