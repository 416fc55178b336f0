import { groupBy } from '../../collections.ts';
import { elementsOf, FILE, fileList, type PackedElement, type PackedFile, spell } from './packed.ts';
import type { Vocabulary } from './vocabulary.ts';

/** It passes from one tree's graph to the next, so it must hold nothing that depends on another file. */
export interface FileNode {
  /** Its place among the present graph's files. */
  id: number;
  path: string;
  summary: PackedFile;
  packageName: string;
  imports: readonly string[];
  /** The id of each import's last part. */
  importedNames: Int32Array;
  /** The ids of its names, and of the classes that it imports from. */
  words: Int32Array;
  /** Parallel to `SourceFile.elements`. */
  nodes: Node[];
  classes: Node[];
}

/** A class, method or field, as far as its file's summary tells. */
export interface Node {
  /** Its place in the present graph's `nodes`. */
  id: number;
  name: string;
  kind: 'class' | 'method' | 'field';
  summary: PackedElement;
  file: FileNode;
  index: number;
  owner: Node | null;
  members: Node[];
  /** Filled on first use, by `membersNamed`. */
  byName: Map<string, Node[]> | null;
  /** Filled on first use, by `qualifiedNameOf`. */
  qualifiedName: string | null;
}

export const NONE: Node[] = [];

const KINDS = new Map<string, Node['kind']>([
  ['method', 'method'],
  ['constructor', 'method'],
  ['initialiser', 'method'],
  ['field', 'field'],
  ['constant', 'field'],
]);

export function fileNode(path: string, packed: PackedFile, vocabulary: Vocabulary): FileNode {
  const file: FileNode = {
    id: -1,
    path,
    summary: packed,
    packageName: vocabulary.words[fileList(packed, FILE.package)[0]!]!,
    imports: spell(fileList(packed, FILE.imports), vocabulary.words),
    importedNames: fileList(packed, FILE.importedNames),
    words: fileList(packed, FILE.words),
    nodes: [],
    classes: [],
  };
  for (const summary of elementsOf(packed, vocabulary)) {
    const kind = KINDS.get(summary.form) ?? 'class';
    const owner = summary.owner < 0 ? null : file.nodes[summary.owner]!;
    const members = kind === 'class' ? [] : NONE;
    const node: Node = {
      id: -1,
      name: summary.name,
      kind,
      summary,
      file,
      index: file.nodes.length,
      owner,
      members,
      byName: null,
      qualifiedName: null,
    };
    file.nodes.push(node);
    if (kind === 'class') file.classes.push(node);
    owner?.members.push(node);
  }
  return file;
}

export function membersNamed(type: Node, name: string): Node[] {
  type.byName ??= groupBy(type.members, (member) => member.name);
  return type.byName.get(name) ?? NONE;
}

export function qualifiedNameOf(node: Node): string {
  if (node.qualifiedName === null) {
    const prefix = node.owner ? qualifiedNameOf(node.owner) : node.file.packageName;
    node.qualifiedName = prefix ? `${prefix}.${node.name}` : node.name;
  }
  return node.qualifiedName;
}

/** As `cached`, for the `count` nodes or files of one graph, and several times as quick. */
export function cachedById<Key extends { id: number }, Value>(
  count: number,
  answer: (key: Key) => Value,
): (key: Key) => Value {
  const answers = new Array<Value | undefined>(count).fill(undefined);
  return (key) => (answers[key.id] ??= answer(key));
}
