import type { ChangedLine, FileChange, Place } from '../changes/types.ts';
import { elementId, type FileState, lineAt, originAt } from './fold/file-state.ts';
import type { IndexStore } from './store/index-store.ts';
import type { ElementEvent, FileLineage, IndexedCommit, LineEvent, LineOrigin, Snapshot } from './types.ts';

/** `ignored` holds the commits that the repository asks blame to skip. */
export function fileLineage(store: IndexStore, state: FileState, ignored: ReadonlySet<string>): FileLineage {
  return {
    id: state.id,
    elementId: (key) => elementId(state, key),
    blame: (line) => plain(lineAt(state, line)),
    origin(line) {
      let origin: LineOrigin = originAt(state, line);
      while (ignored.has(origin.commit)) {
        const { file, added } = addition(store, origin);
        const place = added?.counterpart ?? (file && replacedLine(file, origin.line));
        const before = place && store.stateBefore(origin.commit, place.path);
        if (!before) break;
        origin = originAt(before, place.line);
      }
      return plain(origin);
    },
  };
}

export function snapshot(store: IndexStore, commit: string, ignored: ReadonlySet<string>): Snapshot {
  const tree = store.trees.load(commit);
  return {
    file(path) {
      const state = store.file(tree, path);
      return state && fileLineage(store, state, ignored);
    },
    paths() {
      const paths = new Map<number, string>();
      for (const [number, path] of store.table.paths.entries()) {
        if (tree.get(number) > 0) paths.set(store.states.idOf(tree.get(number)), path);
      }
      return paths;
    },
  };
}

export function* lineHistory(store: IndexStore, start: LineOrigin): Generator<LineEvent> {
  for (let at = start; ; ) {
    const { added } = addition(store, at);
    yield { ...plain(at), category: added?.category ?? 'Add' };
    const before = added?.counterpart && store.stateBefore(at.commit, added.counterpart.path);
    if (!before) return;
    at = lineAt(before, added.counterpart!.line);
  }
}

export function elementHistory(store: IndexStore, id: number, commit: string, path: string): ElementEvent[] {
  const events = new Map<string, ElementEvent>();
  const frames = new Set([store.entry(store.trees.load(commit), path)].filter((frame) => frame > 0));
  for (const frame of frames) {
    const { fileId, commit, parents, arrivals } = store.states.descent(frame);
    const row = store.table.row(commit);
    const { elements, files } = store.touches(commit);
    const touch = elements.find((element) => element.id === id) ?? null;
    const file = touch?.file ?? files.find((each) => each.status === 'renamed' && each.id === fileId);
    if (file) events.set(commit, { commit: row, file, touch });
    // An element that takes the place of one long gone has a life of its own, unless it was put back.
    const putBack = row.reverts !== null || touch?.file.status === 'added';
    if (touch?.status === 'added' && !putBack) continue;
    const left = arrivals.find(([arrived]) => arrived === id)?.[1];
    for (const parent of left ? [left] : parents) frames.add(parent);
  }
  const ordered = store.graph.ancestry([commit]).commits.flatMap((row) => events.get(row.id) ?? []);
  // A side of a merge that never had the element leads to moves of its file from before it existed.
  const born = ordered.find(({ touch }) => touch)?.commit.id;
  return ordered.filter(({ commit, touch }) => touch || !born || store.graph.isAncestor(born, commit.id)).reverse();
}

export function* fileHistory(store: IndexStore, commit: string, path: string): Generator<string> {
  const seen = new Set<number>();
  const waiting: { row: IndexedCommit; parents: readonly number[] }[] = [];
  for (let frames: readonly number[] = [store.entry(store.trees.load(commit), path)]; ; ) {
    for (const frame of frames) {
      if (frame <= 0 || seen.has(frame)) continue;
      seen.add(frame);
      const descent = store.states.descent(frame);
      waiting.push({ row: store.table.row(descent.commit), parents: descent.parents });
    }
    const newest = waiting.sort((a, b) => a.row.committedAt - b.row.committedAt).pop();
    if (!newest) return;
    if (newest.row.parents.length < 2) yield newest.row.id;
    frames = newest.parents;
  }
}

function plain({ commit, path, line }: LineOrigin): LineOrigin {
  return { commit, path, line };
}

/** A line as its commit added it. A merge has no record of the lines that it wrote. */
function addition(store: IndexStore, { commit, path, line }: LineOrigin): { file?: FileChange; added?: ChangedLine } {
  const file = store.fileChange(commit, 'after', path);
  return { file, added: file?.added.find((candidate) => candidate.line === line) };
}

/** The old line at the same place in its hunk. */
function replacedLine(file: FileChange, line: number): Place | null {
  const hunk = file.hunks?.find(({ newStart, newCount }) => line >= newStart && line < newStart + newCount);
  if (!hunk?.oldCount) return null;
  return { path: file.before!.path, line: hunk.oldStart + Math.min(line - hunk.newStart, hunk.oldCount - 1) };
}
