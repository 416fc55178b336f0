import { groupBy } from '../../collections.ts';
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
  /** Filled on first use, by `membersNamed`. */
  byName: Map<string, Node[]> | null;
}

export const NONE: Node[] = [];

const KINDS = new Map<string, Node['kind']>([
  ['method', 'method'],
  ['constructor', 'method'],
  ['initialiser', 'method'],
  ['field', 'field'],
  ['constant', 'field'],
]);

export function fileNode(path: string, { packageName, imports, elements }: FileSummary): FileNode {
  const file: FileNode = { path, packageName, imports, nodes: [] };
  for (const summary of elements) {
    const kind = KINDS.get(summary.form) ?? 'class';
    const owner = summary.owner < 0 ? null : file.nodes[summary.owner]!;
    const members = kind === 'class' ? [] : NONE;
    const node: Node = {
      name: summary.name,
      kind,
      summary,
      file,
      index: file.nodes.length,
      owner,
      members,
      byName: null,
    };
    file.nodes.push(node);
    owner?.members.push(node);
  }
  return file;
}

export function membersNamed(type: Node, name: string): Node[] {
  type.byName ??= groupBy(type.members, (member) => member.name);
  return type.byName.get(name) ?? NONE;
}

export function qualifiedNameOf({ name, owner, file }: Node): string {
  const prefix = owner ? qualifiedNameOf(owner) : file.packageName;
  return prefix ? `${prefix}.${name}` : name;
}

/** Every name in a file, with the classes that it imports from. */
export function wordsOf({ imports, nodes }: FileNode): Set<string> {
  const words = new Set(imports.join().match(/\b[A-Z]\w*/g));
  for (const { summary } of nodes) {
    for (const name of summary.names) words.add(name);
    for (const name of summary.variables) words.add(name);
  }
  return words;
}

/** Keeps a function's answers. */
export function cached<Key, Value>(answer: (key: Key) => Value): (key: Key) => Value {
  const answers = new Map<Key, Value>();
  return (key) => {
    let value = answers.get(key);
    if (value === undefined) {
      value = answer(key);
      answers.set(key, value);
    }
    return value;
  };
}
