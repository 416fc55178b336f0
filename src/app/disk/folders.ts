import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { type RepositoryKey, repositoryPath } from '../tasks.ts';

const REPOSITORIES = 'repositories';

/** All that a worker keeps of one repository. Any of it can be rebuilt. */
export interface Folder {
  root: string;
  /** A bare clone. */
  git: string;
  /** The index and the tracker's records. */
  cache: string;
}

export function folderOf(dataDirectory: string, key: RepositoryKey): Folder {
  const root = join(dataDirectory, REPOSITORIES, repositoryPath(key));
  return { root, git: join(root, 'git'), cache: join(root, 'cache') };
}

interface Entry {
  key: RepositoryKey;
  usedAt: number;
  bytes: number;
}

/** The repositories on this worker's disk, under `DATA_DIR/repositories/<installation>/<repository>`. */
export class Folders {
  readonly #data: string;
  readonly #trash: string;
  readonly #onRemove: (folder: Folder) => void;
  readonly #users = new Map<string, number>();
  #measured = new Map<string, Entry>();

  constructor(dataDirectory: string, onRemove: (folder: Folder) => void) {
    this.#data = dataDirectory;
    this.#trash = join(dataDirectory, 'trash');
    this.#onRemove = onRemove;
  }

  /** The folder is safe from eviction during `work`. */
  async use<Result>(key: RepositoryKey, work: (folder: Folder) => Promise<Result>): Promise<Result> {
    const folder = folderOf(this.#data, key);
    this.#users.set(folder.root, (this.#users.get(folder.root) ?? 0) + 1);
    try {
      await mkdir(folder.root, { recursive: true, mode: 0o700 });
      return await work(folder);
    } finally {
      await utimes(folder.root, new Date(), new Date()).catch(() => {});
      const others = this.#users.get(folder.root)! - 1;
      if (others > 0) this.#users.set(folder.root, others);
      else this.#users.delete(folder.root);
    }
  }

  /** Moves it away first, so that a crash leaves no half of a clone. */
  async remove(key: RepositoryKey): Promise<void> {
    const folder = folderOf(this.#data, key);
    this.#onRemove(folder);
    await mkdir(this.#trash, { recursive: true, mode: 0o700 });
    const doomed = join(this.#trash, randomUUID());
    await rename(folder.root, doomed).catch(ifMissing(undefined));
    await rm(doomed, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Removes what has no row any more. That is how an uninstall reaches the disk of every worker. */
  async sweep(known: () => Promise<RepositoryKey[]>): Promise<void> {
    // The disk is read first, since a new repository gets its row before its folder.
    const present = await this.list();
    const wanted = new Set((await known()).map(repositoryPath));
    for (const key of present) if (!wanted.has(repositoryPath(key))) await this.remove(key);
    for (const name of await names(this.#trash)) await rm(join(this.#trash, name), { recursive: true, force: true });
  }

  /** Removes the least recently used until the rest fit. Returns their size. */
  async evict(limit: number): Promise<number> {
    const entries: Entry[] = [];
    for (const key of await this.list()) entries.push(await this.#measure(key));
    this.#measured = new Map(entries.map((entry) => [repositoryPath(entry.key), entry]));
    let total = entries.reduce((sum, entry) => sum + entry.bytes, 0);
    for (const { key, bytes } of entries.sort((a, b) => a.usedAt - b.usedAt)) {
      if (total <= limit) break;
      if (this.#users.has(folderOf(this.#data, key).root)) continue;
      await this.remove(key);
      total -= bytes;
    }
    return total;
  }

  async list(): Promise<RepositoryKey[]> {
    const root = join(this.#data, REPOSITORIES);
    const keys: RepositoryKey[] = [];
    for (const installation of await numbers(root)) {
      for (const id of await numbers(join(root, String(installation)))) keys.push({ installation, id });
    }
    return keys;
  }

  /** Walks a folder only if it has been used since the last time. */
  async #measure(key: RepositoryKey): Promise<Entry> {
    const { root } = folderOf(this.#data, key);
    const usedAt = (await stat(root).catch(ifMissing(null)))?.mtimeMs ?? 0;
    const last = this.#measured.get(repositoryPath(key));
    if (last?.usedAt === usedAt && !this.#users.has(root)) return last;
    let bytes = 0;
    for (const name of await readdir(root, { recursive: true }).catch(ifMissing([]))) {
      bytes += (await stat(join(root, name)).catch(ifMissing(null)))?.size ?? 0;
    }
    return { key, usedAt, bytes };
  }
}

function names(directory: string): Promise<string[]> {
  return readdir(directory).catch(ifMissing([]));
}

async function numbers(directory: string): Promise<number[]> {
  return (await names(directory)).filter((name) => /^\d+$/.test(name)).map(Number);
}

function ifMissing<Value>(value: Value): (error: NodeJS.ErrnoException) => Value {
  return (error) => {
    if (error.code === 'ENOENT') return value;
    throw error;
  };
}
