import type { ElementSummary, FileSummary } from './summary.ts';
import type { Vocabulary } from './vocabulary.ts';

/**
 * A `FileSummary` as integers, which are stored as they are and leave the garbage collector nothing to do. The file,
 * and then each element, has a row in `numbers`: where each of its lists starts in `ids`, where the last ends, and its
 * plain numbers.
 */
export interface PackedFile {
  numbers: Int32Array;
  ids: Int32Array;
}

/** The file's lists. `words` are all its names, with the classes that it imports from. */
export const FILE = { package: 0, imports: 1, importedNames: 2, words: 3 } as const;
export const FILE_ROW = 5;
/** An element's lists. `head` holds its signature, form and visibility. */
export const LIST = {
  name: 0,
  head: 1,
  annotations: 2,
  types: 3,
  names: 4,
  variables: 5,
  creates: 6,
  labels: 7,
  paths: 8,
  terms: 9,
} as const;
export type List = (typeof LIST)[keyof typeof LIST];
const NUMBER = { owner: 11, line: 12, arity: 13, isStatic: 14, isAbstract: 15, termsLength: 16 };
export const ELEMENT_ROW = 17;

const NO_WORDS: readonly string[] = [];

export function pack({ packageName, imports, elements }: FileSummary, vocabulary: Vocabulary): PackedFile {
  const numbers: number[] = [];
  const ids: number[] = [];
  function addLists(...lists: (readonly string[])[]): void {
    for (const list of lists) {
      numbers.push(ids.length);
      for (let at = 0; at < list.length; at++) ids.push(vocabulary.add(list[at]!));
    }
    numbers.push(ids.length);
  }
  const words = new Set(imports.join().match(/\b[A-Z]\w*/g));
  for (const { names, variables } of elements) {
    for (const name of names) words.add(name);
    for (const name of variables) words.add(name);
  }
  const importedNames = imports.map((name) => name.slice(name.lastIndexOf('.') + 1));
  addLists([packageName], imports, importedNames, [...words]);
  for (const each of elements) {
    const { annotations, types, names, variables, creates, labels, paths, terms } = each;
    const head = [each.signature, each.form, each.visibility];
    addLists([each.name], head, annotations, types, names, variables, creates, labels, paths, terms);
    const termsLength = terms.reduce((length, term) => length + term.length + 1, 0);
    numbers.push(each.owner, each.line, each.arity, Number(each.isStatic), Number(each.isAbstract), termsLength);
  }
  return { numbers: Int32Array.from(numbers), ids: Int32Array.from(ids) };
}

export function fileList({ numbers, ids }: PackedFile, list: (typeof FILE)[keyof typeof FILE]): Int32Array {
  return ids.subarray(numbers[list], numbers[list + 1]);
}

export function elementsOf(file: PackedFile, { words }: Vocabulary): PackedElement[] {
  const elements: PackedElement[] = [];
  for (let row = FILE_ROW; row < file.numbers.length; row += ELEMENT_ROW)
    elements.push(new PackedElement(file, row, words));
  return elements;
}

export function spell(ids: Int32Array, words: readonly string[], start = 0, end = ids.length): readonly string[] {
  if (start === end) return NO_WORDS;
  const spelled: string[] = [];
  for (let at = start; at < end; at++) spelled.push(words[ids[at]!]!);
  return spelled;
}

/** Reads as an `ElementSummary`. A getter spells its list anew each time, so hot paths go by the ids. */
export class PackedElement {
  readonly ids: Int32Array;
  readonly nameId: number;
  readonly name: string;
  readonly form: ElementSummary['form'];
  readonly visibility: ElementSummary['visibility'];
  readonly annotations: readonly string[];
  readonly #numbers: Int32Array;
  readonly #row: number;
  readonly #words: readonly string[];

  constructor({ numbers, ids }: PackedFile, row: number, words: readonly string[]) {
    this.ids = ids;
    this.#numbers = numbers;
    this.#row = row;
    this.#words = words;
    const head = this.start(LIST.head);
    this.nameId = ids[this.start(LIST.name)]!;
    this.name = words[this.nameId]!;
    this.form = words[ids[head + 1]!] as ElementSummary['form'];
    this.visibility = words[ids[head + 2]!] as ElementSummary['visibility'];
    this.annotations = this.#spell(LIST.annotations);
  }

  /** The list's first place in `ids`. */
  start(list: List): number {
    return this.#numbers[this.#row + list]!;
  }

  end(list: List): number {
    return this.#numbers[this.#row + list + 1]!;
  }

  has(list: List, id: number): boolean {
    for (let at = this.start(list), end = this.end(list); at < end; at++) if (this.ids[at] === id) return true;
    return false;
  }

  get signature(): string {
    return this.#words[this.ids[this.start(LIST.head)]!]!;
  }

  get owner(): number {
    return this.#numbers[this.#row + NUMBER.owner]!;
  }

  get line(): number {
    return this.#numbers[this.#row + NUMBER.line]!;
  }

  get arity(): number {
    return this.#numbers[this.#row + NUMBER.arity]!;
  }

  get isStatic(): boolean {
    return this.#numbers[this.#row + NUMBER.isStatic] === 1;
  }

  get isAbstract(): boolean {
    return this.#numbers[this.#row + NUMBER.isAbstract] === 1;
  }

  /** The characters of its terms, with a space for each. */
  get termsLength(): number {
    return this.#numbers[this.#row + NUMBER.termsLength]!;
  }

  get types(): readonly string[] {
    return this.#spell(LIST.types);
  }

  get names(): readonly string[] {
    return this.#spell(LIST.names);
  }

  get creates(): readonly string[] {
    return this.#spell(LIST.creates);
  }

  get labels(): readonly string[] {
    return this.#spell(LIST.labels);
  }

  get paths(): readonly string[] {
    return this.#spell(LIST.paths);
  }

  #spell(list: List): readonly string[] {
    return spell(this.ids, this.#words, this.start(list), this.end(list));
  }
}
