import { typeVariable } from '../program.ts';
import type { Element } from '../source-file.ts';
import { PRIMITIVES } from '../tokens.ts';

/** A method's parameters as they are written, without packages and type arguments. */
export interface ParameterNames {
  text: string;
  types: string[];
  /** For each, whether it is a type variable or an array of one. */
  isVariable: boolean[];
}

const NAMES = new WeakMap<Element, ParameterNames>();

export function parameterNamesOf(method: Element): ParameterNames {
  let names = NAMES.get(method);
  if (!names) {
    const { signature } = method;
    const text = signature.slice(signature.indexOf('(') + 1, signature.indexOf(')'));
    const types = text && method.kind === 'method' ? text.split(',') : [];
    names = { text, types, isVariable: types.map((type) => isTypeVariable(method, type.replaceAll('[]', ''))) };
    NAMES.set(method, names);
  }
  return names;
}

/** Whether two methods of one name take the same parameters, counting a type variable as any class. It reads no file. */
export function overrides(one: Element, other: Element): boolean {
  const a = parameterNamesOf(one);
  const b = parameterNamesOf(other);
  if (a.types.length !== b.types.length) return false;
  for (let i = 0; i < a.types.length; i++) {
    if (a.types[i] === b.types[i]) continue;
    if (PRIMITIVES.has(a.types[i]!) || PRIMITIVES.has(b.types[i]!) || !(a.isVariable[i] || b.isVariable[i]))
      return false;
  }
  return true;
}

function isTypeVariable(scope: Element | null, name: string): boolean {
  return !!scope && (typeVariable(scope, name) !== null || isTypeVariable(scope.owner, name));
}
