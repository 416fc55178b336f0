import type { Element, SourceFile } from '../../java/source-file.ts';

/** Each element's first partner, from either side. Most members never change, so it lists them by place, unhashed. */
export class Partners {
  readonly #byFile = new Map<SourceFile, (Element | undefined)[]>();

  get(element: Element): Element | undefined {
    return this.#byFile.get(element.file)?.[element.index];
  }

  has(element: Element): boolean {
    return this.get(element) !== undefined;
  }

  add(before: Element, after: Element): void {
    this.#listOf(before.file)[before.index] ??= after;
    this.#listOf(after.file)[after.index] ??= before;
  }

  #listOf(file: SourceFile): (Element | undefined)[] {
    let list = this.#byFile.get(file);
    if (!list) {
      list = new Array(file.elements.length).fill(undefined);
      this.#byFile.set(file, list);
    }
    return list;
  }
}
