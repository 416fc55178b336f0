import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, openAsBlob } from 'node:fs';
import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { createClient, type SupabaseClient, type WebSocketLikeConstructor } from '@supabase/supabase-js';
import { create, extract } from 'tar';
import WebSocket from 'ws';
import { UserError } from '../../errors.ts';
import { baseName } from '../../words.ts';
import { type RepositoryKey, repositoryPath } from '../tasks.ts';
import type { Folder } from './folders.ts';

export const BUCKET = 'foreshock-indexes';
/** Its time says when this folder was last sent or restored. */
const STAMP = 'snapshot';
const RESAVE_MS = 24 * 60 * 60_000;
const TRANSFER_MS = 10 * 60_000;
const PAGE = 100;
/** Storage gives this as the answer's status, or inside an answer of 400. */
const TOO_LARGE = '413';

/** Copies of indexes in a private Supabase Storage bucket, from which a worker with an empty disk starts. */
export class Snapshots {
  readonly #storage: SupabaseClient['storage'];

  constructor(url: string, key: string) {
    this.#storage = createClient(url, key, {
      auth: { persistSession: false, autoRefreshToken: false },
      // Never used, but the client refuses to start on Node 20 without one.
      realtime: { transport: WebSocket as unknown as WebSocketLikeConstructor },
      global: { fetch: (input, init) => fetch(input, { ...init, signal: AbortSignal.timeout(TRANSFER_MS) }) },
    }).storage;
  }

  /** Creates the bucket if need be. An index holds names from private code, so a public bucket is refused. */
  async prepare(): Promise<void> {
    let bucket = await this.#storage.getBucket(BUCKET);
    if (bucket.error) {
      // This fails harmlessly when another worker was quicker.
      const created = await this.#storage.createBucket(BUCKET, { public: false });
      bucket = await this.#storage.getBucket(BUCKET);
      if (bucket.error) {
        const message = `Cannot use Supabase Storage: ${(created.error ?? bucket.error).message}.`;
        throw new UserError('storage-unusable', message, 'Check SUPABASE_URL and SUPABASE_SECRET_KEY.');
      }
    }
    if (bucket.data.public) {
      throw new UserError('bucket-public', `The bucket ${BUCKET} is public.`, 'Make it private, or delete it.');
    }
  }

  /** At most once a day: a new worker indexes the rest itself. */
  async save(key: RepositoryKey, folder: Folder): Promise<void> {
    const stamp = await stat(join(folder.root, STAMP)).catch(() => null);
    if (stamp && Date.now() - stamp.mtimeMs < RESAVE_MS) return;
    await this.prepare();
    const archive = join(folder.root, `${randomUUID()}.tgz`);
    try {
      const files = create({ cwd: folder.cache, portable: true, filter: (path) => !path.endsWith('.lock') }, ['.']);
      // Node's gzip runs on other threads. That of `tar` would block this one.
      await pipeline(files, createGzip(), createWriteStream(archive));
      const content = await openAsBlob(archive, { type: 'application/gzip' });
      const { error } = await this.#storage.from(BUCKET).upload(objectPath(key), content, { upsert: true });
      // An index above the project's limit for one file must not be sent again at every refresh.
      if (!error || [String(error.status), error.statusCode].includes(TOO_LARGE))
        await writeFile(join(folder.root, STAMP), '');
      if (error) throw error;
    } finally {
      await rm(archive, { force: true });
    }
  }

  /** Does nothing if the folder has an index, or the bucket has none. */
  async restore(key: RepositoryKey, folder: Folder): Promise<void> {
    if (existsSync(folder.cache)) return;
    const { data, error } = await this.#storage.from(BUCKET).download(objectPath(key)).asStream();
    // Storage reports a missing object as 400 or as 404.
    if (error && (error.status === 400 || error.status === 404)) return;
    if (error) throw error;
    const draft = join(folder.root, randomUUID());
    try {
      await mkdir(draft);
      await pipeline(Readable.from(data), createGunzip(), extract({ cwd: draft, strict: true }));
      await rename(draft, folder.cache);
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
    await writeFile(join(folder.root, STAMP), '');
  }

  /** Removes it, and lets the next refresh send another. */
  async discard(key: RepositoryKey, folder: Folder): Promise<void> {
    await rm(join(folder.root, STAMP), { force: true });
    await this.remove(key.installation, [key.id]);
  }

  /** Null stands for all of the installation's repositories. */
  async remove(installation: number, repositories: number[] | null): Promise<void> {
    const paths = repositories?.map((id) => objectPath({ installation, id })) ?? (await this.#list(installation));
    for (let start = 0; start < paths.length; start += PAGE) {
      const { error } = await this.#storage.from(BUCKET).remove(paths.slice(start, start + PAGE));
      if (error) throw error;
    }
  }

  async #list(installation: number): Promise<string[]> {
    const paths: string[] = [];
    for (;;) {
      const page = { limit: PAGE, offset: paths.length };
      const { data, error } = await this.#storage.from(BUCKET).list(`${installation}/`, page);
      if (error) throw error;
      if (data.length === 0) return paths;
      paths.push(...data.map(({ name }) => `${installation}/${baseName(name)}`));
    }
  }
}

function objectPath(key: RepositoryKey): string {
  return `${repositoryPath(key)}.tgz`;
}
