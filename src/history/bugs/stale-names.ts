import { fileKind } from '../../builds/file-kinds.ts';
import type { Change, Place } from '../../changes/types.ts';
import { isRegularFile } from '../../git/modes.ts';
import { gitRecords, noneOnStatusOne } from '../../git/process.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileVersion } from '../../git/types.ts';
import type { ElementTouch, History, IndexedCommit } from '../types.ts';
import { isCompound, javaPattern, namesIn, pathSpellings, pinnedNamesIn, spellingsOf } from './spellings.ts';

/** A fix of more files than this is searched in the first of them only. */
const MOST_FILES = 50;
const LARGEST_FILE_BYTES = 1024 * 1024;
/** Of the commits that renamed, moved or removed something, only the newest are read. */
const MOST_READ_COMMITS = 2000;

/** An edit that removes more names than this rewrites its file, and some of them match a lost one by chance. */
const SMALL_EDIT = 10;

const RENAME = /Rename (Class|Method|Attribute|Parameter)$/;

/** A commit that took a name out of Java while a file that the compiler does not check went on using it. */
export interface StaleName {
  commit: string;
  /** The declarations, as numbered in that commit. A removed one has no line there. */
  lines: Place[];
  /** The fix puts the new name in the old one's place, or pins the old one. Otherwise it only drops the old name. */
  followed: boolean;
  /** The file used the old name at that commit already. */
  usedThen: boolean;
}

/** The names that a fix takes out of one template, resource or Java file's strings, and those that it puts in. */
interface NameEdit {
  path: string;
  removed: Set<string>;
  added: Set<string>;
  /** Those that its annotations give for the first time. */
  pinned: Set<string>;
  small: boolean;
}

/** A declaration that lost its name, with the spellings that other files may have for it. */
interface LostName {
  old: string[];
  /** Empty if it was removed. */
  current: string[];
  place: Place | null;
}

/** The ancestors whose renames, moves and removals a fix catches up with outside compiled code, newest first. */
export async function staleNames(
  history: History,
  fix: IndexedCommit,
  ignored: (path: string) => boolean,
): Promise<StaleName[]> {
  const [parent] = fix.parents;
  const edits = parent ? await nameEdits(history.repository, parent, fix.id, ignored) : [];
  if (edits.length === 0) return [];
  const renamers = history
    .ancestry(parent!)
    .commits.filter(({ id }) => history.touches(id).elements.some(mayLoseName))
    .slice(-MOST_READ_COMMITS);
  const found: StaleName[] = [];
  /** What each spelling became in later renames. */
  const renamedTo = new Map<string, string[]>();
  for (const { id } of renamers.reverse()) {
    const lost = lostNames((await history.record(id)).change).map((name) => ({
      ...name,
      current: name.current.flatMap((spelling) => [spelling, ...(renamedTo.get(spelling) ?? [])]),
    }));
    for (const edit of edits) {
      const stale = pinnedIn(id, edit, lost) ?? (await staleIn(history.repository, parent!, id, edit, lost));
      if (stale) found.push(stale);
    }
    for (const { old, current } of lost) for (const spelling of old) renamedTo.set(spelling, [...new Set(current)]);
  }
  return found;
}

/** An annotation gives a renamed declaration of the same file its old name back. Only the newest such rename counts. */
function pinnedIn(commit: string, { path, pinned }: NameEdit, lost: readonly LostName[]): StaleName | null {
  const renamed = lost.filter(({ old, place }) => place?.path === path && old.some((spelling) => pinned.has(spelling)));
  for (const spelling of renamed.flatMap(({ old }) => old)) pinned.delete(spelling);
  const lines = renamed.map(({ place }) => place!);
  return lines.length > 0 ? { commit, lines, followed: true, usedThen: true } : null;
}

/** Takes the names that it explains out of the edit, so that no older commit is blamed for them too. */
async function staleIn(
  repository: Repository,
  beforeFix: string,
  commit: string,
  { path, removed, added, small }: NameEdit,
  lost: readonly LostName[],
): Promise<StaleName | null> {
  const isRemoved = (spelling: string): boolean => removed.has(spelling) && (small || isCompound(spelling));
  const dropped = lost.filter(({ old }) => old.some(isRemoved));
  const replaced = dropped.filter(({ current }) => current.some((spelling) => added.has(spelling)));
  const followed = replaced.length > 0;
  const names = followed ? replaced : small ? dropped : [];
  const spellings = names.flatMap(({ old }) => old).filter((each) => isRemoved(each) && (followed || isCompound(each)));
  if (spellings.length === 0) return null;
  for (const spelling of spellings) removed.delete(spelling);
  const then = namesIn(path, await repository.readFile(commit, path));
  const usedThen = spellings.some((spelling) => then.has(spelling));
  if (!followed && (!usedThen || (await isStillInJava(repository, beforeFix, spellings)))) return null;
  return { commit, lines: names.flatMap(({ place }) => place ?? []), followed, usedThen };
}

/** Then the file may have meant another declaration of that name, and was not broken. */
async function isStillInJava({ location }: Repository, commit: string, spellings: string[]): Promise<boolean> {
  const patterns = spellings.flatMap((spelling) => ['-e', javaPattern(spelling)]);
  const search = ['grep', '-l', '-i', '-w', '-E', ...patterns, commit, '--', '*.java'];
  return (await gitRecords(location.sandbox, search).catch(noneOnStatusOne)).length > 0;
}

async function nameEdits(
  repository: Repository,
  parent: string,
  fix: string,
  ignored: (path: string) => boolean,
): Promise<NameEdit[]> {
  async function read(version: FileVersion | null): Promise<Buffer | null> {
    const content = version && isRegularFile(version) ? await repository.readBlob(version.blob) : null;
    return content && content.length <= LARGEST_FILE_BYTES ? content : null;
  }
  const files = (await repository.changedFiles(parent, fix)).filter(
    ({ before, after }) =>
      before && after && !ignored(before.path) && !/^(documentation|test)$/.test(fileKind(before.path)),
  );
  const edits = files.slice(0, MOST_FILES).map(async ({ before, after }) => {
    const { path } = before!;
    const [was, is] = await Promise.all([read(before), read(after)]);
    const [old, current] = [namesIn(path, was), namesIn(after!.path, is)];
    const removed = surplus(old, current);
    const pinned = pinnedNamesIn(path, is);
    for (const name of pinnedNamesIn(path, was)) pinned.delete(name);
    return { path, removed, added: surplus(current, old), pinned, small: removed.size <= SMALL_EDIT };
  });
  return (await Promise.all(edits)).filter(({ removed, pinned }) => removed.size + pinned.size > 0);
}

function surplus(counts: Map<string, number>, others: Map<string, number>): Set<string> {
  return new Set([...counts].filter(([name, count]) => count > (others.get(name) ?? 0)).map(([name]) => name));
}

function mayLoseName({ file, status, aspects }: ElementTouch): boolean {
  return (
    file.kind === 'production' &&
    (status === 'deleted' ||
      aspects.some((aspect) => aspect === 'name' || aspect === 'move' || aspect === 'parameters'))
  );
}

function lostNames({ files, refactorings, elements }: Change): LostName[] {
  const production = new Set(files.filter(({ kind }) => kind === 'production').map(({ before }) => before?.path));
  const lost: LostName[] = [];
  for (const { type, pure, oldName, newName, before, after } of refactorings) {
    // Few parameters' names mean anything outside Java, and those that may are not pure to rename.
    if (!RENAME.test(type) || !production.has(before?.path) || (pure && type.endsWith('Parameter'))) continue;
    lost.push({ old: spellingsOf(oldName!), current: spellingsOf(newName!), place: after });
  }
  for (const { kind, before, after, aspects } of elements) {
    if (!before || !production.has(before.path)) continue;
    if (!after) lost.push({ old: spellingsOf(simpleName(before.key)), current: [], place: null });
    else if (kind === 'class' && aspects.includes('move')) {
      const place = { path: after.path, line: after.startLine };
      lost.push({ old: pathSpellings(before.path), current: pathSpellings(after.path), place });
    }
  }
  return lost;
}

function simpleName(key: string): string {
  return key.replace(/\(.*/s, '').split(/[.#]/).at(-1)!;
}
