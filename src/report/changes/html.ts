import { count } from '../../words.ts';
import { htmlSentence, htmlText } from '../escape.ts';
import { isApart, isReviewed, label, runsOf, sign } from './folds.ts';
import { STYLE } from './style.ts';
import { changeTitle, conclusion, fileTitle, isJava, sections } from './summary.ts';
import type { ChangedFile, Changes, DiffRow } from './types.ts';

/** One page that runs no script and loads nothing. */
export function changesHtml(all: Changes[]): string {
  const title = all.length === 1 ? changeTitle(all[0]!) : count(all.length, 'commit');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${htmlText(title)} · Foreshock</title>
<style>${STYLE}</style>
<main>
${all.map(article).join('\n')}
</main>
</html>
`;
}

function article(changes: Changes): string {
  const summary = sections(changes).map(({ heading, warning, sentences }) => {
    const items = sentences.map((sentence) => `<li>${htmlSentence(sentence)}</li>`).join('');
    return `<section${warning ? ' class="warning"' : ''}><h2>${heading}</h2><ul>${items}</ul></section>`;
  });
  return `<article>
<h1>${htmlText(changeTitle(changes))}</h1>
<p class="conclusion">${conclusion(changes, (text) => `<strong>${text}</strong>`)}</p>
${summary.join('\n')}
${changes.files
  .filter(isJava)
  .map((file) => fileHtml(file, changes))
  .join('\n')}
</article>`;
}

function fileHtml(file: ChangedFile, { repeats }: Changes): string {
  const { name, remark } = fileTitle(file);
  const review = file.kind === 'generated' ? 0 : (file.rows ?? []).filter(isReviewed).length;
  const runs = runsOf(file, repeats).map(({ rows, fold }) => {
    const table = `<div class="rows">${rows.map((row, index) => rowHtml(row, rows[index - 1])).join('\n')}</div>`;
    return fold ? `<details class="fold"><summary>${htmlSentence(fold)}</summary>${table}</details>` : table;
  });
  const remarks = [remark, review > 0 ? `${count(review, 'line')} to review` : ''].filter(Boolean).join(' · ');
  return `<details class="file" open><summary><b>${htmlText(name)}</b> <span>${htmlText(remarks)}</span></summary>
${runs.join('\n')}
</details>`;
}

function rowHtml(row: DiffRow, previous: DiffRow | undefined): string {
  const [start, end] = row.difference ?? [0, 0];
  const differing = end > start ? `<mark>${htmlText(row.text.slice(start, end))}</mark>` : '';
  const code = htmlText(row.text.slice(0, start)) + differing + htmlText(row.text.slice(end));
  const kind = !row.category ? 'context' : !isReviewed(row) ? 'discounted' : row.newLine ? 'added' : 'deleted';
  const tag = label(row) && row.text.trim() ? `<em>${label(row)}</em>` : '';
  const numbers = `<i>${row.oldLine ?? ''}</i><i>${row.newLine ?? ''}</i><i>${sign(row)}</i>`;
  return `<div class="${kind}${isApart(row, previous) ? ' apart' : ''}">${numbers}<code>${code}</code>${tag}</div>`;
}
