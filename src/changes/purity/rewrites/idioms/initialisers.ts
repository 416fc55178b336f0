import { is } from '../../../../java/elements.ts';
import type { Element } from '../../../../java/source-file.ts';
import { isPrimitive, sameType, variableType } from '../../../../java/typing.ts';
import { mayBeReadEarly } from '../../declarations/fields.ts';
import { isInferred, matches, type NormalForm, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import { type Place, targetOf } from '../../normal-form/places.ts';

/** Writes `int[] a = new int[] {1}` as `int[] a = {1}`. */
export function withoutArrayType(term: Term, place: Place): Term | null {
  const elements = term.parts[0];
  if (term.kind !== 'newArray' || elements?.kind !== 'array') return null;
  const { program, element } = term.frame!;
  const target = targetOf(place);
  const isField = !place.parent && place.node.kind === 'member' && element.variable;
  const type = isField
    ? variableType(program, element, element.variable!)
    : target?.slot && !isInferred(target.slot) && typeOfTerm(target);
  return sameType(type || null, typeOfTerm(term)) ? elements : null;
}

/** Drops a field's `= null`, `= 0` or `= false`, unless some code may have given it another value by then. */
export function dropDefaultValue({ root, frames }: NormalForm): void {
  const { program, element: field } = frames[0]!;
  const value = root.terms[0];
  if (!field.variable || !field.owner || !matches(value, 'literal', 'null', 'false', '0', '0L', '0D', '0F')) return;
  const type = variableType(program, field, field.variable);
  if (type && isPrimitive(type) === (value!.key !== 'null') && isUntouched(field)) root.terms = [];
}

function isUntouched(field: Element): boolean {
  const { header, members } = field.owner!;
  // Whether a class has a static initialiser is part of the version that serialisation computes.
  const mayBeStored = is(field, 'static') && header.extended.length + header.implemented.length > 0;
  const isSetEarlier = members
    .slice(0, members.indexOf(field))
    .some(({ kind, tokens }) => kind === 'field' && tokens.includes(field.name));
  return (
    !is(field, 'final') &&
    !mayBeStored &&
    !isSetEarlier &&
    !mayBeReadEarly(field) &&
    field.header.variables.length === 1
  );
}
