import { LRUCache } from 'lru-cache';
import { BatchProcess } from './batch.ts';
import type { Location } from './location.ts';
import type { BlobStore, FileVersion, TreeEntry } from './types.ts';

export interface GitObject {
  type: string;
  content: Buffer;
}

const OBJECT_ID = /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/;
const CACHED_TREE_ENTRIES = 100_000;
const NEWLINE = 10;

export function isObjectId(text: string): boolean {
  return OBJECT_ID.test(text);
}

/** Guards every id on its way to git, where other text could be an option or a second request. */
export function objectId(text: string): string {
  if (!isObjectId(text)) throw new TypeError(`Not a full object id: ${JSON.stringify(text)}`);
  return text;
}

/** Reads objects through one `git cat-file`. Requests made together are pipelined. */
export class ObjectReader implements BlobStore {
  readonly #contents: BatchProcess;
  readonly #checks: BatchProcess;
  readonly #idBytes: number;
  readonly #roots = new LRUCache<string, Promise<string>>({ max: 4096 });
  readonly #trees = new LRUCache<string, readonly TreeEntry[]>({
    maxSize: CACHED_TREE_ENTRIES,
    sizeCalculation: (entries) => entries.length + 1,
  });

  constructor(location: Location) {
    this.#contents = new BatchProcess(location.sandbox, ['cat-file', '--batch'], frameObject);
    this.#checks = new BatchProcess(location.sandbox, ['cat-file', '--batch-check'], frameLine);
    this.#idBytes = location.hash === 'sha1' ? 20 : 32;
  }

  async read(id: string): Promise<GitObject | null> {
    const reply = await this.#contents.request(`${objectId(id)}\n`);
    const start = reply.indexOf(NEWLINE) + 1;
    if (start === reply.length) return null;
    return { type: reply.toString('latin1', 0, start).split(' ')[1]!, content: reply.subarray(start, -1) };
  }

  async has(id: string): Promise<boolean> {
    return !(await this.#checks.request(`${objectId(id)}\n`)).includes(' missing');
  }

  async readBlob(id: string): Promise<Buffer | null> {
    const object = await this.read(id);
    return object?.type === 'blob' ? object.content : null;
  }

  async readTree(id: string): Promise<readonly TreeEntry[] | null> {
    const root = this.#roots.get(id);
    const tree = root ? await root : id;
    const cached = this.#trees.get(tree);
    if (cached) return cached;
    const object = await this.read(tree);
    if (object?.type === 'commit') {
      this.#roots.set(id, Promise.resolve(this.#rootOf(object.content)));
      return this.readTree(id);
    }
    if (object?.type !== 'tree') return null;
    const entries = parseTree(object.content, this.#idBytes);
    this.#trees.set(tree, entries);
    return entries;
  }

  /** A commit's tree. Any other id stands for itself. */
  treeOf(id: string): Promise<string> {
    let root = this.#roots.get(id);
    if (!root) {
      root = this.#readRoot(id);
      this.#roots.set(id, root);
    }
    return root;
  }

  /** The blob at a path of a commit or tree. */
  async findBlob(root: string, path: string): Promise<string | null> {
    let entry: TreeEntry | undefined = { name: '', id: root, kind: 'tree' };
    for (const name of path.split('/')) {
      if (entry?.kind !== 'tree') return null;
      entry = (await this.readTree(entry.id))?.find((candidate) => candidate.name === name);
    }
    return entry?.kind === 'blob' ? entry.id : null;
  }

  async listFiles(root: string, prefix = ''): Promise<FileVersion[]> {
    const entries = (await this.readTree(root)) ?? [];
    const nested = entries.map(({ name, id, kind }) =>
      kind === 'tree' ? this.listFiles(id, `${prefix}${name}/`) : [{ path: prefix + name, blob: id }],
    );
    return (await Promise.all(nested)).flat();
  }

  async close(): Promise<void> {
    await Promise.all([this.#contents.close(), this.#checks.close()]);
  }

  async #readRoot(id: string): Promise<string> {
    let object: GitObject | null = null;
    try {
      object = await this.read(id);
      return object?.type === 'commit' ? this.#rootOf(object.content) : id;
    } finally {
      // A later fetch may bring it.
      if (object?.type !== 'commit') this.#roots.delete(id);
    }
  }

  #rootOf(commit: Buffer): string {
    return commit.toString('latin1', 'tree '.length, 'tree '.length + this.#idBytes * 2);
  }
}

function frameLine(data: Buffer): number {
  return data.indexOf(NEWLINE) + 1 || -1;
}

function frameObject(data: Buffer): number {
  const header = frameLine(data);
  if (header < 0) return -1;
  const size = data.toString('latin1', 0, header - 1).split(' ')[2];
  return size === undefined ? header : header + Number(size) + 1;
}

function parseTree(content: Buffer, idBytes: number): TreeEntry[] {
  const entries: TreeEntry[] = [];
  for (let at = 0; at < content.length; ) {
    let space = at;
    while (space < content.length && content[space] !== 0x20) space++;
    let end = space;
    while (end < content.length && content[end] !== 0) end++;
    // Modes are 40000 for a tree, 100xxx for a file, 120000 for a link and 160000 for a submodule.
    const kind = content[space - 5] === 0x34 ? 'tree' : content[space - 5] === 0x30 ? 'blob' : null;
    at = end + 1 + idBytes;
    if (!kind) continue;
    entries.push({ name: content.toString('utf8', space + 1, end), id: content.toString('hex', end + 1, at), kind });
  }
  return entries;
}
