import { markdownCode, markdownLink, markdownSentence, markdownTable, markdownText, terminalText } from '../escape.ts';
import type { Block, Line, Span } from './blocks.ts';

export function toMarkdown(blocks: Block[]): string {
  return `${blocks.map(markdownBlock).join('\n\n')}\n`;
}

function markdownBlock(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `### ${markdownText(block.text)}`;
    case 'paragraph': {
      const line = markdownLine(block.line);
      return block.tone === 'aside' ? `<sub>${line}</sub>` : block.tone ? `**${line}**` : line;
    }
    case 'list':
      return block.items.map((item) => `- ${block.checklist ? '[ ] ' : ''}${markdownLine(item)}`).join('\n');
    case 'command':
      // One line that starts with a program's name cannot close the fence.
      return `\`\`\`sh\n${terminalText(block.text)}\n\`\`\``;
    case 'table':
      return markdownTable(
        [block.subject, ...block.figures, 'Why'],
        block.rows.map((row) => [row.subject, ...row.figures, row.why].map(markdownSpan)),
      );
  }
}

function markdownLine(line: Line): string {
  return line.map(markdownSpan).join('');
}

function markdownSpan(span: Span): string {
  return typeof span === 'string' ? markdownSentence(span) : markdownLink(markdownCode(span.name), span.url);
}
