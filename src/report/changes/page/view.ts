// What the page shows, worked out once, so that its headline, its list of files and its files agree.
import type { Place } from '../../../changes/types.ts';
import { addTo } from '../../../collections.ts';
import { sumOf } from '../../../totals.ts';
import { quoted } from '../../../words.ts';
import { editName, timesMade } from '../../repeats.ts';
import { gapSentences } from '../../scope.ts';
import { isReviewed, isToRead } from '../folds.ts';
import { fileTitle } from '../summary.ts';
import type { ChangedFile, Changes, DiffRow } from '../types.ts';

/** Something to say at a line, or about a whole file. */
export interface Note {
  path: string;
  line: number | null;
  sentence: string;
  warning: boolean;
}

export interface FileView {
  id: string;
  file: ChangedFile;
  name: string;
  /** How many of its lines there are to read. */
  lines: number;
  /** The review is not finished until it is read. */
  isDue: boolean;
  /** Under null are those whose line is not in the diff. */
  notes: Map<DiffRow | null, Note[]>;
  /** Its rows by their new number, and by their old one. */
  byLine: Record<'newLine' | 'oldLine', Map<number | null, DiffRow>>;
}

export interface View {
  id: string;
  changes: Changes;
  /** Nothing is folded. */
  all: boolean;
  /** Those to read come first. */
  files: FileView[];
  /** By their old paths too. */
  byPath: Map<string | null, FileView>;
  warnings: Note[];
}

const ORDER: ChangedFile['kind'][] = ['production', 'test'];

export function viewOf(changes: Changes, id: string, all: boolean): View {
  const files = changes.files.map((file, at): FileView => {
    const rows = file.rows ?? [];
    const lines = file.review ? sumOf(rows, all ? isReviewed : isToRead) : 0;
    const by = (side: 'newLine' | 'oldLine'): FileView['byLine']['newLine'] =>
      new Map(rows.map((row) => [row[side], row]));
    return {
      id: `${id}-f${at + 1}`,
      file,
      name: fileTitle(file).name,
      lines,
      isDue: lines > 0 || isUnproven(file),
      notes: new Map(),
      byLine: { newLine: by('newLine'), oldLine: by('oldLine') },
    };
  });
  const byPath = new Map(
    (['oldPath', 'path'] as const).flatMap((side) => files.map((each) => [each.file[side], each] as const)),
  );
  const notes = notesOf(changes);
  for (const note of notes) {
    const each = byPath.get(note.path);
    if (!each) continue;
    addTo(each.notes, note.line === null ? null : (rowAt(each, { path: note.path, line: note.line }) ?? null), note);
    each.isDue ||= note.warning;
  }
  const rank = ({ isDue, file }: FileView): number => (isDue ? 0 : 10) + (ORDER.indexOf(file.kind) + 1 || 9);
  files.sort((a, b) => rank(a) - rank(b));
  return { id, changes, all, files, byPath, warnings: notes.filter(({ warning }) => warning) };
}

/** It needs review although none of its lines does, as a binary file or a class that goes to another module. */
export function isUnproven({ review, rows = [] }: ChangedFile): boolean {
  return review && !rows.some(isReviewed);
}

export function rowId({ id }: FileView, { oldLine, newLine }: DiffRow): string {
  return newLine === null ? `${id}-old${oldLine}` : `${id}-L${newLine}`;
}

/** The id of a place's row, or else of its file. Null for a file that did not change. */
export function idOf({ byPath }: View, { path, line }: Pick<Note, 'path' | 'line'>): string | null {
  const each = byPath.get(path);
  const row = each && line !== null && rowAt(each, { path, line });
  return row ? rowId(each, row) : (each?.id ?? null);
}

function rowAt({ file, byLine }: FileView, { path, line }: Place): DiffRow | undefined {
  return byLine[path === file.path ? 'newLine' : 'oldLine'].get(line);
}

function notesOf({ hiddenEdits, repeats, gaps }: Changes): Note[] {
  const warn = ({ path, line }: Pick<Note, 'path' | 'line'>, sentence: string): Note => ({
    path,
    line,
    sentence,
    warning: true,
  });
  return [
    ...hiddenEdits.map((edit) =>
      warn(edit, `Edit hidden in a refactoring of ${quoted(edit.element)}: ${edit.difference}.`),
    ),
    ...repeats.flatMap((repeat) => [
      { ...warn(repeat.places[0]!, `Read once: ${timesMade(repeat)}.`), warning: false },
      ...repeat.differing.map((place) => warn(place, `This differs from the repeated edit ${editName(repeat)}.`)),
      ...repeat.missed.map((place) =>
        warn(place, `The repeated edit ${editName(repeat)} missed ${quoted(place.text)}.`),
      ),
    ]),
    ...gaps.map((gap) => warn({ path: gap.path, line: null }, gapSentences([gap])[0]!)),
  ];
}
