export interface FileVersion {
  path: string;
  blob: string;
}

/** A run of changed lines. Starts count from 1; an empty side starts at the line that follows it. */
export interface Hunk {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

/** One changed file. Git's rename detection pairs Java files only. */
export interface FileDiff {
  before: FileVersion | null;
  after: FileVersion | null;
  /** Null for a file that is not Java, and for a Java file that git cannot diff: missing, binary or too large. */
  hunks: Hunk[] | null;
}

export interface TreeDiff {
  /** A commit or tree; null stands for the empty tree. */
  before: string | null;
  after: string;
  files: FileDiff[];
}

export interface Patch {
  files: FileDiff[];
  /** A digest of the Java text added and deleted, wherever it lies. Null without such text. */
  patchId: string | null;
  /** The new trees of the folders that changed, for reading ahead. */
  folders: string[];
}

export interface TreeEntry {
  name: string;
  id: string;
  /** Symbolic links and submodules are left out of trees, so nothing follows them. */
  kind: 'blob' | 'tree';
}

/** Reads objects by id. Null means that the object is missing, as in a partial clone. */
export interface ObjectStore {
  readBlob(id: string): Promise<Buffer | null>;
  /** Takes a tree's or a commit's id. Results are cached, and must not be changed. */
  readTree(id: string): Promise<readonly TreeEntry[] | null>;
}

export interface Person {
  name: string;
  email: string;
}

/** Times are seconds since the epoch. The author is as recorded, without `.mailmap`. */
export interface Commit {
  id: string;
  tree: string;
  /** Empty for a root, and at the boundary of a shallow clone. */
  parents: string[];
  author: Person;
  authoredAt: number;
  committedAt: number;
  message: string;
}

/** A tag or a branch, peeled to its commit. */
export interface Ref {
  /** Without `refs/tags/`, `refs/heads/` or `refs/remotes/`. */
  name: string;
  commit: string;
  committedAt: number;
  /** When an annotated tag was made; otherwise null. */
  taggedAt: number | null;
}

/** `A..B`, or one revision when `from` is null. Both are commit ids. */
export interface Range {
  from: string | null;
  to: string;
}
