import { cached } from '../../collections.ts';
import { isCapitalised } from '../../java/tokens.ts';
import { accessorsOf, usesLombok } from '../lombok.ts';
import type { Classes } from './classes.ts';
import { cachedById, type FileNode, NONE, type Node } from './nodes.ts';
import type { Vocabulary } from './vocabulary.ts';

/** Stands for the name of a member where a class's header gives the type. */
const ALWAYS = -1;

/** The classes whose members a file can name: those that it names, and the types of the members that it names. */
export class KnownClasses {
  readonly #classes: Classes;
  readonly #nodes: readonly Node[];
  readonly #vocabulary: Vocabulary;
  readonly #isClassName: Uint8Array;
  /** By word and by node, the last `#turn` that met it. They serve as sets that need no clearing. */
  readonly #wordTurns: Int32Array;
  readonly #classTurns: Int32Array;
  #turn = 0;
  readonly #in: (file: FileNode) => Int32Array;
  readonly #givenBy: (type: Node) => number[];

  constructor(classes: Classes, nodes: readonly Node[], fileCount: number, vocabulary: Vocabulary) {
    this.#classes = classes;
    this.#nodes = nodes;
    this.#vocabulary = vocabulary;
    this.#in = cachedById(fileCount, (file) => this.#find(file));
    this.#givenBy = cachedById(nodes.length, (type) => this.#findGiven(type));
    this.#isClassName = new Uint8Array(vocabulary.words.length);
    this.#wordTurns = new Int32Array(vocabulary.words.length);
    this.#classTurns = new Int32Array(nodes.length);
    for (const { name, summary } of classes.all)
      if (isCapitalised(name) || name[0] === '$') this.#isClassName[summary.nameId] = 1;
  }

  /** Their ids, in rising order. */
  #find(file: FileNode): Int32Array {
    const turn = ++this.#turn;
    const wordTurns = this.#wordTurns;
    const classTurns = this.#classTurns;
    const known: number[] = [];
    const learn = (type: Node): void => {
      if (classTurns[type.id] === turn) return;
      const ancestors = this.#classes.ancestorsOf(type);
      for (let at = 0; at < ancestors.length; at++) {
        const { id } = ancestors[at]!;
        if (classTurns[id] !== turn) known.push(id);
        classTurns[id] = turn;
      }
    };
    file.classes.forEach(learn);
    for (let at = 0; at < file.words.length; at++) {
      const word = file.words[at]!;
      wordTurns[word] = turn;
      if (this.#isClassName[word]) this.#classes.named(this.#vocabulary.words[word]!, file).forEach(learn);
    }
    for (let next = 0; next < known.length; next++) {
      const type = this.#nodes[known[next]!]!;
      if (type.file === file) continue;
      const given = this.#givenBy(type);
      for (let at = 0; at < given.length; at += 2)
        if (given[at] === ALWAYS || wordTurns[given[at]!] === turn) learn(this.#nodes[given[at + 1]!]!);
    }
    return new Int32Array(known).sort();
  }

  /** Pairs of a member's name and a class of the tree of which that member can give a caller an object. */
  #findGiven(type: Node): number[] {
    const { summary, file } = type;
    const meaningOf = cached((name: string) => this.#classes.named(name, file));
    const pairs: number[] = [];
    // Type arguments, bounds and a record's components: what its members give where they have no type of their own.
    for (const name of summary.names)
      if (!summary.annotations.includes(name)) for (const { id } of meaningOf(name)) pairs.push(ALWAYS, id);
    const hasAccessors = usesLombok(file.imports);
    for (const member of type.members) {
      if (member.kind === 'class') continue;
      const accessors = hasAccessors && member.kind === 'field' ? this.accessorsOf(member) : null;
      for (const name of member.summary.types) {
        for (const { id } of meaningOf(name)) {
          pairs.push(member.summary.nameId, id);
          if (accessors) for (const accessor of accessors) pairs.push(accessor, id);
        }
      }
    }
    return pairs;
  }

  /** The ids of the names that Lombok may give a field's methods. */
  accessorsOf({ name }: Node): number[] {
    return accessorsOf(name)
      .map((each) => this.#vocabulary.find(each))
      .filter((id) => id >= 0);
  }

  has(file: FileNode, type: Node): boolean {
    const known = this.#in(file);
    return known[firstFrom(known, type.id, 0)] === type.id;
  }

  /** Those of the classes that the file knows. `ids` are in rising order. */
  among(ids: Int32Array, file: FileNode): Node[] {
    const known = this.#in(file);
    const few = ids.length < known.length ? ids : known;
    const many = few === ids ? known : ids;
    let found = NONE;
    for (let at = 0, place = 0; at < few.length && place < many.length; at++) {
      place = firstFrom(many, few[at]!, place);
      if (place === many.length || many[place] !== few[at]) continue;
      if (found === NONE) found = [];
      found.push(this.#nodes[few[at]!]!);
    }
    return found;
  }
}

/** The first place from `start` that holds the value or more. */
function firstFrom(sorted: Int32Array, value: number, start: number): number {
  let low = start;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
