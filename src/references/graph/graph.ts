import { cached } from '../../collections.ts';
import { usesLombok } from '../lombok.ts';
import type { Unreadable } from '../source-cache.ts';
import { Classes } from './classes.ts';
import { Holders } from './holders.ts';
import { KnownClasses } from './known-classes.ts';
import { type FileNode, fileNode, NONE, type Node } from './nodes.ts';
import { LIST, type PackedFile } from './packed.ts';
import type { Vocabulary } from './vocabulary.ts';

/**
 * Who may use what in a whole tree, from the summaries alone. It errs towards too many users, since it goes by names
 * and by the classes that each file can get hold of. `usesIn` confirms or refutes one of its answers.
 */
export class Graph {
  readonly files = new Map<string, FileNode>();
  /** By id, which is the order of their files. */
  readonly nodes: Node[] = [];
  /** The files whose uses are unknown. */
  readonly unread = new Map<string, Unreadable>();
  readonly classes: Classes;
  readonly vocabulary: Vocabulary;
  readonly #holders: Holders;
  readonly #known: KnownClasses;
  readonly #namesakes: Holders;

  /**
   * Takes over the unchanged files of an earlier graph, which must not be used again. A file holds only what its own
   * summary says, so no answer depends on the earlier tree.
   */
  constructor(
    summaries: ReadonlyMap<string, PackedFile | Unreadable>,
    vocabulary: Vocabulary,
    earlier?: Graph['files'],
  ) {
    const classes: Node[] = [];
    for (const { 0: path, 1: summary } of summaries) {
      if (typeof summary === 'string') {
        this.unread.set(path, summary);
        continue;
      }
      const kept = earlier?.get(path);
      const file = kept?.summary === summary ? kept : fileNode(path, summary, vocabulary);
      file.id = this.files.size;
      this.files.set(path, file);
      for (let at = 0; at < file.nodes.length; at++) file.nodes[at]!.id = this.nodes.push(file.nodes[at]!) - 1;
      for (const type of file.classes) classes.push(type);
    }
    this.vocabulary = vocabulary;
    this.classes = new Classes(classes, this.nodes.length, vocabulary);
    const files = [...this.files.values()];
    this.#holders = new Holders(files, this.nodes, LIST.names, vocabulary.words.length);
    this.#namesakes = new Holders(files, this.nodes, LIST.name, vocabulary.words.length);
    this.#known = new KnownClasses(this.classes, this.nodes, this.files.size, vocabulary);
  }

  /** The elements that may name this one. For a constructor, those that may name its class. */
  usersOf(node: Node): readonly Node[] {
    const { kind, owner, summary, file } = node;
    if (kind === 'class') return this.#usersOfClasses(summary.nameId).get(node) ?? NONE;
    if (!owner) return file.nodes.filter((each) => each.summary.has(LIST.names, summary.nameId));
    if (summary.form === 'constructor') return this.usersOf(owner);
    const users = this.#usersOfMember(node, owner);
    if (kind !== 'field' || !usesLombok(file.imports)) return users;
    const holders = [summary.nameId, ...this.#known.accessorsOf(node)].flatMap((name) => this.#holders.of(name));
    return [...new Set([...users, ...holders.filter((each) => this.#known.has(each.file, owner))])];
  }

  #usersOfMember(node: Node, owner: Node): Node[] {
    const { kind, file } = node;
    const { nameId, visibility } = node.summary;
    const isVariableIn = ({ summary }: Node): boolean => kind === 'field' && summary.has(LIST.variables, nameId);
    if (visibility === 'private')
      return file.nodes.filter((each) => each !== node && (each.summary.has(LIST.names, nameId) || isVariableIn(each)));
    const all = this.#usersOfMembers(nameId).get(owner) ?? NONE;
    const users =
      visibility === 'package' || node.summary.has(LIST.names, nameId)
        ? all.filter(
            (user) => user !== node && (visibility !== 'package' || user.file.packageName === file.packageName),
          )
        : all;
    if (kind !== 'field') return users;
    // Only code that has the field in scope can name it without a receiver.
    const inScope: Node[] = [];
    for (const { nodes } of new Set(this.classes.descendantsOf(owner).map((heir) => heir.file)))
      for (const each of nodes) if (isVariableIn(each)) inScope.push(each);
    return users.length === 0 ? inScope : [...new Set([...users, ...inScope])];
  }

  readonly #usersOfClasses = cached((name: number) =>
    this.#sortHolders(name, (file) => this.classes.named(this.vocabulary.words[name]!, file)),
  );

  readonly #usersOfMembers = cached((name: number) => {
    const owners = new Set<number>();
    for (const { kind, owner } of this.#namesakes.of(name)) if (owner && kind !== 'class') owners.add(owner.id);
    const declarers = new Int32Array(owners).sort();
    return this.#sortHolders(name, (file) => this.#known.among(declarers, file));
  });

  /** The holders of a name, by the classes that it may concern in their files. */
  #sortHolders(name: number, classesIn: (file: FileNode) => Node[]): Map<Node, Node[]> {
    const users = new Map<Node, Node[]>();
    const holders = this.#holders.of(name);
    for (let start = 0, end = 0; start < holders.length; start = end) {
      const { file } = holders[start]!;
      while (end < holders.length && holders[end]!.file === file) end++;
      const classes = classesIn(file);
      for (let place = 0; place < classes.length; place++) {
        const found = users.get(classes[place]!);
        if (found) for (let at = start; at < end; at++) found.push(holders[at]!);
        else users.set(classes[place]!, holders.slice(start, end));
      }
    }
    return users;
  }
}
