// A report is written once as blocks, which become terminal text, Markdown or HTML.

/** A sentence, with repository text between backticks, or a name that leads somewhere. */
export type Span = string | Link;

export interface Link {
  name: string;
  url: string | null;
  /** What a terminal shows in place of the link. */
  place?: string;
}

export type Line = Span[];

export interface Row {
  subject: Link;
  figures: string[];
  why: string;
}

export type Block =
  | { type: 'heading'; text: string }
  | { type: 'paragraph'; line: Line; tone?: 'strong' | 'alarm' | 'aside' }
  | { type: 'list'; items: Line[]; checklist?: boolean }
  | { type: 'command'; text: string }
  | { type: 'table'; subject: string; figures: string[]; rows: Row[] };

export function paragraph(...line: Line): Block {
  return { type: 'paragraph', line };
}

export function aside(...line: Line): Block {
  return { type: 'paragraph', line, tone: 'aside' };
}

/** A heading stands only above something. */
export function section(text: string, blocks: Block[]): Block[] {
  return blocks.length > 0 ? [{ type: 'heading', text }, ...blocks] : [];
}

export function bullets(items: Line[], limit = items.length): Block[] {
  if (items.length === 0) return [];
  const rest = items.length > limit ? [[`and ${items.length - limit} more`]] : [];
  return [{ type: 'list', items: [...items.slice(0, limit), ...rest] }];
}
