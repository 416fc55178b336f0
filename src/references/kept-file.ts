/** A file that keeps what was worked out from blobs between processes. What is absent or damaged reads as null. */
export interface KeptFile {
  read(): Buffer | null;
  write(bytes: Buffer): void;
}

/** Making so few entries again is quicker than writing the file. */
const FEWEST_NEW = 20;
/** A process that lives on loses nothing by waiting for this share of the entries, and each write holds them all. */
const LATER_SHARE = 0.1;

/** Decides when a kept file is written again. */
export class WritePolicy {
  #unwritten = 0;
  #isFirst = true;

  noteNew(): void {
    this.#unwritten++;
  }

  /** Asked once all `total` entries of a tree are at hand. If it says yes, they count as written. */
  isDue(total: number): boolean {
    const isDue = this.#unwritten > Math.max(FEWEST_NEW, this.#isFirst ? 0 : LATER_SHARE * total);
    this.#isFirst = false;
    if (isDue) this.#unwritten = 0;
    return isDue;
  }
}
