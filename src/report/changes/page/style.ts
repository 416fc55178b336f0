export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --soft: #57606a; --line: #d0d7de; --panel: #f6f8fa;
  --added: #dafbe1; --added-mark: #9be9ad; --deleted: #ffebe9; --deleted-mark: #ffbdb8; --link: #0550ae;
  --warning: #9a6700; --warning-panel: #fff8c5; --note-panel: #ddf4ff; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --text: #e6edf3; --soft: #9ea7b3; --line: #3d444d; --panel: #161b22;
    --added: #12301c; --added-mark: #1f6534; --deleted: #3a181b; --deleted-mark: #812c2f; --link: #79c0ff;
    --warning: #e3b341; --warning-panel: #332a0e; --note-panel: #10263d; }
}
html { overflow-anchor: none; }
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 100rem; margin: auto; padding: 0 1rem; overflow-wrap: break-word; }
/* Room for the last files to come to the top of the window. */
.live main { padding-bottom: 100vh; }
article + article, nav + article { margin-top: 2rem; border-top: 2px solid var(--line); }
h1 { font-size: 1.3rem; margin: 1rem 0 .25rem; }
h2 { font-size: 1rem; margin: .5rem 0 0; }
ul { margin: .2rem 0; padding-left: 1.3rem; }
a { color: var(--link); }
summary, button, label { cursor: pointer; }
button { font: inherit; color: inherit; background: var(--panel); border: 1px solid var(--line); border-radius: 6px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
input:focus-visible { outline-offset: 1px; }
code, .rows > div { font: 12.5px/1.6 ui-monospace, Menlo, Consolas, monospace; }
.soft, .fold > summary, .discounted, .rows i, .rows em { color: var(--soft); }
html:not(.live) .scripted, .live .closed > .body { display: none; }

.conclusion { font-size: 1.1rem; margin-top: 0; }
.overview > details > summary { font-weight: 600; padding: .15rem 0; }
.overview li:has(> details) { list-style: none; }
.warnings { margin: .8rem 0; border-left: 4px solid var(--warning); padding: .1rem .8rem .4rem; background: var(--warning-panel); }
.legend { display: grid; grid-template-columns: auto 1fr; gap: 0 .8rem; font-size: .85rem; color: var(--soft); }
.legend dt { font-style: italic; }
.legend dd { margin: 0; }

.list { font-size: .85rem; }
.list p { margin: .3rem 0; }
.list ol { margin: .2rem 0; padding: 0; list-style: none; }
.entries { max-height: 50vh; overflow-y: auto; }
.list a { display: flex; gap: .4rem; padding: .15rem .4rem; color: inherit; text-decoration: none; border-radius: 4px; }
.list a > :first-child { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.list a:hover, .list [aria-current] { background: var(--note-panel); }
.list .read { color: var(--soft); }
.list .read::before { content: '✓'; }
.flag { color: var(--warning); }
kbd { padding: 0 .25rem; border: 1px solid var(--line); border-radius: 3px; }
@media screen and (min-width: 64rem) {
  article { display: grid; grid-template: auto 1fr / 19rem minmax(0, 1fr); column-gap: 1.2rem; }
  .overview, .files { grid-column: 2; }
  .list { grid-area: 1 / 1 / 3; }
  .list > div { position: sticky; top: 0; display: flex; flex-direction: column; max-height: 100vh; }
  .entries { max-height: none; }
}

.file { margin: .8rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: clip; }
.file > header { position: sticky; top: 0; z-index: 1; display: grid; grid-template-columns: auto minmax(0, 1fr) auto auto;
  align-items: center; padding: .2rem .6rem .2rem 0; background: var(--panel); font-size: .85rem; box-shadow: 0 1px var(--line); }
.toggle { grid-area: 1 / 1 / 3; width: 2.2rem; height: 2.4rem; border: 0; }
.toggle::before { content: '▾'; }
.closed .toggle::before { content: '▸'; }
header h3, header p { grid-column: 2; margin: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
header h3 { grid-row: 1; font-size: .95rem; }
header h3 a { color: inherit; text-decoration: none; }
.position { grid-area: 1 / 3 / 3; padding: .5rem; }
header label { grid-area: 1 / 4 / 3; padding: .5rem 0 .5rem .2rem; }
.body * { scroll-margin-top: 4rem; }
.body .rows > div { scroll-margin: 9rem 0 5rem; }
.body > * + * { border-top: 1px solid var(--line); }
.path, .fold > summary, .note { margin: 0; padding: .2rem .7rem; font-size: .85rem; }
.note { border-left: 4px solid var(--link); background: var(--note-panel); }
.note.warning { border-left-color: var(--warning); background: var(--warning-panel); }

.rows { overflow-x: auto; }
.rows > div { display: flex; }
.rows > :target { outline: 2px solid var(--link); outline-offset: -2px; }
.rows a { display: flex; text-decoration: none; }
.rows i { flex: none; width: 5.5ch; text-align: right; font-style: normal; user-select: none; }
.rows div > i { width: 3ch; text-align: center; }
.rows div code { flex: 1; min-width: 0; white-space: pre-wrap; overflow-wrap: normal; tab-size: 4; }
.rows em { padding: 0 .7rem; font: italic 11.5px/20px system-ui, sans-serif; user-select: none; }
.apart { border-top: 1px dashed var(--line); }
.discounted { background: var(--panel); }
.added { background: var(--added); }
.deleted { background: var(--deleted); }
mark { color: var(--text); background: var(--line); border-radius: 2px; }
.added mark { background: var(--added-mark); }
.deleted mark { background: var(--deleted-mark); }

@media screen and (max-width: 40rem) {
  main { padding: 0 .4rem; }
  /* One column of numbers: the new one, or the old one of a deleted line. */
  .rows a i:empty, .context a i:first-child, .rows em, .keys { display: none; }
  .rows a i { width: 4.5ch; }
  .rows div > i { width: 2ch; }
  .rows div code { tab-size: 2; }
  .list a { padding: .35rem .4rem; }
}

/* Printers drop backgrounds, so the lines to read are told by a bar and by their weight. */
@media print {
  :root { color-scheme: light; }
  .live main { padding: 0; }
  .list, .scripted { display: none; }
  .live .due.closed > .body { display: block; }
  .file > header { position: static; padding-left: .7rem; break-after: avoid; break-inside: avoid; }
  .rows { overflow: visible; }
  .rows > div { border-left: 5px solid transparent; break-inside: avoid; }
  .rows > .added { border-left: 5px solid #000; }
  .rows > .deleted { border-left: 5px double #000; }
  .added code, .deleted code { font-weight: bold; }
  .rows div code { overflow-wrap: anywhere; }
  mark { text-decoration: underline; }
}
`;
