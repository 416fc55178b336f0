import { needsReview } from '../../changes/categories.ts';
import type { ChangedLine, FileChange } from '../../changes/types.ts';
import type { Repository } from '../../git/repository.ts';
import type { FileVersion } from '../../git/types.ts';
import type { ChangeRecord, ElementTouch } from '../types.ts';
import { type CodeLines, changedPhrases, codeLines, type Phrases } from './code-lines.ts';
import type { Identities } from './types.ts';

/** The part of a change to one file that can alter behaviour: no refactoring, cosmetic or test line is in it. */
export interface Repair {
  /** Into `Change.files`. */
  index: number;
  file: FileChange;
  oldCode: CodeLines;
  deleted: ChangedLine[];
  added: ChangedLine[];
  phrases: Phrases;
}

/** The existing production files whose behaviour a change alters, among those wanted. */
export function repairsIn(
  repository: Repository,
  { change }: ChangeRecord,
  wanted: (file: FileChange, index: number) => boolean,
): Promise<Repair[]> {
  async function codeOf(version: FileVersion | null): Promise<CodeLines> {
    return codeLines(version && (await repository.readBlob(version.blob)));
  }
  const files = [...change.files.entries()].filter(
    ([index, file]) =>
      file.kind === 'production' &&
      file.before &&
      [...file.added, ...file.deleted].some(isReviewed) &&
      wanted(file, index),
  );
  return Promise.all(
    files.map(async ([index, file]) => {
      const [oldCode, newCode] = await Promise.all([codeOf(file.before), codeOf(file.after)]);
      const reviewed = { deleted: file.deleted.filter(isReviewed), added: file.added.filter(isReviewed) };
      const logic = {
        deleted: reviewed.deleted.filter(({ line }) => oldCode.has(line)),
        added: reviewed.added.filter(({ line }) => newCode.has(line)),
      };
      // Braces and imports lead to whoever wrote the frame around the bug, unless they are the whole fix.
      const { deleted, added } = logic.deleted.length + logic.added.length > 0 ? logic : reviewed;
      const phrases = changedPhrases(
        deleted.map(({ line }) => oldCode.get(line) ?? []),
        added.map(({ line }) => newCode.get(line) ?? []),
      );
      return { index, file, oldCode, deleted, added, phrases };
    }),
  );
}

function isReviewed({ category }: ChangedLine): boolean {
  return needsReview(category);
}

/** Notes a file and, where the fix found it there, the element in it. A field stands for its class. */
export function addIdentities(target: Identities, file: number, element: ElementTouch | undefined): void {
  function add(ids: number[], id: number): void {
    if (!ids.includes(id)) ids.push(id);
  }
  add(target.files, file);
  if (!element) return;
  if (element.kind !== 'class') add(target.classes, element.owner);
  else if (element.status !== 'added') add(target.classes, element.id);
  if (element.kind === 'method' && element.status !== 'added') add(target.methods, element.id);
}
