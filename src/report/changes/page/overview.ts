// The top of the page: how much there is to read, the warnings, and then lists that open.
import type { Refactoring } from '../../../changes/types.ts';
import { groupBy } from '../../../collections.ts';
import { sumOf } from '../../../totals.ts';
import { baseName, count, list, number, quoted } from '../../../words.ts';
import { htmlSentence, htmlText } from '../../escape.ts';
import { timesMade } from '../../repeats.ts';
import { isReviewed, tactics } from '../folds.ts';
import { changeTitle, isJava, oldAndNewName } from '../summary.ts';
import { type FileView, idOf, type Note, type View } from './view.ts';

const OPEN_WARNINGS = 8;

/** What each label of a line means. */
export const LABELS: Record<string, string> = {
  refactoring: 'part of a refactoring, such as the declaration of a renamed field',
  propagation: 'follows from a refactoring elsewhere, such as a use of a renamed field',
  move: 'moved without a change',
  cosmetic: 'a comment, layout, or an import that changes no meaning',
  repeat: 'the same edit as one that is shown elsewhere; it is not proven to keep behaviour',
  edit: 'with another label: the line may change behaviour too, so read it',
};

export function overviewHtml(view: View): string {
  const { refactorings, repeats, apiChanges } = view.changes;
  const repeated = repeats.map((repeat) =>
    opening(
      view,
      htmlSentence(timesMade(repeat)),
      repeat.places.map((place) => link(view, place)),
    ),
  );
  const broken = apiChanges.map(
    ({ name, reason, path }) => `${htmlSentence(`${quoted(name)} ${reason}.`)} ${link(view, { path, line: null })}`,
  );
  return [
    `<h1>${htmlText(changeTitle(view.changes))}</h1>`,
    `<p class="conclusion">${headline(view)}</p>`,
    warningsHtml(view),
    counted(view, 'Public API that outside callers may use', broken, broken.length),
    counted(view, 'Repeated edits', repeated, repeated.length),
    refactoringsHtml(
      view,
      'Refactorings that may change behaviour',
      refactorings.filter(({ pure }) => !pure),
    ),
    refactoringsHtml(
      view,
      'Refactorings that keep behaviour',
      refactorings.filter(({ pure }) => pure),
    ),
    legend(view),
  ].join('\n');
}

/** Its lines are the sum of those that the files ask for. */
function headline({ changes, files, all }: View): string {
  if (files.length === 0) return 'Nothing changed.';
  const due = files.filter(({ isDue }) => isDue);
  const linesIn = (isOfKind: (file: FileView['file']) => boolean): number =>
    sumOf(due, ({ file, lines }) => (isOfKind(file) ? lines : 0));
  const kinds = [
    [linesIn(({ kind }) => kind === 'production'), 'in production code'],
    [linesIn(({ kind }) => kind === 'test'), 'in tests'],
    [linesIn((file) => !isJava(file)), 'outside Java'],
  ] as const;
  const total = sumOf(due, ({ lines }) => lines);
  const parts = kinds.filter(([lines]) => lines > 0).map(([lines, where]) => `${number(lines)} ${where}`);
  const where =
    due.length < files.length ? `${number(due.length)} of ${count(files.length, 'file')}` : count(due.length, 'file');
  const { changed } = changes.counts;
  const rows = files.flatMap(({ file }) => (isJava(file) && file.kind !== 'generated' && file.rows) || []);
  const repeated = all ? 0 : sumOf(rows, ({ repeat }) => repeat !== null);
  const proven = sumOf(rows, (row) => row.category !== null && !isReviewed(row));
  const spared = [
    ...(proven > 0 ? [`${number(proven)} cannot change behaviour`] : []),
    ...(repeated > 0
      ? [`${number(repeated)} ${repeated === 1 ? 'repeats' : 'repeat'} an edit that is shown once`]
      : []),
  ];
  return [
    changes.pure ? '<strong>Pure:</strong> nothing here changes behaviour.' : '',
    total > 0 ? `<strong>Read ${count(total, 'line')}</strong> in ${where}: ${list(parts)}.` : '',
    total === 0 && due.length > 0 ? `<strong>Check ${where}</strong>, for the reason that each gives.` : '',
    due.length === 0 && !changes.pure ? 'Only generated or ignored code may change behaviour.' : '',
    spared.length > 0 ? `Of ${count(changed, 'changed Java line')}, ${list(spared)}.` : '',
  ]
    .filter(Boolean)
    .join(' ');
}

function warningsHtml(view: View): string {
  const items = view.warnings.map((note) => `${link(view, note)} ${htmlSentence(note.sentence)}`);
  if (items.length === 0) return '';
  const rest = items.slice(OPEN_WARNINGS);
  const more = rest.length > 0 ? opening(view, `${number(rest.length)} more`, rest) : '';
  return `<section class="warnings"><h2>Check these</h2>${listHtml(items.slice(0, OPEN_WARNINGS))}${more}</section>`;
}

function refactoringsHtml(view: View, heading: string, refactorings: Refactoring[]): string {
  const types = [...groupBy(refactorings, ({ type }) => type)].map(([type, group]) => {
    const items = group.map((each) => {
      const place = each.after ?? each.before;
      return `${htmlSentence(oldAndNewName(each))} ${place ? link(view, place) : ''}`;
    });
    return counted(view, htmlText(type), items, items.length);
  });
  return counted(view, heading, types, refactorings.length);
}

/** Only the labels that this change uses. */
function legend({ changes }: View): string {
  const rows = changes.files.filter(isJava).flatMap((file) => file.rows ?? []);
  const labels = rows.map(({ category, repeat }) => (repeat !== null ? ['repeat'] : category ? tactics(category) : []));
  const used = new Set(labels.filter((words) => words.join() !== 'edit').flat());
  const terms = Object.entries(LABELS).filter(([label]) => used.has(label));
  if (terms.length === 0) return '';
  return `<dl class="legend">${terms.map(([label, meaning]) => `<dt>${label}</dt><dd>${meaning}</dd>`).join('')}</dl>`;
}

function counted(view: View, heading: string, items: string[], total: number): string {
  return total > 0 ? opening(view, `${heading} <span class="soft">${number(total)}</span>`, items) : '';
}

function opening({ all }: View, summary: string, items: string[]): string {
  return `<details${all ? ' open' : ''}><summary>${summary}</summary>${listHtml(items)}</details>`;
}

function listHtml(items: string[]): string {
  return `<ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>`;
}

/** A file that did not change is not on the page, so it is named in full. */
function link(view: View, place: Pick<Note, 'path' | 'line'>): string {
  const id = idOf(view, place);
  const name = htmlText((id ? baseName(place.path) : place.path) + (place.line === null ? '' : `:${place.line}`));
  return id ? `<a href="#${id}">${name}</a>` : `<b>${name}</b>`;
}
