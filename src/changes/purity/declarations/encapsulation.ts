import { declaredType, is, membersNamed, parametersOf, visibilityOf } from '../../../java/elements.ts';
import { typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Matching } from '../../matching/types.ts';
import { accessedBy } from '../../refactorings/encapsulate-attribute.ts';
import { mayBeConstant } from '../evaluation/folding.ts';
import { onlyRunsItsBody } from './annotations.ts';

/** The new getters and setters that do nothing but read or write a field that became private, each with its field. */
export function findAccessors({ added, partners }: Matching): Map<Element, Element> {
  const accessors = new Map<Element, Element>();
  for (const method of added) {
    const name = method.owner && partners.has(method.owner) && accessedBy(method);
    const field = name && membersNamed(method.owner!, name).find((each) => each.kind === 'field');
    const old = field && partners.get(field);
    if (!old || visibilityOf(old) === 'private' || visibilityOf(field) !== 'private') continue;
    if (onlyRunsItsBody(method) && isPlainAccessor(method, field)) accessors.set(method, field);
  }
  return accessors;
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
