import { bodyOf } from '../body.ts';
import { membersNamed, parametersOf, qualifiedName } from '../elements.ts';
import type { Variable } from '../header.ts';
import { OBJECT, UNBOXED } from '../jdk.ts';
import { openingAngle } from '../names.ts';
import { declared, type Program, type TypeName, typeVariable } from '../program.ts';
import { scopesAt } from '../scopes.ts';
import type { Element } from '../source-file.ts';
import { items, PRIMITIVES, type Range, skipAnnotation, skipType } from '../tokens.ts';
import { generatedBuilder, isGenerated } from './generated.ts';
import { isFromJdk, jdkClass, jdkNameAt } from './jdk-classes.ts';

export interface Type extends TypeName {
  dimensions: number;
  /** Its type arguments: none if it is raw, and null for one that is not known. Resolving them may read files. */
  arguments: () => readonly (Type | null)[];
  /** Its last type argument: what a collection holds. */
  held: () => Type | null;
  /** Where its members are found: its `element`, a class of the JDK, or one that Lombok generates. */
  declaration: Element | null;
  /** As a type argument. A bare `?` extends `Object`. */
  wildcard: 'extends' | 'super' | null;
  /** The names of the members that an anonymous class adds to this, its supertype. */
  anonymous: ReadonlySet<string> | null;
}

/** The name of the type of the literal `null`. */
export const NULL = 'null';

const NONE: readonly Type[] = [];
const RAW = (): readonly Type[] => NONE;

function typeFrom({ name, element, variable }: TypeName, declaration = element ?? jdkClass(name)): Type {
  return {
    name,
    element,
    variable,
    dimensions: 0,
    arguments: RAW,
    held: lastArgument,
    declaration,
    wildcard: null,
    anonymous: null,
  };
}

function lastArgument(this: Type): Type | null {
  const last = this.arguments().at(-1);
  return last && !last.wildcard ? last : null;
}

/** A primitive, or a class outside the repository. */
export function named(name: string): Type {
  return typeFrom({ name, element: null });
}

export function rawType(declaration: Element): Type {
  const isReal = !isFromJdk(declaration) && !isGenerated(declaration);
  return typeFrom({ name: qualifiedName(declaration), element: isReal ? declaration : null }, declaration);
}

/** A class as its own code sees it, with its type variables as arguments. */
export function ownType(declaration: Element): Type {
  const { tokens, header } = declaration;
  const variable = ({ start }: Range): Type =>
    typeFrom(typeVariable(declaration, tokens[skipAnnotation(tokens, start)]!)!);
  return withArguments(rawType(declaration), () => header.typeParameters.map(variable));
}

export function withArguments(type: Type, resolve: () => readonly (Type | null)[]): Type {
  let resolved: readonly (Type | null)[] | undefined;
  return { ...type, arguments: () => (resolved ??= resolve()) };
}

export function arrayOf(type: Type, dimensions: number): Type {
  return dimensions === 0 ? type : { ...type, dimensions: type.dimensions + dimensions };
}

export function isRaw({ declaration, arguments: given }: Type): boolean {
  return !!declaration?.header.typeParameters.length && given().length === 0;
}

export function sameType(a: Type | null, b: Type | null): boolean {
  return a !== null && b !== null && a.name === b.name && a.dimensions === b.dimensions;
}

export function isPrimitive(type: Type): boolean {
  return type.dimensions === 0 && PRIMITIVES.has(type.name);
}

const BOXES = new Map([...UNBOXED].map(([box, primitive]) => [primitive, box]));

export function boxed(type: Type): Type {
  return isPrimitive(type) ? named(BOXES.get(type.name) ?? 'java.lang.Void') : type;
}

/** The name of the primitive that the type is or holds. */
export function primitiveIn(type: Type | null): string | null {
  if (type?.dimensions !== 0) return null;
  return isPrimitive(type) ? type.name : (UNBOXED.get(type.name) ?? null);
}

/** The type that the tokens spell. */
export function writtenType(program: Program, element: Element, range: Range, extraDimensions = 0): Type {
  const { tokens } = element;
  let { start, end } = range;
  let dimensions = extraDimensions;
  while (skipAnnotation(tokens, start) > start) start = skipAnnotation(tokens, start);
  if (tokens[start] === '?') {
    if (end === start + 1) return { ...named(OBJECT), wildcard: 'extends' };
    const wildcard = tokens[start + 1] === 'super' ? 'super' : 'extends';
    return { ...writtenType(program, element, { start: start + 2, end }), wildcard };
  }
  for (; tokens[end - 1] === ']' || tokens[end - 1] === '...'; dimensions++) end -= tokens[end - 1] === ']' ? 2 : 1;
  const type = arrayOf(classAt(program, element, { start, end }), dimensions);
  if (tokens[end - 1] !== '>') return type;
  return withArguments(type, () => {
    const written = items(tokens, openingAngle(tokens, end - 1) + 1, end - 1);
    return written.length === 0 ? [null] : written.map((each) => writtenType(program, element, each));
  });
}

function classAt(program: Program, element: Element, range: Range): Type {
  const first = element.tokens[range.start]!;
  if (PRIMITIVES.has(first)) return named(first);
  if (isFromJdk(element)) {
    const variable = typeVariable(element, first) ?? (element.owner && typeVariable(element.owner, first));
    return variable ? typeFrom(variable) : named(jdkNameAt(element, range.start));
  }
  const inner = range.start > element.header.end && innerType(program, element, range);
  if (inner) return typeFrom(inner);
  const type = program.typeAt(element, range);
  if (type.element || !type.name.endsWith('Builder') || type.name.startsWith('java.')) return typeFrom(type);
  const dot = type.name.lastIndexOf('.');
  const built = program.qualified(type.name.slice(0, dot), element.file).element;
  // Inside its class, a generated builder goes by its simple name, which looks like a neighbour's.
  const builder = (built ?? element.owner) && generatedBuilder(built ?? element.owner!);
  return builder?.name === type.name.slice(dot + 1) ? rawType(builder) : typeFrom(type);
}

/** What a name means where a local or anonymous class declares or inherits it. Of the former, nothing is known. */
function innerType(program: Program, element: Element, { start, end }: Range): TypeName | null {
  const { tokens } = element;
  const name = tokens[start]!;
  const { classes, statements } = bodyOf(element);
  if (classes.length === 0) return null;
  const headers = program.remember(element, 'inner headers', () =>
    statements.filter(({ parent, header }) => parent && header),
  );
  for (const { header, start: from, end: to } of headers) {
    const isClass = header!.name === name && !header!.type && header!.form !== 'constructor';
    if (isClass) return { name: `local ${name}`, element: null };
    const declares = from <= start && start < to && header!.typeParameters.some((each) => tokens[each.start] === name);
    if (declares) return { name: `'local ${name}`, element: null };
  }
  if (end > start + 1 && tokens[start + 1] !== '<') return null;
  for (const { self, hierarchy } of scopesAt(program, element, start)) {
    if (self) break;
    const inherited = hierarchy.known.flatMap((each) => membersNamed(each, name)).find(({ kind }) => kind === 'class');
    if (inherited) return declared(inherited);
  }
  return null;
}

export function declaredTypeOf(program: Program, element: Element, { type, dimensions }: Variable): Type | null {
  return type && writtenType(program, element, type, dimensions);
}

/** The last is an array where the method takes any number of arguments. */
export function parameterType(program: Program, method: Element, index: number): Type {
  return program.remember(
    method,
    `parameter ${index}`,
    () => declaredTypeOf(program, method, parametersOf(method)[index]!)!,
  );
}

/** A field's type or what a method returns; for a constructor or an enum constant, its class. */
export function resultType(program: Program, member: Element): Type {
  return program.remember(member, 'result', () => {
    if (member.variable) return declaredTypeOf(program, member, member.variable)!;
    const { tokens, header } = member;
    // As in `int read()[]`.
    const brackets = tokens[header.end - 1] === ']' ? 1 : 0;
    return header.type ? writtenType(program, member, header.type, brackets) : ownType(member.owner!);
  });
}

/** The classes that a type variable is declared to extend; at least `Object`. */
export function boundsOf(program: Program, type: Type, depth = 0): Type[] {
  const { scope, index } = type.variable!;
  const { tokens } = scope;
  const { start, end } = scope.header.typeParameters[index]!;
  const bounds: Type[] = [];
  for (let at = skipAnnotation(tokens, start) + 2; at < end; at++) {
    const from = at;
    at = Math.max(at + 1, skipType(tokens, skipAnnotation(tokens, at)));
    const bound = writtenType(program, scope, { start: from, end: at });
    // Only broken code has a circle of variables.
    if (!bound.variable) bounds.push(bound);
    else if (depth < scope.header.typeParameters.length + 2) bounds.push(...boundsOf(program, bound, depth + 1));
  }
  return bounds.length > 0 ? bounds : [named(OBJECT)];
}

export function erased(program: Program, type: Type): Type {
  const plain = type.variable ? arrayOf(boundsOf(program, type)[0]!, type.dimensions) : type;
  return plain.arguments === RAW ? plain : { ...plain, arguments: RAW };
}

/** What a type variable stands for: null where that is not known, and undefined to leave it as it is. */
export type Substitution = (variable: NonNullable<Type['variable']>) => Type | null | undefined;

export function substitute(type: Type, substitution: Substitution): Type | null {
  if (!type.variable) {
    if (type.arguments === RAW) return type;
    return withArguments(type, () => type.arguments().map((each) => each && substitute(each, substitution)));
  }
  const value = substitution(type.variable);
  if (!value) return value === null ? null : type;
  const result = arrayOf(value, type.dimensions);
  if (!type.wildcard) return result;
  // `? super T` with `T` as `? extends Foo` takes a `Foo` as a lambda's parameter. The other mixture says nothing.
  return value.wildcard === 'super' ? null : { ...result, wildcard: type.wildcard };
}
