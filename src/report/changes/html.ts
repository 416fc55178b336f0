import { count } from '../../words.ts';
import { contentPolicy } from '../content-policy.ts';
import { htmlText } from '../escape.ts';
import { fileHtml, fileList } from './page/files.ts';
import { overviewHtml } from './page/overview.ts';
import { SCRIPT } from './page/script.ts';
import { STYLE } from './page/style.ts';
import { viewOf } from './page/view.ts';
import { changeTitle } from './summary.ts';
import type { Changes } from './types.ts';

export interface ChangesHtmlOptions {
  /** Fold nothing away, and label every line. */
  all?: boolean;
}

/** One page that needs no other file. */
export function changesHtml(commits: Changes[], { all = false }: ChangesHtmlOptions = {}): string {
  const title = commits.length === 1 ? changeTitle(commits[0]!) : count(commits.length, 'commit');
  const links = commits.map((changes, at) => `<li><a href="#c${at + 1}">${htmlText(changeTitle(changes))}</a></li>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${contentPolicy(SCRIPT)}
<title>${htmlText(title)} · Foreshock</title>
<style>${STYLE}</style>
<main>
${commits.length === 1 ? '' : `<nav aria-label="Commits"><h2>${title}</h2><ol>${links.join('')}</ol></nav>`}
${commits.map((changes, at) => article(changes, `c${at + 1}`, all)).join('\n')}
</main>
<script>${SCRIPT}</script>
</html>
`;
}

function article(changes: Changes, id: string, all: boolean): string {
  const view = viewOf(changes, id, all);
  return `<article id="${id}">
<div class="overview">${overviewHtml(view)}</div>
${fileList(view)}
<div class="files">${view.files.map((file, at) => fileHtml(file, at, view)).join('\n')}</div>
</article>`;
}
