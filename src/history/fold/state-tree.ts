/** The entry of a path whose file was renamed: the next file there is a different one. */
export const VACATED = -1;

const CHUNK = 64;

/**
 * An immutable map from path numbers to entries, which shares what did not change with the tree that it came from. An
 * entry is the frame of a file's state; minus that frame once the file is deleted; `VACATED`; or 0 for a path never
 * used. Lists of changes are flat: path, entry, path, entry.
 */
export class StateTree {
  static readonly EMPTY: StateTree = new StateTree([]);
  readonly #chunks: readonly (readonly number[] | undefined)[];

  private constructor(chunks: readonly (readonly number[] | undefined)[]) {
    this.#chunks = chunks;
  }

  get(path: number): number {
    return this.#chunks[Math.floor(path / CHUNK)]?.[path % CHUNK] ?? 0;
  }

  with(changes: readonly number[]): StateTree {
    if (changes.length === 0) return this;
    const chunks = this.#chunks.slice();
    for (let at = 0; at < changes.length; at += 2) {
      const index = Math.floor(changes[at]! / CHUNK);
      if (chunks[index] === this.#chunks[index]) chunks[index] = chunks[index]?.slice() ?? Array(CHUNK).fill(0);
      (chunks[index] as number[])[changes[at]! % CHUNK] = changes[at + 1]!;
    }
    return new StateTree(chunks);
  }

  /** The entries that this tree has and the other does not. */
  changesFrom(other: StateTree): number[] {
    const changes: number[] = [];
    for (const [index, chunk] of this.#chunks.entries()) {
      const theirs = other.#chunks[index];
      if (!chunk || chunk === theirs) continue;
      for (let at = 0; at < CHUNK; at++) {
        if (chunk[at] !== 0 && chunk[at] !== theirs?.[at]) changes.push(index * CHUNK + at, chunk[at]!);
      }
    }
    return changes;
  }
}
