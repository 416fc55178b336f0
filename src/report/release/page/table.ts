import type { Ranked, RankedElement } from '../../../release/types.ts';
import { isWebAddress, scriptJson, terminalText } from '../../escape.ts';
import { codeLink, type View } from '../links.ts';

/** The browser draws a page of rows at a time, since a large project has tens of thousands of methods. */
export function tableHtml(view: View): string {
  const { methods, classes, files } = view.release;
  const places = new Map(files.map((file, place) => [file.path, place]));
  const rows = (entries: (Ranked & Partial<RankedElement>)[]): (string | number)[][] =>
    entries.map((entry) => [
      terminalText(entry.name),
      Number(entry.probability.toPrecision(3)),
      entry.size,
      Number(entry.changed),
      places.get(entry.path)!,
      entry.startLine ?? 1,
    ]);
  const data = {
    paths: files.map((file) => terminalText(file.path)),
    urls: files.map((file) => codeLink(view, file).url).filter(isWebAddress),
    rows: { methods: rows(methods), classes: rows(classes), files: rows(files) },
  };
  const columns = ['Name', 'Risk', 'Lines', 'Changed'].map(
    (title, column) =>
      `<th${column > 0 ? ' class="figure"' : ''}><button data-column="${column}">${title}</button></th>`,
  );
  return `<h2 id="all" tabindex="-1">All production code</h2>
<div class="controls">
<select id="level" aria-label="Level"><option value="methods">Methods</option><option value="classes">Classes</option><option value="files">Files</option></select>
<input id="search" type="search" placeholder="Search names and paths" aria-label="Search names and paths">
<label><input id="changed" type="checkbox"> Changed only</label>
</div>
<table id="ranking"><thead><tr>${columns.join('')}</tr></thead><tbody></tbody></table>
<p class="controls"><span id="shown" class="aside" aria-live="polite"></span><button id="more">Show more</button></p>
<script id="data" type="application/json">${scriptJson(data)}</script>`;
}

export const TABLE_SCRIPT = `
const byId = (id) => document.getElementById(id);
const { paths, urls, rows } = JSON.parse(byId('data').textContent);
const PAGE = 50;
let column = 1, direction = -1, shown = PAGE, bestFirst = true;

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function tableRow([name, risk, size, changed, file, line]) {
  let subject = element('code', '', name);
  if (urls[file]) subject = Object.assign(element('a', '', subject), { href: urls[file] + '#L' + line });
  const figures = [(risk * 100).toFixed(1) + '%', size.toLocaleString('en'), changed ? 'yes' : ''];
  return element('tr', '', element('td', '', subject, element('div', 'aside', paths[file] + ':' + line)),
    ...figures.map((figure) => element('td', 'figure', figure)));
}

// A name may be copied from the page: "new Pool(…)", or a path with its line.
function searchWords() {
  return byId('search').value.toLowerCase().replace(/^\\s*new\\s|:\\d+\\s*$/g, '').split(/[\\s(),…\\u0060]+/).filter(Boolean);
}

function matching(words) {
  return rows[byId('level').value].filter((row) => {
    const text = (row[0] + ' ' + paths[row[4]]).toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

// A whole name comes before the start of one, and that before the middle of one.
function fit(row, word) {
  const name = '.' + row[0].toLowerCase().replace(/\\(.*/, '') + '.';
  return name.includes('.' + word + '.') ? 2 : name.includes('.' + word) ? 1 : 0;
}

function draw(count) {
  shown = count;
  const words = searchWords();
  const all = matching(words);
  const found = all.filter((row) => row[3] || !byId('changed').checked);
  const fits = new Map(bestFirst && words.length > 0 ? found.map((row) => [row, fit(row, words[0])]) : []);
  found.sort((a, b) => fits.get(b) - fits.get(a) || direction * (a[column] > b[column] ? 1 : a[column] < b[column] ? -1 : 0));
  byId('ranking').tBodies[0].replaceChildren(...found.slice(0, shown).map(tableRow));
  byId('shown').textContent = found.length > 0 ? Math.min(shown, found.length) + ' of ' + found.length.toLocaleString('en')
    : all.length > 0 ? 'None of the ' + byId('level').value + ' that match has changed.' : 'Nothing matches.';
  byId('more').hidden = shown >= found.length;
  byId('ranking').querySelectorAll('th').forEach((head, at) => {
    head.ariaSort = at !== column ? 'none' : direction > 0 ? 'ascending' : 'descending';
  });
}

for (const id of ['level', 'changed']) byId(id).addEventListener('input', () => draw(PAGE));
byId('search').addEventListener('input', () => {
  bestFirst = true;
  draw(PAGE);
});
byId('more').addEventListener('click', () => draw(shown + 4 * PAGE));
byId('ranking').tHead.addEventListener('click', ({ target }) => {
  if (!target.dataset.column) return;
  const chosen = Number(target.dataset.column);
  direction = chosen === column ? -direction : chosen === 0 ? 1 : -1;
  column = chosen;
  bestFirst = false;
  draw(PAGE);
});
byId('treemap').addEventListener('click', ({ target }) => {
  const tile = target.closest('[data-path]');
  if (!tile) return;
  byId('level').value = 'methods';
  byId('search').value = tile.dataset.path;
  // A file can change outside its methods, or have none.
  const methods = matching(searchWords());
  if (!methods.some((row) => row[3])) byId('changed').checked = false;
  if (methods.length === 0) byId('level').value = 'files';
  draw(PAGE);
  byId('all').focus({ preventScroll: true });
  byId('all').scrollIntoView();
});
// The map is one stop for the Tab key, since it may have thousands of files.
byId('treemap').addEventListener('keydown', (event) => {
  const step = { ArrowRight: 'next', ArrowDown: 'next', ArrowLeft: 'previous', ArrowUp: 'previous' }[event.key];
  const tile = step && event.target[step + 'ElementSibling'];
  if (!tile) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  tile.tabIndex = 0;
  tile.focus();
});
// After Back, the browser restores the controls once this script has run.
addEventListener('pageshow', () => setTimeout(() => draw(shown)));
draw(PAGE);
`;
