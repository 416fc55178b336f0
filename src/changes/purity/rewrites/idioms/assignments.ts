import { isPrimitive, sameType } from '../../../../java/typing.ts';
import { natureOf } from '../../evaluation/effects.ts';
import { made, matches, sameTerm, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import type { Place } from '../../normal-form/places.ts';

const COMPOUND = /^([-+*/%&|^]|<<|>>>?)$/;

/** Writes `x = x + y` as `x += y`, and `x++` or `++x` as `x += 1` where their value is not used. */
export function asCompoundAssignment(term: Term, place: Place): Term | null {
  const [target, written] = term.parts as [Term, Term];
  if (matches(term, 'unary', '++', '_++', '--', '_--'))
    return isDiscarded(place) ? made('assignment', `${term.key.at(-1)}=`, target, made('literal', '1')) : null;
  if (!matches(term, 'assignment', '=')) return null;
  // `+=` casts its result to the type of the variable.
  const type = written.kind === 'cast' && typeOfTerm(written);
  const value = type && isPrimitive(type) && sameType(type, typeOfTerm(target)) ? written.parts[0]! : written;
  if (value.kind !== 'binary' || !COMPOUND.test(value.key) || !sameTerm(value.parts[0]!, target)) return null;
  const isEvaluatedTwice = target.parts.some((part) => natureOf(part) === 'effect');
  return isEvaluatedTwice ? null : { ...term, key: `${value.key}=`, parts: value.parts };
}

function isDiscarded({ parent, node }: Place): boolean {
  return parent ? parent.term.kind === 'list' && node.kind === 'for' : node.kind === 'simple';
}
