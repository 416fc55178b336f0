import type { FileDiff } from '../../git/types.ts';
import type { MergeStep } from '../steps/types.ts';
import type { IndexStore } from '../store/index-store.ts';
import type { Row } from '../store/table.ts';
import { applyHunks, type FileState, type Line, type Override } from './file-state.ts';
import { newFile } from './identify.ts';
import { type StateTree, VACATED } from './state-tree.ts';

/** Stores the states of the files that match no parent, and returns the changes to the first parent's tree. */
export function foldMerge(store: IndexStore, row: Row, step: MergeStep): number[] {
  const { table } = store;
  const trees = row.parents.map((parent) => store.trees.load(parent));
  const [first, ...others] = trees as [StateTree, ...StateTree[]];
  const changes: number[] = [];
  // Files that came and went on the other side leave their marks too.
  for (const other of others) {
    const entries = other.changesFrom(first);
    for (let at = 0; at < entries.length; at += 2) {
      if (entries[at + 1]! < 0 && first.get(entries[at]!) === 0) changes.push(entries[at]!, entries[at + 1]!);
    }
  }
  const renamed = new Set(step.combined.map(([diff]) => diff!.before?.path));
  for (const path of step.deleted) {
    const theirs = others.map((tree) => store.entry(tree, path)).find((entry) => entry < 0);
    changes.push(table.internPath(path), renamed.has(path) ? VACATED : (theirs ?? -store.entry(first, path)));
  }
  for (const { path, parent } of step.taken) changes.push(table.internPath(path), store.entry(trees[parent]!, path));
  for (const diffs of step.combined) {
    changes.push(table.internPath(diffs[0]!.after!.path), saveCombined(store, row, trees, diffs));
  }
  return changes;
}

/** Each line comes from the first parent that has it. The merge itself wrote the rest. */
function saveCombined(store: IndexStore, row: Row, trees: StateTree[], diffs: FileDiff[]): number {
  const { path, blob } = diffs[0]!.after!;
  const states = diffs.map((diff, parent) => store.file(trees[parent]!, diff.before?.path));
  let lines: Line[] = [];
  for (let parent = diffs.length - 1; parent >= 0; parent--) {
    const { hunks } = diffs[parent]!;
    const later = lines;
    if (!hunks) continue;
    lines = applyHunks(
      states[parent]!,
      hunks,
      (line) => later[line - 1] ?? { commit: row.id, path, line, origin: null },
    );
  }
  const fresh = states.find((state) => state !== null) ?? newFile(store, trees[0]!, row.id, path);
  const overrides = mergeOverrides(store, row, states, fresh.overrides);
  const state = { id: fresh.id, commit: row.id, path, blob, lines, overrides };
  const descent = { commit: row.id, parents: states.flatMap((parent) => parent?.frame ?? []), arrivals: [] };
  return store.states.save(state, states[0]!, diffs[0]!.hunks, descent);
}

/** The first parent wins, unless the other side knew of its identity for a key and changed it since. */
function mergeOverrides(
  store: IndexStore,
  row: Row,
  states: (FileState | null)[],
  first: ReadonlyMap<string, Override>,
): ReadonlyMap<string, Override> {
  const merged = new Map(first);
  for (const [parent, state] of states.entries()) {
    for (const [key, theirs] of state?.overrides ?? []) {
      const ours = merged.get(key);
      if (ours?.id === theirs.id) continue;
      if (!ours || store.graph.isAncestor(ours.commit, row.parents[parent]!)) merged.set(key, theirs);
    }
  }
  return merged;
}
