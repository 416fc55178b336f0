// The list of files, and each file's diff.
import { createHash } from 'node:crypto';
import { baseName, count, number } from '../../../words.ts';
import { htmlSentence, htmlText } from '../../escape.ts';
import { isApart, isReviewed, isToRead, label, runsOf, sign, tactics } from '../folds.ts';
import { fileTitle, isJava } from '../summary.ts';
import type { DiffRow } from '../types.ts';
import { LABELS } from './overview.ts';
import { type FileView, isUnproven, type Note, rowId, type View } from './view.ts';

export function fileList({ id, files }: View): string {
  function entry({ id, name, lines, notes }: FileView): string {
    const warns = [...notes.values()].flat().some(({ warning }) => warning);
    const mark = warns ? '<b class="flag" role="img" aria-label="warning">!</b>' : '';
    const size = lines > 0 ? `<span class="soft">${number(lines)}</span>` : '';
    return `<li><a href="#${id}" title="${htmlText(name)}"><span>${htmlText(baseName(name))}</span>${mark}${size}</a></li>`;
  }
  const [due, rest] = [true, false].map((wanted) => files.filter(({ isDue }) => isDue === wanted).map(entry));
  return `<nav class="list" id="${id}-files" aria-label="Files"><div>
<h2>${count(due!.length, 'file')} to read</h2>
<p class="progress scripted"><span role="status"></span> <button class="next">Next unread</button></p>
<p class="keys scripted soft"><kbd>j</kbd> <kbd>k</kbd> next, previous · <kbd>r</kbd> read · <kbd>n</kbd> unread</p>
<div class="entries"><ol>${due!.join('')}</ol>
${rest!.length > 0 ? `<h2>${count(rest!.length, 'file')} to skip</h2><ol>${rest!.join('')}</ol>` : ''}</div>
</div></nav>`;
}

export function fileHtml(each: FileView, at: number, view: View): string {
  const { id, name, file, isDue, notes } = each;
  const remarks = [amount(each), fileTitle(file).remark].filter(Boolean).join(' · ');
  const box = `<label class="scripted"><input type="checkbox" data-key="${keyOf(each, view)}"> Read</label>`;
  return `<section class="file${isDue ? ' due' : view.all ? '' : ' closed'}" id="${id}" aria-labelledby="${id}-name">
<header><button class="toggle scripted" aria-label="Show the diff" aria-expanded="${isDue || view.all}"></button>
<h3 id="${id}-name"><a href="#${id}">${htmlText(baseName(name))}</a></h3>
<a class="position" href="#${view.id}-files" title="List of files">${at + 1} of ${view.files.length}</a>${isDue ? box : ''}
<p class="soft" title="${htmlText(name)}">${htmlText(remarks)}</p></header>
<div class="body"><p class="path soft">${breakable(name)}${file.oldPath && file.oldPath !== name ? `, was ${breakable(file.oldPath)}` : ''}</p>
${notesHtml(notes.get(null))}${diffHtml(each, view)}</div>
</section>`;
}

function amount({ file, lines, isDue }: FileView): string {
  const { kind, rows = [] } = file;
  if (lines > 0) return `${count(lines, 'line')} to read${isJava(file) ? '' : ' · not Java, so not analysed'}`;
  if (isUnproven(file))
    return rows.length > 0 || file.oldPath !== file.path ? 'not proven to keep behaviour' : 'not analysed';
  if (isDue) return 'see the warning';
  if (kind === 'documentation' || kind === 'generated') return kind === 'generated' ? '' : kind;
  return file.review ? 'only repeats of edits shown elsewhere' : 'keeps behaviour';
}

/** A mark outlasts the page for as long as the file's diff stays the same. */
function keyOf({ name, file: { rows = [] } }: FileView, { changes: { base, commit } }: View): string {
  const content = rows.length > 0 ? rows : commit;
  return createHash('sha256')
    .update(JSON.stringify([base, name, content]))
    .digest('hex')
    .slice(0, 20);
}

function diffHtml(each: FileView, view: View): string {
  const { file, notes } = each;
  const { rows = [] } = file;
  if (rows.length === 0) {
    const cause =
      isJava(file) && file.path !== file.oldPath
        ? 'Only its path changed'
        : 'It is binary, empty, unread or too long, or only its mode changed';
    return `<p class="path">No lines to show. ${cause}.</p>`;
  }
  const noted = new Set([...notes.keys()].filter((row) => row !== null));
  const runs = view.all || isUnproven(file) ? [{ rows, fold: null }] : runsOf(file, view.changes.repeats, noted);
  return runs
    .map(({ rows, fold }) => {
      const html = rows.map((row, at) => rowHtml(row, rows[at - 1], each, view.all) + notesHtml(notes.get(row)));
      const table = `<div class="rows">${html.join('\n')}</div>`;
      return fold ? `<details class="fold"><summary>${htmlSentence(fold)}</summary>${table}</details>` : table;
    })
    .join('\n');
}

function notesHtml(notes: readonly Note[] = []): string {
  return notes
    .map(({ sentence, warning }) => `<p class="note${warning ? ' warning' : ''}">${htmlSentence(sentence)}</p>`)
    .join('');
}

function rowHtml(row: DiffRow, previous: DiffRow | undefined, each: FileView, all: boolean): string {
  const { text, category, oldLine, newLine } = row;
  const [start, end] = row.difference ?? [0, 0];
  const differing = end > start ? `<mark>${breakable(text.slice(start, end))}</mark>` : '';
  const code = breakable(text.slice(0, start)) + differing + breakable(text.slice(end));
  const isRead = all ? isReviewed(row) : isToRead(row);
  const kind = !category ? 'context' : !isRead ? 'discounted' : newLine ? 'added' : 'deleted';
  const plain = all && category && isJava(each.file) ? (tactics(category)[0] ?? (newLine ? 'new' : 'deleted')) : '';
  const words = text.trim() && (label(row) || plain);
  const tag = words ? `<em${words in LABELS && words !== 'edit' ? ` title="${LABELS[words]}"` : ''}>${words}</em>` : '';
  const id = rowId(each, row);
  // A tab stop on every line would bury the controls.
  const numbers = `<a href="#${id}" tabindex="-1"><i>${oldLine ?? ''}</i><i>${newLine ?? ''}</i></a>`;
  return `<div id="${id}" class="${kind}${isApart(row, previous) ? ' apart' : ''}">${numbers}<i>${sign(row)}</i><code>${code}</code>${tag}</div>`;
}

/** A long line may wrap between words, also where no space stands. */
function breakable(text: string): string {
  return text
    .split(/(?<=[(,/<])(?=[\w"])|(?<=[A-Za-z)])(?=\.[A-Za-z]|::)/)
    .map(htmlText)
    .join('<wbr>');
}
