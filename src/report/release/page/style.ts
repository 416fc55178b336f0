export const STYLE = `
:root { color-scheme: light dark; --page: #fff; --ink: #1c2128; --soft: #59636e; --rule: #d8dee4; --link: #0a5cc2; --cold: #e9eef3; --hot: #f0603a; }
@media (prefers-color-scheme: dark) {
  :root { --page: #0f1318; --ink: #e6edf3; --soft: #9aa5b1; --rule: #2f3740; --link: #6cb2ff; --cold: #232b35; --hot: #c93d18; }
}
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; color: var(--soft); font-size: 1rem; font-weight: 500; }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
code { font: .9em ui-monospace, monospace; }
pre { padding: .5rem .8rem; background: var(--cold); white-space: pre-wrap; }
ul { padding-left: 1.2rem; }
.strong, .alarm { margin: .2rem 0; font-size: 1.35rem; font-weight: 650; }
.alarm { padding: .5rem .8rem; border-left: .4rem solid var(--hot); background: color-mix(in oklab, var(--hot) 15%, var(--page)); }
.aside { color: var(--soft); font-size: .85rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .35rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { color: var(--soft); font-size: .85rem; font-weight: 600; }
.figure { width: 1%; padding-left: clamp(.5rem, 2.5vw, 1.8rem); text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
button, input, select { font: inherit; color: inherit; }
button { cursor: pointer; }
th button { padding: 0; border: 0; background: none; }
[aria-sort=ascending] button::after { content: ' ↑'; }
[aria-sort=descending] button::after { content: ' ↓'; }
.controls { display: flex; flex-wrap: wrap; gap: .6rem; align-items: center; margin: .6rem 0; }
.controls > :is(input, select, button) { padding: .35rem .6rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--page); }
#search { flex: 1 1 12rem; min-width: 0; }
#treemap { position: relative; aspect-ratio: 1000 / 560; width: 100%; min-height: 20rem; print-color-adjust: exact; break-inside: avoid; }
#treemap button { position: absolute; display: flex; align-items: start; padding: 0; border: 0; container-type: size; overflow: hidden; background: color-mix(in oklab, var(--hot) var(--heat), var(--cold)); box-shadow: inset 0 0 0 .5px var(--page); cursor: pointer; }
#treemap button:hover { box-shadow: inset 0 0 0 2px var(--ink); }
#treemap button:focus-visible { z-index: 1; outline: 3px solid var(--link); }
#treemap span { display: block; overflow: hidden; padding: 1px 3px; font-size: 11px; text-overflow: ellipsis; white-space: nowrap; }
#treemap .changed::after { content: ''; position: absolute; right: 2px; bottom: 2px; width: 3px; height: 3px; border-radius: 50%; background: var(--ink); }
.scale { print-color-adjust: exact; display: inline-block; width: 6rem; height: .6rem; background: linear-gradient(to right in oklab, var(--cold), var(--hot)); }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr)); gap: 0 2.5rem; }
figure { margin: 0; }
svg text { fill: var(--soft); font-size: 11px; }
.grid { stroke: var(--rule); }
.chance { stroke: var(--soft); stroke-dasharray: 4 4; }
.curve { fill: none; stroke: var(--hot); stroke-width: 2.5; }
circle, .current { fill: var(--hot); }
.earlier { fill: var(--soft); opacity: .5; }
@container (width < 32px) or (height < 15px) { #treemap span { display: none; } }
@media (max-width: 40rem) { #treemap { min-height: 32rem; } }
`;
