import type { History, IndexedCommit } from '../../history/types.ts';

/** What one commit did to a method, class or file. Counts are of lines that need review. */
export interface Edit {
  commit: IndexedCommit;
  /** False when the commit only moved, renamed, reformatted or documented it. */
  behaviour: boolean;
  added: number;
  deleted: number;
  conditions: number;
  elseAdded: number;
  elseDeleted: number;
}

/** The edits of every identity, parents first. An extracted or copied method starts with those of its source. */
export function editsById(history: History, commits: readonly IndexedCommit[]): Map<number, Edit[]> {
  const edits = new Map<number, Edit[]>();

  function editOf(id: number, commit: IndexedCommit): Edit {
    const list = edits.get(id) ?? [];
    if (list.length === 0) edits.set(id, list);
    if (list.at(-1)?.commit !== commit) {
      list.push({ commit, behaviour: false, added: 0, deleted: 0, conditions: 0, elseAdded: 0, elseDeleted: 0 });
    }
    return list.at(-1)!;
  }

  for (const commit of commits) {
    const { files, elements } = history.touches(commit.id);
    for (const file of files) {
      if (file.kind !== 'production') continue;
      const edit = editOf(file.id, commit);
      edit.added += file.reviewAdded;
      edit.deleted += file.reviewDeleted;
      edit.behaviour = edit.added + edit.deleted > 0;
    }
    for (const touch of elements) {
      if (touch.file.kind !== 'production') continue;
      if (touch.source !== 0 && !edits.has(touch.id)) {
        edits.set(touch.id, edits.get(touch.source)?.filter((edit) => edit.commit !== commit) ?? []);
      }
      for (const id of touch.kind === 'class'
        ? [touch.id]
        : touch.kind === 'field'
          ? [touch.owner]
          : [touch.id, touch.owner]) {
        const edit = editOf(id, commit);
        edit.behaviour ||= touch.behaviour;
        edit.added += touch.reviewAdded;
        edit.deleted += touch.reviewDeleted;
        edit.conditions += touch.conditions;
        edit.elseAdded += touch.elseAdded;
        edit.elseDeleted += touch.elseDeleted;
      }
    }
  }
  return edits;
}
