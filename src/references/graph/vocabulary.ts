/** Numbers the words of summaries. A number depends on what was read before, so nothing may be put in order by it. */
export class Vocabulary {
  readonly words: string[];
  readonly #ids = new Map<string, number>();

  constructor(words: string[] = []) {
    this.words = words;
    for (let id = 0; id < words.length; id++) this.#ids.set(words[id]!, id);
  }

  /** -1 for a word that no summary holds. */
  find(word: string): number {
    return this.#ids.get(word) ?? -1;
  }

  add(word: string): number {
    let id = this.#ids.get(word);
    if (id === undefined) {
      id = this.words.push(word) - 1;
      this.#ids.set(word, id);
    }
    return id;
  }
}
