import { countOf, declaredType, is, membersNamed, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import type { ElementPair, Matching } from '../../matching/types.ts';
import { accessedBy } from '../../refactorings/encapsulate-attribute.ts';
import { mayBeConstant } from '../evaluation/folding.ts';
import { onlyRunsItsBody } from './annotations.ts';

/**
 * The new getters and setters that do nothing but read or write a field, each with its field. They stand in for
 * it if it became private, or if some code now calls them where it named the field.
 */
export function findAccessors({ added, partners, pairs }: Matching): Map<Element, Element> {
  const accessors = new Map<Element, Element>();
  for (const method of added) {
    const name = method.owner && partners.has(method.owner) && accessedBy(method);
    const field = name && membersNamed(method.owner!, name).find((each) => each.kind === 'field');
    const old = field && partners.get(field);
    if (!old || visibilityOf(old) === 'private' || !onlyRunsItsBody(method) || !isPlainAccessor(method, field))
      continue;
    const callsInstead = ({ before, after, identical }: ElementPair): boolean =>
      !identical &&
      countOf(after, method.name) > countOf(before, method.name) &&
      countOf(after, field.name) < countOf(before, old.name);
    if (visibilityOf(field) === 'private' || pairs.some(callsInstead)) accessors.set(method, field);
  }
  return accessors;
}

/** Whether the code names any of the accessors or their fields. */
export function usesAccessors(accessors: ReadonlyMap<Element, Element>, { tokens }: Element): boolean {
  for (const { 0: accessor, 1: field } of accessors)
    if (tokens.includes(accessor.name) || tokens.includes(field.name)) return true;
  return false;
}

function isPlainAccessor(method: Element, field: Element): boolean {
  const [parameter, another] = parametersOf(method);
  const type = parameter ? typeTokens(method.tokens, parameter) : declaredType(method);
  if (another || type.join() !== declaredType(field).join() || is(method, 'static') !== is(field, 'static'))
    return false;
  // A constant is folded into its readers, which a call is not.
  if (!parameter) return !is(field, 'final') || !mayBeConstant(field, field.variable!);
  return parameter.annotations.length === 0 && (parameter.name !== field.name || method.tokens.includes('this'));
}
