import { addTo } from '../../collections.ts';
import { isCapitalised } from '../../java/tokens.ts';
import { accessorsOf, usesLombok } from '../lombok.ts';
import type { Unreadable } from '../source-cache.ts';
import { Classes } from './classes.ts';
import { cached, type FileNode, fileNode, NONE, type Node, wordsOf } from './nodes.ts';
import type { FileSummary } from './summary.ts';

/**
 * Who may use what in a whole tree, from the summaries alone. It errs towards too many users, since it goes by names
 * and by the classes that each file can get hold of. `usesIn` confirms or refutes one of its answers.
 */
export class Graph {
  readonly files = new Map<string, FileNode>();
  /** The files whose uses are unknown. */
  readonly unread = new Map<string, Unreadable>();
  readonly classes: Classes;
  /** By name, in the order of their files. */
  readonly #holders = new Map<string, Node[]>();
  /** By name, the classes that have a member of that name. */
  readonly #declarers = new Map<string, Node[]>();

  constructor(summaries: ReadonlyMap<string, FileSummary | Unreadable>) {
    const classes: Node[] = [];
    for (const { 0: path, 1: summary } of summaries) {
      if (typeof summary === 'string') this.unread.set(path, summary);
      else this.files.set(path, fileNode(path, summary));
      for (const node of this.files.get(path)?.nodes ?? NONE) {
        const { names } = node.summary;
        for (let at = 0; at < names.length; at++) addTo(this.#holders, names[at]!, node);
        if (node.kind === 'class') classes.push(node);
        else if (node.owner && this.#declarers.get(node.name)?.at(-1) !== node.owner)
          addTo(this.#declarers, node.name, node.owner);
      }
    }
    this.classes = new Classes(classes);
  }

  /** The elements that may name this one. For a constructor, those that may name its class. */
  usersOf(node: Node): Node[] {
    const { name, kind, owner, summary, file } = node;
    if (kind === 'class') return this.#usersOfClasses(name).get(node) ?? NONE;
    if (!owner) return file.nodes.filter((each) => holds(each, name));
    if (summary.form === 'constructor') return this.usersOf(owner);
    if (kind === 'field' && usesLombok(file.imports)) {
      const holders = [name, ...accessorsOf(name)].flatMap((each) => this.#holders.get(each) ?? NONE);
      return [
        ...new Set([
          ...this.#usersOfMember(node, owner),
          ...holders.filter((each) => this.#knownIn(each.file).has(owner)),
        ]),
      ];
    }
    return this.#usersOfMember(node, owner);
  }

  #usersOfMember(node: Node, owner: Node): Node[] {
    const { name, kind, summary, file } = node;
    if (summary.visibility === 'private') return file.nodes.filter((each) => each !== node && holds(each, name, kind));
    const users = (this.#usersOfMembers(name).get(owner) ?? NONE).filter(
      (user) => user !== node && (summary.visibility !== 'package' || user.file.packageName === file.packageName),
    );
    if (kind !== 'field') return users;
    // Only code that has the field in scope can name it without a receiver.
    const inScope = [...new Set(this.classes.descendantsOf(owner).map((heir) => heir.file))].flatMap(
      ({ nodes }) => nodes,
    );
    return [...new Set([...users, ...inScope.filter((each) => each.summary.variables.includes(name))])];
  }

  readonly #usersOfClasses = cached((name: string) =>
    this.#sortHolders(name, (file) => this.classes.named(name, file)),
  );

  readonly #usersOfMembers = cached((name: string) => {
    const all = this.#declarers.get(name) ?? NONE;
    const declarers = new Set(all);
    return this.#sortHolders(name, (file) => {
      const known = this.#knownIn(file);
      if (all.length < known.size) return all.filter((type) => known.has(type));
      const found: Node[] = [];
      for (const type of known) if (declarers.has(type)) found.push(type);
      return found;
    });
  });

  /** The holders of a name, by the classes that it may concern in their files. */
  #sortHolders(name: string, classesIn: (file: FileNode) => Node[]): Map<Node, Node[]> {
    const users = new Map<Node, Node[]>();
    let file: FileNode | undefined;
    let classes = NONE;
    for (const holder of this.#holders.get(name) ?? NONE) {
      if (holder.file !== file) classes = classesIn(holder.file);
      file = holder.file;
      for (const type of classes) addTo(users, type, holder);
    }
    return users;
  }

  /** The classes whose members a file can name: those that it names, and the types of the members that it names. */
  readonly #knownIn = cached((file: FileNode) => {
    const known = new Set<Node>();
    const words = wordsOf(file);
    const learn = (types: readonly Node[]): void => {
      for (const type of types)
        if (!known.has(type)) for (const each of this.classes.ancestorsOf(type)) known.add(each);
    };
    learn(file.nodes.filter(({ kind }) => kind === 'class'));
    for (const word of words) if (isCapitalised(word) || word[0] === '$') learn(this.classes.named(word, file));
    for (const type of known) {
      if (type.file === file) continue;
      learn(this.#typesInHeader(type));
      for (const { name, types } of this.#typedMembers(type)) if (words.has(name)) learn(types);
    }
    return known;
  });

  /** The members of a class that can give a caller an object of one of the tree's classes. */
  readonly #typedMembers = cached((type: Node) => {
    const meaningOf = cached((name: string) => this.classes.named(name, type.file));
    return type.members.flatMap(({ name, kind, summary }) => {
      const types = kind === 'class' ? NONE : summary.types.flatMap(meaningOf);
      if (types.length === 0) return [];
      const names = kind === 'field' && usesLombok(type.file.imports) ? [name, ...accessorsOf(name)] : [name];
      return names.map((each) => ({ name: each, types }));
    });
  });

  /** Type arguments, bounds and a record's components: what its members give where they have no type of their own. */
  readonly #typesInHeader = cached(({ summary, file }: Node) =>
    summary.names.flatMap((name) => (summary.annotations.includes(name) ? NONE : this.classes.named(name, file))),
  );
}

function holds({ summary }: Node, name: string, kind?: Node['kind']): boolean {
  return summary.names.includes(name) || (kind === 'field' && summary.variables.includes(name));
}
