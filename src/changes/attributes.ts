import type { ObjectStore } from '../git/types.ts';

interface Rule {
  matches: (path: string) => boolean;
  generated: boolean;
}

/** Reads `linguist-generated` from the `.gitattributes` of the root and of the module folders above any `src`. */
export class GeneratedAttribute {
  readonly #objects: ObjectStore;
  readonly #rules = new Map<string, Rule[]>();

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  /** Undefined where no rule speaks of the path. */
  async of(tree: string, path: string): Promise<boolean | undefined> {
    const folders = path.split('/');
    let generated: boolean | undefined;
    let id: string | undefined = tree;
    for (let depth = 0; id && depth < folders.length; depth++) {
      const entries: Awaited<ReturnType<ObjectStore['readTree']>> = await this.#objects.readTree(id);
      const file = entries?.find(({ name, kind }) => name === '.gitattributes' && kind === 'blob');
      const rules = file ? (this.#rules.get(file.id) ?? (await this.#read(file.id))) : [];
      const relative = folders.slice(depth).join('/');
      generated = rules.findLast(({ matches }) => matches(relative))?.generated ?? generated;
      // Looking into every folder of every package would cost more than the rest of a small commit's analysis.
      if (folders[depth] === 'src') break;
      id = entries?.find(({ name, kind }) => name === folders[depth] && kind === 'tree')?.id;
    }
    return generated;
  }

  async #read(blob: string): Promise<Rule[]> {
    const text = new TextDecoder().decode((await this.#objects.readBlob(blob)) ?? undefined);
    const lines = [...text.matchAll(/^[ \t]*(?:"([^"\n]+)"|([^\s#]\S*))[ \t].*?([-!]?)linguist-generated(=false)?/gm)];
    const picomatch = lines.length > 0 ? (await import('picomatch')).default : null;
    const rules = lines.map(([, quoted, plain, unset, isFalse]) => {
      const pattern = (quoted ?? plain)!;
      const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
      return {
        matches: picomatch!(glob, { dot: true, nobrace: true, noextglob: true, nonegate: true }),
        generated: !unset && !isFalse,
      };
    });
    this.#rules.set(blob, rules);
    return rules;
  }
}
