import { isIdentical } from '../../evaluation/conversions.ts';
import { type Term, typeOfTerm } from '../../normal-form/normal-form.ts';

/** Drops a cast to the type that a variable or the result of an operator or a call has anyway. */
export function withoutRedundantCast(term: Term): Term | null {
  const operand = term.parts[0]!;
  if (term.kind !== 'cast' || !/^(local|name|access|call|index|binary|literal|cast)$/.test(operand.kind)) return null;
  return isIdentical(typeOfTerm(term), typeOfTerm(operand)) ? operand : null;
}
