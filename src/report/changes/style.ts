export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --text: #1f2328; --soft: #656d76; --line: #d0d7de; --panel: #f6f8fa;
  --added: #dafbe1; --added-mark: #9be9ad; --deleted: #ffebe9; --deleted-mark: #ffbdb8; --warning: #bf8700; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0d1117; --text: #e6edf3; --soft: #8d96a0; --line: #30363d; --panel: #161b22;
    --added: #12301c; --added-mark: #1f6534; --deleted: #3a181b; --deleted-mark: #812c2f; --warning: #d29922; }
}
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 76rem; margin: auto; padding: 1rem; overflow-wrap: anywhere; }
article + article { margin-top: 2.5rem; border-top: 2px solid var(--line); }
h1 { font-size: 1.3rem; margin: 1rem 0 .25rem; }
h2 { font-size: 1rem; margin: 0; }
ul { margin: .2rem 0; padding-left: 1.3rem; }
code, .rows { font: 12.5px/1.6 ui-monospace, Menlo, Consolas, monospace; }
.conclusion { font-size: 1.1rem; margin-top: 0; }
section { margin: .8rem 0; }
.warning { border-left: 4px solid var(--warning); padding: .4rem .8rem; background: var(--panel); }
summary { cursor: pointer; }
.file { margin: 1rem 0; border: 1px solid var(--line); border-radius: 6px; overflow: clip; }
.file > summary { position: sticky; top: 0; padding: .4rem .7rem; background: var(--panel); font-size: .9rem; }
.file > summary span, .fold > summary, .discounted, .rows i { color: var(--soft); }
.file > :not(summary) { border-top: 1px solid var(--line); }
.fold > summary { padding: .2rem .7rem; font-size: .85rem; }
.rows > div { display: flex; }
.rows i { flex: none; width: 5.5ch; text-align: right; font-style: normal; user-select: none; }
.rows i:nth-child(3) { width: 3ch; text-align: center; }
.rows code { flex: 1; min-width: 0; white-space: pre-wrap; tab-size: 4; }
.rows em { padding: 0 .7rem; color: var(--soft); font: italic 11.5px/20px system-ui, sans-serif; user-select: none; }
.apart { border-top: 1px dashed var(--line); }
.discounted { background: var(--panel); }
.added { background: var(--added); }
.deleted { background: var(--deleted); }
mark { color: inherit; background: var(--line); border-radius: 2px; }
.added mark { background: var(--added-mark); }
.deleted mark { background: var(--deleted-mark); }
@media (max-width: 40rem) { main { padding: .5rem; } .rows i:first-child, .rows em { display: none; }
  .rows code, .file > summary b { word-break: break-all; } }
`;
