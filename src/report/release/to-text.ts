import { terminalText } from '../escape.ts';
import { type Colours, colours, columns, terminalSentence } from '../terminal.ts';
import type { Block, Line, Row } from './blocks.ts';

export function toText(blocks: Block[], colour: boolean): string {
  const paint = colours(colour);
  return `${blocks.map((block) => textBlock(block, paint)).join('\n')}\n`;
}

function textBlock(block: Block, paint: Colours): string {
  switch (block.type) {
    case 'heading':
      return `\n${paint.bold(block.text)}`;
    case 'paragraph': {
      const line = textLine(block.line, paint);
      return block.tone === 'aside' ? `  ${paint.dim(line)}` : block.tone ? paint.bold(line) : `  ${line}`;
    }
    case 'list':
      return block.items.map((item) => `  ${block.checklist ? '[ ]' : '-'} ${textLine(item, paint)}`).join('\n');
    case 'command':
      return `\n  ${terminalText(block.text)}`;
    case 'table': {
      const [head, ...margins] = columns([block.figures, ...block.rows.map((row) => row.figures)], () => true);
      const rows = block.rows.map((row, place) => textRow(row, `  ${margins[place]}  `, paint));
      return [paint.dim(`  ${head}  ${block.subject}`), ...rows].join('\n');
    }
  }
}

function textRow({ subject, why }: Row, margin: string, paint: Colours): string {
  const details = [terminalSentence(why, paint), paint.dim(terminalText(subject.place ?? ''))].filter(Boolean);
  return [margin + textLine([subject], paint), ...details].join(`\n${' '.repeat(margin.length)}`);
}

function textLine(line: Line, paint: Colours): string {
  return line
    .map((span) => (typeof span === 'string' ? terminalSentence(span, paint) : paint.cyan(terminalText(span.name))))
    .join('');
}
