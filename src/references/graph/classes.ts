import { addTo, groupBy } from '../../collections.ts';
import { nearestTo } from '../nearest.ts';
import { cached, type FileNode, membersNamed, NONE, type Node, qualifiedNameOf, wordsOf } from './nodes.ts';

/** The classes of a tree: what their names mean, and what inherits from and overrides what. */
export class Classes {
  readonly all: readonly Node[];
  readonly #byName: Map<string, Node[]>;
  readonly #subclasses = new Map<Node, Node[]>();
  readonly #superclasses = new Map<Node, Node[]>();
  readonly #wordsOf = cached(wordsOf);
  readonly #importsOf = cached(
    ({ imports }: FileNode) => new Map(imports.map((name) => [name.slice(name.lastIndexOf('.') + 1), name])),
  );

  constructor(all: readonly Node[]) {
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
    if (!namesakes) return NONE;
    const all = heir?.name === name ? namesakes.filter((each) => each !== heir) : namesakes;
    const own = all.filter(({ file }) => file === from);
    if (own.length > 0) return own;
    const imported = this.#importsOf(from).get(name);
    if (imported) {
      const found = all.filter(
        (each) => imported.startsWith(each.file.packageName) && imported === qualifiedNameOf(each),
      );
      // An import can also name a nested class through a subclass of its owner.
      if (found.length > 0 || !/\.[A-Z]\w*\./.test(imported)) return nearest(found, from);
    }
    const neighbours = all.filter(({ file, owner }) => !owner && file.packageName === from.packageName);
    if (neighbours.length > 0) return nearest(neighbours, from);
    const onDemand = all.filter(({ file, owner }) => !owner && from.imports.includes(file.packageName));
    if (onDemand.length > 0) return nearest(onDemand, from);
    // It is written with its package or its outer class, or it is inherited.
    const words = this.#wordsOf(from);
    return all.filter(({ file, owner, summary }) => {
      if (!owner) return file.packageName.split('.').every((part) => words.has(part));
      return summary.visibility !== 'private' && (words.has(owner.name) || this.#mayInherit(from, owner, heir));
    });
  }

  /** The class and its supertypes in the tree, nearest first. */
  readonly ancestorsOf = cached((type: Node) => closure(type, this.#superclasses));

  /** The class and its subclasses, nearest first. */
  readonly descendantsOf = cached((type: Node) => closure(type, this.#subclasses));

  /** The simple names of its supertypes that lie outside the tree. */
  readonly foreignSupertypesOf = cached((type: Node) =>
    this.ancestorsOf(type).flatMap((each) =>
      each.summary.types.filter((name) => !this.#superclasses.get(each)!.some((parent) => parent.name === name)),
    ),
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
    return file.nodes.some((each) => each.kind === 'class' && this.ancestorsOf(each).includes(type));
  }
}

function closure(start: Node, edges: ReadonlyMap<Node, Node[]>): Node[] {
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
