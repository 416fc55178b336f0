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
  /** By word, the classes of that name. */
  readonly #namesakes: (Node[] | undefined)[];
  /** By word and by node, the last `#turn` that met it. They serve as sets that need no clearing. */
  readonly #wordTurns: Int32Array;
  readonly #classTurns: Int32Array;
  #turn = 0;
  /** The classes that the present turn has met, up to `#count`. */
  readonly #met: Int32Array;
  #count = 0;
  /** By id. A walk touches no node once these are filled, which makes it several times as quick. */
  readonly #ancestors: (number[] | undefined)[];
  readonly #given: (number[] | undefined)[];
  readonly #in: (file: FileNode) => Int32Array;

  constructor(classes: Classes, nodes: readonly Node[], fileCount: number, vocabulary: Vocabulary) {
    this.#classes = classes;
    this.#nodes = nodes;
    this.#vocabulary = vocabulary;
    this.#in = cachedById(fileCount, (file) => this.#find(file));
    this.#namesakes = new Array(vocabulary.words.length);
    this.#wordTurns = new Int32Array(vocabulary.words.length);
    this.#classTurns = new Int32Array(nodes.length);
    this.#met = new Int32Array(classes.all.length);
    this.#ancestors = new Array(nodes.length);
    this.#given = new Array(nodes.length);
    for (const namesakes of classes.namesakes()) {
      const { name, summary } = namesakes[0]!;
      if (isCapitalised(name) || name[0] === '$') this.#namesakes[summary.nameId] = namesakes;
    }
  }

  /** Their ids, in rising order. */
  #find(file: FileNode): Int32Array {
    const turn = ++this.#turn;
    const { words, classes, nodes } = file;
    const wordTurns = this.#wordTurns;
    this.#count = 0;
    for (let at = 0; at < classes.length; at++) this.#learn(classes[at]!.id);
    for (let at = 0; at < words.length; at++) {
      wordTurns[words[at]!] = turn;
      const namesakes = this.#namesakes[words[at]!];
      if (!namesakes) continue;
      const meant = this.#classes.among(namesakes, file);
      for (let place = 0; place < meant.length; place++) this.#learn(meant[place]!.id);
    }
    const first = nodes[0]?.id ?? 0;
    for (let next = 0; next < this.#count; next++) {
      const id = this.#met[next]!;
      if (id >= first && id < first + nodes.length) continue;
      this.#given[id] ??= this.#findGiven(this.#nodes[id]!);
      const given = this.#given[id];
      for (let at = 0; at < given.length; at += 2)
        if (given[at] === ALWAYS || wordTurns[given[at]!] === turn) this.#learn(given[at + 1]!);
    }
    return this.#met.slice(0, this.#count).sort();
  }

  /** A class and its supertypes. */
  #learn(id: number): void {
    const classTurns = this.#classTurns;
    if (classTurns[id] === this.#turn) return;
    this.#ancestors[id] ??= this.#classes.ancestorsOf(this.#nodes[id]!).map((each) => each.id);
    const ancestors = this.#ancestors[id];
    for (let at = 0; at < ancestors.length; at++) {
      if (classTurns[ancestors[at]!] !== this.#turn) this.#met[this.#count++] = ancestors[at]!;
      classTurns[ancestors[at]!] = this.#turn;
    }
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
