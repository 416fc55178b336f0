import { fileKind } from '../../builds/file-kinds.ts';
import { addTo } from '../../collections.ts';
import type { Element } from '../../java/source-file.ts';
import type { Counterparts } from '../counterparts.ts';
import type { Context, Version } from '../purity/context.ts';

/** What the comparisons of one change's methods share. */
export class Versions {
  readonly context: Context;
  readonly counterparts: Counterparts;
  /** The new names of renamed members, by their old ones. */
  readonly renamed = new Map<string, string>();
  /** The names of the members that are gone. */
  readonly removed = new Set<string>();
  /** The methods that were edited, or that only this version has, by name. */
  readonly changed: Record<Version, Map<string, Element[]>> = { before: new Map(), after: new Map() };
  /** The words that some member has gained. */
  #gains: Set<string> | undefined;

  constructor({ context, counterparts }: { context: Context; counterparts: Counterparts }) {
    this.context = context;
    this.counterparts = counterparts;
    const { pairs, removed, added } = context.matching;
    for (const { before, after, identical } of pairs) {
      if (before.name !== after.name) this.renamed.set(before.name, after.name);
      if (identical) continue;
      this.#note('before', before);
      this.#note('after', after);
    }
    for (const element of removed) this.#note('before', element);
    for (const { name } of removed) this.removed.add(name);
    for (const element of added) this.#note('after', element);
  }

  /** Whether some production member names the word and did not before: code may have gone there. */
  turnsUpElsewhere(word: string): boolean {
    if (!this.#gains) {
      this.#gains = new Set();
      const { pairs, added } = this.context.matching;
      const edited = pairs.filter(({ identical }) => !identical);
      for (const { before, after } of [...edited, ...added.map((each) => ({ before: null, after: each }))]) {
        if (fileKind(after.file.path) !== 'production') continue;
        const old = new Set(before?.tokens);
        for (const token of after.tokens) if (!old.has(token)) this.#gains.add(token);
      }
    }
    return this.#gains.has(word);
  }

  #note(version: Version, element: Element): void {
    if (element.kind === 'method') addTo(this.changed[version], element.name, element);
  }
}
