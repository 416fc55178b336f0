/** Modules and build flavours can each have a class of one name; a file means the one that it shares most folders with. */
export function nearestTo<Class extends { file: { path: string } }>(path: string, classes: Class[]): Class | null {
  function shared({ file }: Class): number {
    let length = 0;
    while (length < path.length && file.path[length] === path[length]) length++;
    return length;
  }
  return classes.sort((a, b) => shared(b) - shared(a) || (a.file.path < b.file.path ? -1 : 1))[0] ?? null;
}
