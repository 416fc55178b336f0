const POINTER = 'version https://git-lfs.github.com/spec/v1';

/** For a file in Git LFS, git holds only a pointer to the content. */
export function isLfsPointer(blob: Buffer): boolean {
  return blob.toString('latin1', 0, POINTER.length) === POINTER;
}
