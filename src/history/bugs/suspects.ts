import { needsReview } from '../../changes/categories.ts';
import type { Place } from '../../changes/types.ts';
import type { ElementTouch, History, LineOrigin } from '../types.ts';
import type { Identities } from './types.ts';

/** A commit that the fix leads to. */
export interface Suspect extends Identities {
  commit: string;
  lines: Place[];
  deleted: number;
  nearby: number;
}

/** What a fix changed, and where that leads. It depends only on the fix's diff and ancestors, never on its message. */
export interface Trace extends Identities {
  suspects: Suspect[];
}

const REACH = 3;

export async function traceFix(history: History, fix: string, ignored: (path: string) => boolean): Promise<Trace> {
  const record = await history.record(fix);
  const trace: Trace = { files: [], classes: [], methods: [], suspects: [] };
  const suspects = new Map<string, Suspect>();
  for (const [index, file] of record.change.files.entries()) {
    if (file.kind !== 'production' || ignored((file.after ?? file.before)!.path)) continue;
    const before = record.before(index);
    if (!before) continue;
    function note(origin: LineOrigin, element: ElementTouch | undefined, clue: 'deleted' | 'nearby'): void {
      const { commit, path, line } = origin;
      const suspect = suspects.get(commit) ?? {
        commit,
        files: [],
        classes: [],
        methods: [],
        lines: [],
        deleted: 0,
        nearby: 0,
      };
      suspects.set(commit, suspect);
      suspect[clue]++;
      if (!suspect.lines.some((place) => place.line === line && place.path === path))
        suspect.lines.push({ path, line });
      for (const target of [suspect, trace]) addIdentities(target, before!.id, element);
    }
    for (const { line, category, element } of file.deleted) {
      if (needsReview(category)) note(before.origin(line), record.touches.elements[element], 'deleted');
    }
    const added = new Map(file.added.map((line) => [line.line, line]));
    for (const hunk of file.hunks ?? []) {
      const first = Array.from({ length: hunk.newCount }, (_, offset) => added.get(hunk.newStart + offset)!).find(
        ({ category }) => needsReview(category),
      );
      const old = first && record.change.elements[first.element]?.before;
      if (!old) continue;
      for (
        let line = Math.max(old.startLine, hunk.oldStart - REACH);
        line <= Math.min(old.endLine, hunk.oldStart + REACH);
        line++
      ) {
        note(before.origin(line), record.touches.elements[first.element], 'nearby');
      }
    }
  }
  return { ...trace, suspects: [...suspects.values()] };
}

function addIdentities(target: Identities, file: number, element: ElementTouch | undefined): void {
  function add(ids: number[], id: number): void {
    if (!ids.includes(id)) ids.push(id);
  }
  add(target.files, file);
  if (element) add(target.classes, element.kind === 'class' ? element.id : element.owner);
  if (element?.kind === 'method') add(target.methods, element.id);
}
