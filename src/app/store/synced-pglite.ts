// PGlite as it comes never syncs: it starts Postgres with fsync off, and its file system has no fsync to call.
import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';

/** Windows cannot sync a folder, and NTFS journals names by itself. */
const SYNCS_FOLDERS = process.platform !== 'win32';

/** The part of Emscripten's file system for Node that is extended here. */
interface Emscripten {
  NODEFS: {
    stream_ops: { fsync?(stream: { nfd: number; node: object }): number };
    realPath(node: object): string;
    tryFSOperation(operation: () => void): void;
  };
}

class SyncedFS extends NodeFS {
  override async init(...parameters: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.push((module) => {
      const { NODEFS } = module as unknown as Emscripten;
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        NODEFS.tryFSOperation(() => {
          if (SYNCS_FOLDERS || fs.fstatSync(nfd).isFile()) fs.fsyncSync(nfd);
          // Postgres syncs the names of its logs, but trusts that a new table's name is saved with its bytes.
          const folder = dirname(NODEFS.realPath(node));
          if (basename(folder) !== 'pg_wal') syncFolder(folder);
        });
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

/** A PGlite whose commits are on the disk when they return. */
export class SyncedPGlite extends PGlite {
  /** Why Postgres gave up, as it does when it cannot write its log. Another query would then spin for ever. */
  crash: Error | null = null;

  constructor(directory: string) {
    // The default for the log is fdatasync, which Emscripten answers without asking the file system.
    const startParams = [...PGlite.defaultStartParams.filter((each) => each !== '-F'), '-c', 'wal_sync_method=fsync'];
    super({ fs: new SyncedFS(directory), startParams });
  }

  override async execProtocolStream(...parameters: Parameters<PGlite['execProtocolStream']>) {
    if (this.crash) throw this.crash;
    try {
      return await super.execProtocolStream(...parameters);
    } catch (error) {
      if (/^(FATAL|PANIC)$/.test((error as { severity?: string }).severity ?? '')) this.crash = error as Error;
      throw error;
    }
  }

  /** After a crash it only lets go of the files, and the next start replays the log. */
  override async close(): Promise<void> {
    await (this.crash ? this.fs?.closeFs() : super.close());
  }
}

/** For what was written without syncing: a new database, one from a backup, or one that an older version left. */
export function syncTree(directory: string): void {
  for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(join(directory, entry.name));
    // Windows syncs only what is open for writing.
    else if (entry.isFile()) sync(join(directory, entry.name), 'r+');
  }
  syncFolder(directory);
}

/** Makes the names in it last. */
export function syncFolder(directory: string): void {
  if (SYNCS_FOLDERS) sync(directory, 'r');
}

function sync(path: string, flags: string): void {
  const descriptor = fs.openSync(path, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
