import { STRING } from '../jdk.ts';
import type { Program } from '../program.ts';
import { isLiteral } from '../tokens.ts';
import { isSubtype } from './supertypes.ts';
import { boxed, isPrimitive, NULL, named, primitiveIn, sameType, type Type, withArguments } from './types.ts';

export function literalType(token: string): Type | null {
  if (!isLiteral(token)) return null;
  if (token[0] === '"') return named(STRING);
  if (token[0] === "'") return named('char');
  if (token === 'true' || token === 'false') return named('boolean');
  if (/l$/i.test(token)) return named('long');
  if (/^0[xb][\da-f_]+$|^[\d_]+$/i.test(token)) return named('int');
  return named(/f$/i.test(token) ? 'float' : 'double');
}

const WIDEST_FIRST = ['boolean', 'double', 'float', 'long'];

/** Numeric promotion, by JLS 5.6. */
export function promoted(operands: (Type | null)[]): Type | null {
  const names = operands.map(primitiveIn);
  return names.includes(null) ? null : named(WIDEST_FIRST.find((name) => names.includes(name)) ?? 'int');
}

/** The type of a conditional or a switch with these branches. */
export function choiceType(program: Program, branches: (Type | null)[]): Type | null {
  const types = branches.filter((type) => type?.name !== NULL);
  if (types.length === 0 || types.includes(null)) return null;
  const same = agreed(types);
  if (same) return types.length < branches.length ? boxed(same) : same;
  const primitives = types.map(primitiveIn);
  if (!primitives.includes(null) && types.length === branches.length) {
    if (primitives.every((name) => name === primitives[0])) return named(primitives[0]!);
    // With a narrower type, the result depends on whether an `int` is a constant.
    return primitives.every((name) => /^(int|long|float|double)$/.test(name!)) ? promoted(types) : null;
  }
  if (types.some((type) => isPrimitive(type!))) return null;
  const widest = types.find((type) => types.every((other) => isSubtype(program, other!, type!)));
  return widest ? withArguments(widest, () => widest.arguments().map(() => null)) : null;
}

/** The type that all of them have, with the type arguments that they share. */
export function agreed(types: readonly (Type | null)[]): Type | null {
  const first = types[0];
  if (!first || !types.every((type) => sameType(type, first) && type!.wildcard === first.wildcard)) return null;
  if (types.length === 1) return first;
  return withArguments({ ...first, anonymous: null }, () =>
    first.arguments().map((_, i) => agreed(types.map((type) => type!.arguments()[i] ?? null))),
  );
}

/** The type of a value that is taken from a type argument. */
export function usable(type: Type | null): Type | null {
  if (!type?.wildcard) return type;
  return type.wildcard === 'extends' ? { ...type, wildcard: null } : null;
}
