import { addTo } from '../../collections.ts';
import { nearestTo } from '../nearest.ts';
import type { ElementSummary, FileSummary } from './summary.ts';

export interface FileNode {
  path: string;
  packageName: string;
  imports: readonly string[];
  /** Parallel to `SourceFile.elements`. */
  nodes: Node[];
}

/** A class, method or field, as far as its file's summary tells. */
export interface Node {
  name: string;
  kind: 'class' | 'method' | 'field';
  summary: ElementSummary;
  file: FileNode;
  index: number;
  owner: Node | null;
  members: Node[];
}

const NONE: Node[] = [];
const KINDS = new Map<string, Node['kind']>([
  ['method', 'method'],
  ['constructor', 'method'],
  ['initialiser', 'method'],
  ['field', 'field'],
  ['constant', 'field'],
]);

/**
 * Who may use what in a whole tree, from the summaries alone. It errs towards too many users, since it goes by names
 * and by the classes that each file can get hold of. `usesIn` confirms or refutes one of its answers.
 */
export class Graph {
  readonly files = new Map<string, FileNode>();
  readonly classes: Node[] = [];
  /** Files that are missing from the clone or too large, whose uses are therefore unknown. */
  readonly unread: string[] = [];
  readonly #classes = new Map<string, Node[]>();
  readonly #users = new Map<string, Node[]>();
  readonly #subclasses = new Map<Node, Node[]>();
  readonly #superclasses = new Map<Node, Node[]>();
  readonly #ancestors = new Map<Node, Node[]>();
  readonly #types = new Map<Node, Node[]>();
  readonly #known = new Map<FileNode, Set<Node>>();

  constructor(summaries: ReadonlyMap<string, FileSummary | null>) {
    for (const { 0: path, 1: summary } of summaries) {
      if (summary) this.#add(path, summary);
      else this.unread.push(path);
    }
    for (const type of this.classes) {
      const parents = type.summary.types.flatMap((name) => this.classesNamed(name, type.file, type));
      this.#superclasses.set(type, parents);
      for (const parent of parents) addTo(this.#subclasses, parent, type);
    }
  }

  /** The classes that a simple name may mean in a file. `heir` is the class whose supertype it names. */
  classesNamed(name: string, from: FileNode, heir?: Node): Node[] {
    const all = this.#classes.get(name)?.filter((each) => each !== heir);
    if (!all) return NONE;
    const own = all.filter(({ file }) => file === from);
    if (own.length > 0) return own;
    const imported = from.imports.find((each) => each.endsWith(name) && each.at(-name.length - 1) === '.');
    const named = all.filter((each) => imported === qualifiedNameOf(each));
    if (named.length > 0) return nearest(named, from);
    // An import can also name a nested class through a subclass of its owner.
    if (imported && !/\.[A-Z]\w*\./.test(imported)) return NONE;
    const neighbours = all.filter(({ file, owner }) => !owner && file.packageName === from.packageName);
    if (neighbours.length > 0) return nearest(neighbours, from);
    const onDemand = all.filter(({ file, owner }) => !owner && from.imports.includes(file.packageName));
    if (onDemand.length > 0) return nearest(onDemand, from);
    // It is written with its package or its outer class, or it is inherited.
    const words = wordsOf(from);
    return all.filter(
      ({ file, owner, summary }) =>
        summary.visibility !== 'private' &&
        (owner
          ? words.has(owner.name) || (!heir && this.#inherits(from, owner))
          : file.packageName.split('.').every((part) => words.has(part))),
    );
  }

  /** The class and its supertypes in the tree, nearest first. */
  ancestorsOf(type: Node): Node[] {
    if (!this.#ancestors.has(type)) this.#ancestors.set(type, closure(type, this.#superclasses));
    return this.#ancestors.get(type)!;
  }

  /** The class and its subclasses, nearest first. */
  descendantsOf(type: Node): Node[] {
    return closure(type, this.#subclasses);
  }

  /** The simple names of its supertypes that lie outside the tree. */
  foreignSupertypesOf(type: Node): string[] {
    return this.ancestorsOf(type).flatMap((each) =>
      each.summary.types.filter((name) => !this.#superclasses.get(each)!.some((parent) => parent.name === name)),
    );
  }

  /** The methods that a method may override, those of an interface that only a subclass implements included. */
  overriddenBy(method: Node): Node[] {
    if (!method.owner || !isVirtual(method)) return NONE;
    const heirs = this.descendantsOf(method.owner);
    const inheriting = heirs.filter((heir) => heir === method.owner || namesakesIn(heir, method).length === 0);
    const supertypes = new Set(inheriting.flatMap((heir) => this.ancestorsOf(heir)));
    for (const heir of heirs) supertypes.delete(heir);
    return [...supertypes].flatMap((type) => namesakesIn(type, method));
  }

  overridersOf(method: Node): Node[] {
    const heirs = method.owner && isVirtual(method) ? this.descendantsOf(method.owner).slice(1) : NONE;
    return heirs.flatMap((heir) => namesakesIn(heir, method));
  }

  /** The elements that may name this one. For a constructor, those that may name its class. */
  usersOf(node: Node): Node[] {
    const { name, owner, summary, file } = node;
    const target = summary.form === 'constructor' && owner ? owner : node;
    const sees = (from: FileNode): boolean => {
      if (from === file) return true;
      if (summary.visibility === 'private') return false;
      if (summary.visibility === 'package' && from.packageName !== file.packageName) return false;
      return target.kind === 'class' ? this.classesNamed(name, from).includes(target) : this.#knownIn(from).has(owner!);
    };
    const users: Node[] = [];
    let [last, seen] = [file, true];
    for (const user of this.#users.get(name) ?? NONE) {
      if (user.file !== last) [last, seen] = [user.file, sees(user.file)];
      if (seen && user !== node) users.push(user);
    }
    if (node.kind !== 'field' || !owner) return users;
    // Only code that has the field in scope can name it without a receiver.
    const files = summary.visibility === 'private' ? [file] : this.descendantsOf(owner).map((heir) => heir.file);
    const inScope = [...new Set(files)].flatMap(({ nodes }) => nodes);
    return [...new Set([...users, ...inScope.filter((each) => each.summary.variables.includes(name))])];
  }

  #add(path: string, { packageName, imports, elements }: FileSummary): void {
    const file: FileNode = { path, packageName, imports, nodes: [] };
    this.files.set(path, file);
    for (const summary of elements) {
      const { name, form, names } = summary;
      const [kind, owner] = [KINDS.get(form) ?? 'class', file.nodes[summary.owner] ?? null];
      const members = kind === 'class' ? [] : NONE;
      const node: Node = { name, kind, summary, file, index: file.nodes.length, owner, members };
      file.nodes.push(node);
      owner?.members.push(node);
      for (let at = 0; at < names.length; at++) addTo(this.#users, names[at]!, node);
      if (kind !== 'class') continue;
      this.classes.push(node);
      addTo(this.#classes, name, node);
    }
  }

  #inherits(file: FileNode, type: Node): boolean {
    return file.nodes.some((each) => each.kind === 'class' && this.ancestorsOf(each).includes(type));
  }

  /** The classes whose members a file can name: those that it names, and the types of the members that it names. */
  #knownIn(file: FileNode): Set<Node> {
    const cached = this.#known.get(file);
    if (cached) return cached;
    const known = new Set<Node>();
    const words = wordsOf(file);
    const learn = (types: readonly Node[]): void => {
      for (const type of types) if (!known.has(type)) for (const each of this.ancestorsOf(type)) known.add(each);
    };
    learn(file.nodes.filter(({ kind }) => kind === 'class'));
    for (const word of words) if (this.#classes.has(word)) learn(this.classesNamed(word, file));
    for (const type of known) {
      if (type.file === file) continue;
      for (const member of type.members)
        if (member.kind !== 'class' && words.has(member.name)) learn(this.#typesOf(member));
    }
    this.#known.set(file, known);
    return known;
  }

  #typesOf(member: Node): Node[] {
    let types = this.#types.get(member);
    if (!types) {
      // A type variable stands for a class that the header of its class names.
      const names = member.summary.types.flatMap((name) => (name.length === 1 ? member.owner!.summary.names : name));
      types = names.flatMap((name) => this.classesNamed(name, member.file));
      this.#types.set(member, types);
    }
    return types;
  }
}

export function qualifiedNameOf({ name, owner, file }: Node): string {
  const prefix = owner ? qualifiedNameOf(owner) : file.packageName;
  return prefix ? `${prefix}.${name}` : name;
}

const WORDS = new WeakMap<FileNode, Set<string>>();

/** Every name in a file, with the classes that it imports from. */
function wordsOf(file: FileNode): Set<string> {
  let words = WORDS.get(file);
  if (words) return words;
  words = new Set(file.imports.flatMap((name) => name.match(/\b[A-Z]\w*/g) ?? []));
  for (const { summary } of file.nodes) {
    for (const name of summary.names) words.add(name);
    for (const name of summary.variables) words.add(name);
  }
  WORDS.set(file, words);
  return words;
}

function closure(start: Node, edges: ReadonlyMap<Node, Node[]>): Node[] {
  const found = new Set([start]);
  for (const node of found) for (const next of edges.get(node) ?? NONE) found.add(next);
  return [...found];
}

function isVirtual({ summary }: Node): boolean {
  return summary.form === 'method' && !summary.isStatic && summary.visibility !== 'private';
}

function namesakesIn(type: Node, { name, summary }: Node): Node[] {
  return type.members.filter((each) => each.name === name && each.summary.arity === summary.arity && isVirtual(each));
}

function nearest(classes: Node[], from: FileNode): Node[] {
  return classes.length < 2 ? classes : [nearestTo(from.path, classes)!];
}
