import { supertypeNames } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { groupBy } from './pairing.ts';
import type { Matching } from './types.ts';

/** Far above real hierarchies. */
const MOST_ANCESTORS = 50;

/** Who inherits from whom, by simple names and as far as the changed files show. */
export class Hierarchy {
  readonly #matching: Matching;
  readonly #ancestors = new Map<Element, Set<string>>();
  #classes: Map<string, Element[]> | undefined;

  constructor(matching: Matching) {
    this.#matching = matching;
  }

  /** Whether either version of `subtype` descends from either version of `supertype`. */
  inherits(subtype: Element, supertype: Element): boolean {
    const ancestors = this.ancestorsOf(subtype);
    return this.#versions(supertype).some(({ name }) => ancestors.has(name));
  }

  ancestorsOf(type: Element): Set<string> {
    let names = this.#ancestors.get(type);
    if (names) return names;
    this.#classes ??= groupBy(
      this.#matching.files.flatMap(({ before, after }) => [...(before?.classes ?? []), ...(after?.classes ?? [])]),
      ({ name }) => name,
    );
    names = new Set(this.#versions(type).flatMap(supertypeNames));
    for (const name of names) {
      if (names.size > MOST_ANCESTORS) break;
      for (const parent of this.#classes.get(name)?.slice(0, 4).flatMap(supertypeNames) ?? []) names.add(parent);
    }
    this.#ancestors.set(type, names);
    return names;
  }

  #versions(type: Element): Element[] {
    const partner = this.#matching.partners.get(type);
    return partner ? [type, partner] : [type];
  }
}
