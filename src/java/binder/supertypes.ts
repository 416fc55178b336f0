import { is } from '../elements.ts';
import { OBJECT } from '../jdk.ts';
import type { Program } from '../program.ts';
import type { Element } from '../source-file.ts';
import { PRIMITIVES } from '../tokens.ts';
import {
  boundsOf,
  erased,
  isPrimitive,
  isRaw,
  NULL,
  named,
  ownType,
  type Substitution,
  substitute,
  type Type,
  withArguments,
  writtenType,
} from './types.ts';

/** A class and all its supertypes, nearest first, in terms of its own type variables. */
export interface Ancestry {
  types: Map<string, Type>;
  /** The last part of each name. */
  simpleNames: Set<string>;
  /** Every supertype is known. */
  complete: boolean;
}

const visiting = new Set<Element>();

export function ancestryOf(program: Program, declaration: Element): Ancestry {
  if (visiting.has(declaration)) return { types: new Map(), simpleNames: new Set(), complete: false };
  return program.remember(declaration, 'ancestry', () => {
    visiting.add(declaration);
    try {
      return findAncestry(program, declaration);
    } finally {
      visiting.delete(declaration);
    }
  });
}

function findAncestry(program: Program, declaration: Element): Ancestry {
  const own = ownType(declaration);
  const found = [own];
  let complete = true;
  for (const direct of directSupertypes(program, declaration)) {
    const above = direct.declaration && ancestryOf(program, direct.declaration);
    complete &&= !!above?.complete;
    found.push(...(above ? [...above.types.values()].map((each) => seenFrom(program, direct, each)) : [direct]));
  }
  // A class's method wins over an interface's, but an interface may declare one of `Object`'s again.
  const rank = (type: Type): number => {
    if (type.name === OBJECT) return isInterface(declaration) ? 3 : 1;
    return type !== own && type.declaration && isInterface(type.declaration) ? 2 : 0;
  };
  // The last mention of an interface comes after all those that extend it.
  const last = new Map([...found, named(OBJECT)].map((type, index) => [type.name, index]));
  const ordered = [...found, named(OBJECT)].filter((type, index) => last.get(type.name) === index);
  const types = new Map(ordered.sort((a, b) => rank(a) - rank(b)).map((type) => [type.name, type]));
  return {
    types,
    simpleNames: new Set([...types.keys()].map((name) => name.slice(name.lastIndexOf('.') + 1))),
    complete,
  };
}

export function isInterface({ header: { form } }: Element): boolean {
  return form === 'interface' || form === 'annotation';
}

function directSupertypes(program: Program, declaration: Element): Type[] {
  const { form, extended, implemented } = declaration.header;
  const written = [...extended, ...implemented].map((range) => writtenType(program, declaration, range));
  if (form === 'enum') return [withArguments(named('java.lang.Enum'), () => [ownType(declaration)]), ...written];
  if (form === 'annotation') return [named('java.lang.annotation.Annotation')];
  return form === 'record' ? [named('java.lang.Record'), ...written] : written;
}

export function superclassOf(program: Program, declaration: Element): Type {
  const extendsOne = declaration.header.form !== 'class' || declaration.header.extended.length > 0;
  return (extendsOne && !isInterface(declaration) && directSupertypes(program, declaration)[0]) || named(OBJECT);
}

function seenFrom(program: Program, type: Type, ancestor: Type): Type {
  if (ancestor.declaration === type.declaration) return type;
  return isRaw(type) ? erased(program, ancestor) : (substitute(ancestor, argumentsOf(type)) ?? ancestor);
}

/** Puts a type's arguments in the place of its class's variables. */
export function argumentsOf(type: Type): Substitution {
  return ({ scope, index }) => (scope === type.declaration ? (type.arguments()[index] ?? null) : undefined);
}

/** The classes whose members a value has: its own, or a type variable's bounds. */
export function classesOf(program: Program, type: Type): Type[] {
  if (type.dimensions > 0) return [named(OBJECT)];
  return type.variable ? boundsOf(program, type) : [type];
}

/** The type as one of its supertypes: an `ArrayList<Foo>` as an `Iterable` is an `Iterable<Foo>`. */
export function asSuper(program: Program, type: Type, name: string): Type | null {
  for (const each of classesOf(program, type)) {
    if (each.name === name) return each;
    const ancestor = each.declaration && ancestryOf(program, each.declaration).types.get(name);
    if (ancestor) return seenFrom(program, each, ancestor);
  }
  return null;
}

/** Null is "perhaps". */
export type Answer = boolean | null;

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'];

/** Whether a value of one type is also of the other without boxing, leaving type arguments aside. */
export function isSubtype(program: Program, type: Type, other: Type): Answer {
  if (isPrimitive(type) || isPrimitive(other)) {
    if (!isPrimitive(type) || !isPrimitive(other)) return false;
    const from = type.name === 'char' ? 1 : WIDENING.indexOf(type.name);
    return type.name === other.name || (from >= 0 && from < WIDENING.indexOf(other.name));
  }
  if (type.name === NULL || (other.name === OBJECT && other.dimensions === 0)) return true;
  if (type.dimensions > 0 && other.dimensions > 0) {
    const [a, b] = [type, other].map((each) => ({ ...each, dimensions: each.dimensions - 1 })) as [Type, Type];
    if (isPrimitive(a) || isPrimitive(b)) return a.name === b.name && a.dimensions === b.dimensions;
    return isSubtype(program, a, b);
  }
  if (other.dimensions > 0) return false;
  if (type.dimensions > 0) return other.name === 'java.io.Serializable' || other.name === 'java.lang.Cloneable';
  if (other.variable) {
    if (!type.variable) return type.name[0] === "'" && null;
    return (type.variable.scope === other.variable.scope && type.name === other.name) || null;
  }
  const answers = classesOf(program, type).map((each) => isSubclass(program, each, other));
  return answers.includes(true) || (answers.includes(null) ? null : false);
}

function isSubclass(program: Program, type: Type, other: Type): Answer {
  if (type.name === other.name) return true;
  const ancestry = type.declaration && ancestryOf(program, type.declaration);
  if (ancestry?.types.has(other.name)) return true;
  // One that an on-demand import supplies may be any class of that simple name.
  if (other.name[0] === '?')
    return !ancestry?.complete || ancestry.simpleNames.has(/\w+/.exec(other.name)![0]) ? null : false;
  if (ancestry?.complete || (other.declaration && is(other.declaration, 'final') && type.name[0] !== '?')) return false;
  const unknown = ancestry ? [...ancestry.types.values()].filter(({ declaration }) => !declaration) : [type];
  return other.element && unknown.every(({ name }) => /^javax?\./.test(name)) ? false : null;
}

/** A quick "no" that needs no other file: the type has no supertype of that simple name. */
export function isSurelyNot(program: Program, type: Type, simpleName: string): boolean {
  if (!type.declaration || type.dimensions > 0 || PRIMITIVES.has(simpleName)) return false;
  const { complete, simpleNames } = ancestryOf(program, type.declaration);
  return complete && !simpleNames.has(simpleName);
}
