import { groupBy, memoised } from '../../collections.ts';
import { supertypeNames } from '../../java/elements.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { isCapitalised } from '../../java/tokens.ts';
import type { Matching } from './types.ts';

/** Far above real hierarchies. */
const MOST_ANCESTORS = 50;
/** Of the classes that share a simple name, so many are followed. */
const MOST_NAMESAKES = 4;

const typeNamesIn = memoised(({ chunks }: SourceFile): Set<string> => {
  const names = new Set<string>();
  for (const { declaration } of chunks)
    for (const token of declaration.tokens) if (isCapitalised(token)) names.add(token);
  return names;
});

/** Which classes inherit from or know of which, by simple names and as far as the changed files show. */
export class Relations {
  readonly #matching: Matching;
  readonly #ancestors = new Map<Element, Set<string>>();

  #classes: Map<string, Element[]> | undefined;
  #newFiles: Set<SourceFile | null> | undefined;

  constructor(matching: Matching) {
    this.#matching = matching;
  }

  /** Whether either version of `subtype` descends from either version of `supertype`. */
  inherits(subtype: Element, supertype: Element): boolean {
    const ancestors = this.#ancestorsOf(subtype);
    return this.#versions(supertype).some(({ name }) => ancestors.has(name));
  }

  /** As `inherits`, but only through the supertypes that the class has after the change. */
  stillInherits(subtype: Element, supertype: Element): boolean {
    this.#newFiles ??= new Set(this.#matching.files.map(({ after }) => after));
    const current = this.#versions(subtype).find(({ file }) => this.#newFiles!.has(file));
    const names = this.#versions(supertype).map(({ name }) => name);
    return supertypeNames(current ?? subtype).some(
      (name) => names.includes(name) || this.#named(name).some((parent) => this.inherits(parent, supertype)),
    );
  }

  /** Whether the file of either version of `user` declares or names either version of `type`, or a class around it. */
  knows(user: Element, type: Element): boolean {
    const names = this.#versions(type).flatMap(({ name, owner }) => (owner ? [name, owner.name] : name));
    return this.#versions(user).some(({ file }) => names.some((name) => typeNamesIn(file).has(name)));
  }

  eitherKnows(a: Element, b: Element): boolean {
    return this.knows(a, b) || this.knows(b, a);
  }

  /** Whether a value declared with the named class may be a `type`, or inherit its methods. */
  mayBe(name: string, type: Element): boolean {
    if (this.#versions(type).some((each) => each.name === name) || this.#ancestorsOf(type).has(name)) return true;
    return this.#named(name).some((each) => this.inherits(each, type));
  }

  /** Whether the changed files show that the named class inherits nothing. */
  hasNoSupertype(name: string): boolean {
    const classes = this.#named(name);
    return classes.length > 0 && classes.every((each) => supertypeNames(each).length === 0);
  }

  #named(name: string): Element[] {
    this.#classes ??= groupBy(
      this.#matching.files.flatMap(({ before, after }) => [...(before?.classes ?? []), ...(after?.classes ?? [])]),
      (type) => type.name,
    );
    return this.#classes.get(name)?.slice(0, MOST_NAMESAKES) ?? [];
  }

  #ancestorsOf(type: Element): Set<string> {
    let names = this.#ancestors.get(type);
    if (names) return names;
    names = new Set(this.#versions(type).flatMap(supertypeNames));
    for (const name of names) {
      if (names.size > MOST_ANCESTORS) break;
      for (const parent of this.#named(name).flatMap(supertypeNames)) names.add(parent);
    }
    this.#ancestors.set(type, names);
    return names;
  }

  #versions(type: Element): Element[] {
    const partner = this.#matching.partners.get(type);
    return partner ? [type, partner] : [type];
  }
}

export const relationsIn = memoised((matching: Matching): Relations => new Relations(matching));
