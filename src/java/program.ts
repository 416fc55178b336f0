import { membersNamed, qualifiedName } from './elements.ts';
import { jdkHas } from './jdk.ts';
import type { Element, SourceFile } from './source-file.ts';
import { isCapitalised, PRIMITIVES, type Range, skipAnnotation, skipTypeArguments } from './tokens.ts';

/** The Java files of one version of a repository. Either look-up may throw `Pending`. */
export interface Sources {
  /** The top-level class of that name; among several, the one nearest to `from`. */
  findClass(packageName: string, name: string, from: SourceFile): Element | null;
  /** The files that hold the word; null where there are too many to read or more than `most`, or some cannot be read. */
  mentioning(word: string, most?: number): SourceFile[] | null;
  /** The classes that write the name among their supertypes; null as for `mentioning`. */
  extending(name: string): Element[] | null;
  /** Whether the class is known to exist because some file of the change imports it by name. */
  imported(name: string): boolean;
}

/** A class, a primitive or a type variable. */
export interface TypeName {
  /**
   * Qualified. A type variable starts with `'`. A class that only an unknown on-demand import can supply starts with
   * `?` and lists those imports, so equal names always mean the same class.
   */
  name: string;
  /** Its declaration, if that is in the repository. */
  element: Element | null;
  /** For a type variable, the class or method that declares it, and its place there. */
  variable?: { scope: Element; index: number };
}

/** A class with its supertypes, nearest first and classes before interfaces. */
export interface Hierarchy {
  known: Element[];
  /** The names of those declared outside the repository. */
  foreign: string[];
}

/** Resolves the names of types in one version of a repository, reading no more files than the answer depends on. */
export class Program {
  readonly sources: Sources;
  readonly #hierarchies = new Map<Element, Hierarchy>();
  readonly #fileTypes = new Map<SourceFile, Map<string, TypeName>>();
  readonly #answers = new Map<Element, Map<string | number, unknown>>();
  readonly #visiting = new Set<Element>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  /** Asks a question about an element once. Chained calls would otherwise be resolved exponentially often. */
  remember<T>(element: Element, question: string | number, answer: () => T): T {
    let answers = this.#answers.get(element);
    if (!answers) {
      answers = new Map();
      this.#answers.set(element, answers);
    }
    const known = answers.get(question);
    if (known !== undefined || answers.has(question)) return known as T;
    const found = answer();
    answers.set(question, found);
    return found;
  }

  /** What a simple name means as a type inside `context`. */
  type(name: string, context: Element): TypeName {
    if (PRIMITIVES.has(name)) return { name, element: null };
    for (let scope: Element | null = context; scope; scope = scope.owner) {
      const variable = typeVariable(scope, name);
      if (variable) return variable;
      // A class's members are not in scope in its own header.
      const member = scope.kind === 'class' && scope !== context ? this.memberClass(scope, name) : null;
      if (member) return declared(member);
    }
    return this.typeInFile(name, context.file);
  }

  /** The class named by the tokens, which may be qualified and have type arguments and dimensions. */
  typeAt(context: Element, { start, end }: Range): TypeName {
    const parts: string[] = [];
    for (let at = start; at < end; at++) {
      at = skipAnnotation(context.tokens, at);
      parts.push(context.tokens[at]!);
      at = skipTypeArguments(context.tokens, at + 1);
      if (context.tokens[at] !== '.') break;
    }
    if (parts.length > 1 && !isCapitalised(parts[0]!)) return this.qualified(parts.join('.'), context.file);
    return parts.slice(1).reduce((outer, name) => this.nested(outer, name), this.type(parts[0] ?? '', context));
  }

  /** The class with a fully qualified name. */
  qualified(name: string, from: SourceFile): TypeName {
    const parts = name.split('.');
    const top = parts.findIndex(isCapitalised);
    const element = top < 0 ? null : this.sources.findClass(parts.slice(0, top).join('.'), parts[top]!, from);
    if (!element) return { name, element };
    return parts.slice(top + 1).reduce((outer, part) => this.nested(outer, part), declared(element));
  }

  nested(outer: TypeName, name: string): TypeName {
    const member = outer.element && this.memberClass(outer.element, name);
    return member ? declared(member) : { name: `${outer.name}.${name}`, element: null };
  }

  memberClass(owner: Element, name: string): Element | null {
    for (const ancestor of this.hierarchy(owner).known) {
      const found = membersNamed(ancestor, name).find(({ kind }) => kind === 'class');
      if (found) return found;
    }
    return null;
  }

  /** What a simple name means as a type at the top level of a file. */
  typeInFile(name: string, file: SourceFile): TypeName {
    const types = this.#fileTypes.get(file) ?? new Map<string, TypeName>();
    this.#fileTypes.set(file, types);
    if (!types.has(name)) types.set(name, this.#resolveInFile(name, file));
    return types.get(name)!;
  }

  hierarchy(owner: Element): Hierarchy {
    const cached = this.#hierarchies.get(owner);
    if (cached) return cached;
    const hierarchy: Hierarchy = { known: [owner], foreign: owner.header.form === 'enum' ? ['java.lang.Enum'] : [] };
    if (this.#visiting.has(owner)) return hierarchy;
    this.#visiting.add(owner);
    try {
      for (const range of [...owner.header.extended, ...owner.header.implemented]) {
        const { known, foreign } = this.hierarchyOf(this.typeAt(owner, range));
        hierarchy.known.push(...known.filter((each) => !hierarchy.known.includes(each)));
        hierarchy.foreign.push(...foreign.filter((each) => !hierarchy.foreign.includes(each)));
      }
    } finally {
      this.#visiting.delete(owner);
    }
    const isInterface = (each: Element): number => Number(each !== owner && each.header.form === 'interface');
    hierarchy.known.sort((a, b) => isInterface(a) - isInterface(b));
    this.#hierarchies.set(owner, hierarchy);
    return hierarchy;
  }

  hierarchyOf({ name, element }: TypeName): Hierarchy {
    return element ? this.hierarchy(element) : { known: [], foreign: [name] };
  }

  #resolveInFile(name: string, file: SourceFile): TypeName {
    const own = file.members.find((member) => member.kind === 'class' && member.name === name);
    if (own) return declared(own);
    const single = file.imports.find(({ simple }) => simple === name);
    if (single) return this.qualified(single.name, file);
    const neighbour = this.sources.findClass(file.packageName, name, file);
    if (neighbour) return declared(neighbour);
    const onDemand = file.imports.filter(({ simple }) => simple === '*');
    const prefixes = [...onDemand.map((each) => each.name), 'java.lang'];
    const candidates = prefixes.map((prefix) => this.qualified(`${prefix}.${name}`, file));
    // Had two on-demand imports supplied the name, the file would not compile. The JDK's class may be newer than it.
    const supplied =
      candidates.find(({ element }) => element) ??
      candidates.find((candidate) => this.sources.imported(candidate.name)) ??
      candidates.find((_, i) => jdkHas(prefixes[i]!, name));
    if (supplied) return supplied;
    const local = file.packageName ? `${file.packageName}.${name}` : name;
    const suppliers = onDemand.filter(({ isStatic }) => !isStatic).map((each) => each.name);
    if (suppliers.length === 0 || this.sources.imported(local)) return { name: local, element: null };
    return { name: `?${name}@${suppliers.sort().join(',')};`, element: null };
  }
}

export function declared(element: Element): TypeName {
  return { name: qualifiedName(element), element };
}

/** The type variable of that name, if the class or method declares one. */
export function typeVariable(scope: Element, name: string): TypeName | null {
  const { tokens, header } = scope;
  const index = header.typeParameters.findIndex(({ start }) => tokens[skipAnnotation(tokens, start)] === name);
  return index < 0
    ? null
    : { name: `'${scope.kind}${depthOf(scope)}.${index}`, element: null, variable: { scope, index } };
}

/** Tells apart the type variables of nested classes; a method's own need no number. */
function depthOf(scope: Element): number {
  return scope.kind === 'class' && scope.owner ? depthOf(scope.owner) + 1 : 0;
}
