import { htmlSentence, htmlText, isWebAddress } from '../escape.ts';
import type { Block, Line, Row, Span } from './blocks.ts';

export function toHtml(blocks: Block[]): string {
  return blocks.map(htmlBlock).join('\n');
}

function htmlBlock(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `<h2>${htmlText(block.text)}</h2>`;
    case 'paragraph':
      return `<p class="${block.tone ?? 'plain'}">${htmlLine(block.line)}</p>`;
    case 'list':
      return `<ul>${block.items.map((item) => `<li>${htmlLine(item)}</li>`).join('')}</ul>`;
    case 'command':
      return `<pre><code>${htmlText(block.text)}</code></pre>`;
    case 'table': {
      const figures = block.figures.map((title) => `<th class="figure">${htmlText(title)}</th>`).join('');
      const head = `<thead><tr><th>${htmlText(block.subject)}</th>${figures}</tr></thead>`;
      return `<table>${head}<tbody>${block.rows.map(htmlRow).join('')}</tbody></table>`;
    }
  }
}

function htmlRow({ subject, figures, why }: Row): string {
  const cells = figures.map((figure) => `<td class="figure">${htmlText(figure)}</td>`).join('');
  return `<tr><td>${htmlSpan(subject)}<div class="aside">${htmlSentence(why)}</div></td>${cells}</tr>`;
}

function htmlLine(line: Line): string {
  return line.map(htmlSpan).join('');
}

function htmlSpan(span: Span): string {
  if (typeof span === 'string') return htmlSentence(span);
  const name = `<code title="${htmlText(span.place ?? '')}">${htmlText(span.name)}</code>`;
  return isWebAddress(span.url) ? `<a href="${htmlText(span.url)}">${name}</a>` : name;
}
