export interface FileVersion {
  path: string;
  /** For a link, the blob that holds its target. For a submodule, a commit of another repository. */
  blob: string;
  /** Absent for a plain file. Only diffs give it. */
  mode?: 'executable' | 'link' | 'submodule';
}

/** A run of changed lines. Starts count from 1; an empty side starts at the line that follows it. */
export interface Hunk {
  oldStart: number;
  oldCount: number;
  newStart: number;
  newCount: number;
}

/**
 * One changed file, link or submodule. One that turns into another of the three is deleted and added. Renames are found
 * only among the files whose hunks were asked for.
 */
export interface FileDiff {
  before: FileVersion | null;
  after: FileVersion | null;
  /** Null unless they were asked for, and for a file that git cannot diff: missing, binary or too large. */
  hunks: Hunk[] | null;
}

/** Every file that differs between two trees. */
export interface TreeDiff {
  /** A commit or tree; null stands for the empty tree. */
  before: string | null;
  after: string;
  files: FileDiff[];
}

export interface Patch {
  files: FileDiff[];
  /** A digest of the text that the hunks add and delete, wherever it lies. Null without such text. */
  patchId: string | null;
  /** The text of the files' hunks, for `applyPatch`. */
  texts: Map<FileDiff, Buffer>;
}

export interface TreeEntry {
  name: string;
  id: string;
  /** Symbolic links and submodules are left out of trees, so nothing follows them. */
  kind: 'blob' | 'tree';
}

export interface BlobStore {
  /** Null means that the blob is missing, as in a partial clone. */
  readBlob(id: string): Promise<Buffer | null>;
}

/** All that the analysis of a change reads of a repository. */
export interface ObjectStore extends BlobStore {
  /** The files that differ between two commits or trees, without hunks or renames. Null is the empty tree. */
  changedFiles(before: string | null, after: string): Promise<FileDiff[]>;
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
