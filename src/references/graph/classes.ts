import { addTo, cached, groupBy } from '../../collections.ts';
import { nearestTo } from '../nearest.ts';
import { cachedById, type FileNode, membersNamed, NONE, type Node, qualifiedNameOf } from './nodes.ts';
import type { Vocabulary } from './vocabulary.ts';

/** The classes of a tree: what their names mean, and what inherits from and overrides what. */
export class Classes {
  readonly all: readonly Node[];
  /** The class and its supertypes in the tree, nearest first. */
  readonly ancestorsOf: (type: Node) => Node[];
  readonly #byName: Map<string, Node[]>;
  readonly #subclasses = new Map<Node, Node[]>();
  readonly #superclasses = new Map<Node, Node[]>();
  readonly #vocabulary: Vocabulary;
  /** By id. */
  readonly #imports: (string | undefined)[];
  readonly #partsOf = cached((packageName: string) =>
    packageName.split('.').map((part) => this.#vocabulary.find(part)),
  );

  constructor(all: readonly Node[], nodeCount: number, vocabulary: Vocabulary) {
    this.ancestorsOf = cachedById(nodeCount, (type) => closure(type, this.#superclasses));
    this.#vocabulary = vocabulary;
    this.#imports = new Array(nodeCount);
    this.all = all;
    this.#byName = groupBy(all, ({ name }) => name);
    for (const type of all) {
      const parents = type.summary.types.flatMap((name) => this.named(name, type.file, type));
      this.#superclasses.set(type, parents);
      for (const parent of parents) addTo(this.#subclasses, parent, type);
    }
  }

  /** The classes that a simple name may mean in a file. `heir` is the class whose supertype it names. */
  named(name: string, from: FileNode, heir?: Node): Node[] {
    const namesakes = this.#byName.get(name);
    return namesakes ? this.among(namesakes, from, heir) : NONE;
  }

  readonly declares = (name: string): boolean => this.#byName.has(name);

  /** Each list holds all the classes of one simple name. */
  namesakes(): Iterable<Node[]> {
    return this.#byName.values();
  }

  /** As `named`, for one list of `namesakes`. */
  among(namesakes: Node[], from: FileNode, heir?: Node): Node[] {
    const { nameId } = namesakes[0]!.summary;
    const all = heir?.summary.nameId === nameId ? namesakes.filter((each) => each !== heir) : namesakes;
    for (let at = 0; at < from.classes.length; at++)
      if (from.classes[at]!.summary.nameId === nameId && from.classes[at] !== heir) return inFile(all, from);
    let place = from.importedNames.length - 1;
    while (place >= 0 && from.importedNames[place] !== nameId) place--;
    if (place >= 0) {
      const imported = from.imports[place]!;
      if (all.length === 1 && imported === this.#importOf(all[0]!)) return all;
      const found = withQualifiedName(all, imported);
      // An import can also name a nested class through a subclass of its owner.
      if (found.length > 0 || !/\.[A-Z]\w*\./.test(imported)) return nearest(found, from);
    }
    if (all.length === 1 && !all[0]!.owner && all[0]!.file.packageName === from.packageName) return all;
    return this.#unimported(all, from, heir);
  }

  /** The vocabulary's own string where it has one, since two of those are compared without reading them. */
  #importOf(type: Node): string {
    this.#imports[type.id] ??= this.#vocabulary.words[this.#vocabulary.find(qualifiedNameOf(type))] ?? '';
    return this.#imports[type.id]!;
  }

  #unimported(all: Node[], from: FileNode, heir: Node | undefined): Node[] {
    const neighbours = where(all, ({ file, owner }) => !owner && file.packageName === from.packageName);
    if (neighbours.length > 0) return nearest(neighbours, from);
    const onDemand = where(all, ({ file, owner }) => !owner && from.imports.includes(file.packageName));
    if (onDemand.length > 0) return nearest(onDemand, from);
    // It is written with its package or its outer class, or it is inherited.
    const holds = (word: number): boolean => from.words.includes(word);
    return where(all, ({ file, owner, summary }) => {
      if (!owner) return this.#partsOf(file.packageName).every(holds);
      return summary.visibility !== 'private' && (holds(owner.summary.nameId) || this.#mayInherit(from, owner, heir));
    });
  }

  /** The class and its subclasses, nearest first. */
  readonly descendantsOf = cached((type: Node) => closure(type, this.#subclasses));

  /** The simple names of its supertypes that lie outside the tree. */
  readonly foreignSupertypesOf = cached((type: Node) => this.ancestorsOf(type).flatMap(this.#foreignParentsOf));

  readonly #foreignParentsOf = cached((type: Node) =>
    type.summary.types.filter((name) => !this.#superclasses.get(type)!.some((parent) => parent.name === name)),
  );

  /** The methods that a method may override, those of an interface that only a subclass implements included. */
  overriddenBy(method: Node): Node[] {
    if (!method.owner || !isVirtual(method)) return NONE;
    const found: Node[] = [];
    for (const { 0: supertype, 1: heirs } of this.#supertypesOfFamily(method.owner)) {
      const namesakes = namesakesIn(supertype, method);
      if (namesakes.length === 0) continue;
      if (heirs.some((heir) => heir === method.owner || namesakesIn(heir, method).length === 0))
        found.push(...namesakes);
    }
    return found;
  }

  readonly overridersOf = cached((method: Node) => {
    const heirs = method.owner && isVirtual(method) ? this.descendantsOf(method.owner).slice(1) : NONE;
    return heirs.flatMap((heir) => namesakesIn(heir, method));
  });

  /** The supertypes of a class and of its subclasses, each with those of them that have it. */
  readonly #supertypesOfFamily = cached((type: Node) => {
    const family = new Set(this.descendantsOf(type));
    const heirs = new Map<Node, Node[]>();
    for (const heir of family)
      for (const each of this.ancestorsOf(heir)) if (!family.has(each)) addTo(heirs, each, heir);
    return [...heirs];
  });

  /** While supertypes are being resolved, only those of the classes around `heir` are known. */
  #mayInherit(file: FileNode, type: Node, heir: Node | undefined): boolean {
    if (heir) return !!heir.owner && closure(heir.owner, this.#superclasses).includes(type);
    return file.classes.some((each) => this.ancestorsOf(each).includes(type));
  }
}

/** As `filter`, but most names fit no class or all, and then it makes no array. */
function where(classes: Node[], fits: (type: Node) => boolean): Node[] {
  if (classes.length === 1) return fits(classes[0]!) ? classes : NONE;
  return classes.some(fits) ? classes.filter(fits) : NONE;
}

function inFile(classes: Node[], file: FileNode): Node[] {
  return where(classes, (each) => each.file === file);
}

function withQualifiedName(classes: Node[], name: string): Node[] {
  return where(classes, (each) => qualifiedNameOf(each) === name);
}

function closure(start: Node, edges: ReadonlyMap<Node, Node[]>): Node[] {
  if (!edges.get(start)?.length) return [start];
  const found = new Set([start]);
  for (const node of found) for (const next of edges.get(node) ?? NONE) found.add(next);
  return [...found];
}

function isVirtual({ summary }: Node): boolean {
  return summary.form === 'method' && !summary.isStatic && summary.visibility !== 'private';
}

function namesakesIn(type: Node, method: Node): Node[] {
  const namesakes = membersNamed(type, method.name);
  if (namesakes.length === 0) return NONE;
  const fitting = namesakes.filter((each) => each.summary.arity === method.summary.arity && isVirtual(each));
  if (fitting.length < 2) return fitting;
  // A visitor has hundreds of overloads. With a type variable among the parameters, none is written alike.
  const alike = fitting.filter(({ summary }) => summary.signature === method.summary.signature);
  return alike.length > 0 ? alike : fitting;
}

function nearest(classes: Node[], from: FileNode): Node[] {
  return classes.length < 2 ? classes : [nearestTo(from.path, classes)!];
}
