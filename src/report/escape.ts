// Names, paths and messages come from the analysed repository. Every renderer passes them through here.
// A "sentence" is our own prose with repository text between backticks.

/** Control characters, and the marks that reorder text on screen and so can disguise code. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const ZERO_WIDTH_SPACE = '\u200b';
const ELLIPSIS = '…';
/** GitHub takes 65,535 bytes in a summary or a comment; the rest is room for the App's own additions. */
const GITHUB_BYTES = 60_000;

/** One line that cannot move the cursor or change colours. Tabs stay. */
export function terminalText(text: string): string {
  return text.replace(/\r?\n/g, ' ').replace(UNPRINTABLE, (mark) => (mark === '\t' ? mark : '\ufffd'));
}

/** One line of Markdown without formatting, links, mentions or issue references. Safe in a table cell. */
export function markdownText(text: string): string {
  return (
    terminalText(text)
      .replace(/[\\`*_[\]<>|~&$]|^\s*[-+#=]/g, (mark) => `${mark.slice(0, -1)}\\${mark.at(-1)}`)
      .replace(/^(\s*\d+)([.)]\s)/, '$1\\$2')
      // GitHub links these after it has parsed the Markdown, so a backslash would not stop it.
      .replace(/@|#(?=\d)|\bGH-(?=\d)|:(?=\/\/|[\w+\\-]+:)|\bwww(?=\.)/gi, `$&${ZERO_WIDTH_SPACE}`)
  );
}

/** A code span, inside which GitHub links nothing. In a table, pass the finished cell to `markdownTable`. */
export function markdownCode(text: string): string {
  const line = terminalText(text);
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 || line === '' ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

export function markdownSentence(sentence: string): string {
  return mapSentence(sentence, markdownText, markdownCode);
}

/** `label` is Markdown already. Without an address it stands alone. */
export function markdownLink(label: string, url: string | null | undefined): string {
  if (!isWebAddress(url)) return label;
  return `[${label}](${new URL(url).href.replace(/[()|`\\]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`;
}

/** Cells are Markdown already. A bar ends a cell even inside a code span, so bare ones are escaped here. */
export function markdownTable(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replace(/\\?\|/g, '\\|')).join(' | ')} |`)
    .join('\n');
}

/** For element content and quoted attributes. */
export function htmlText(text: string): string {
  return terminalText(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function htmlSentence(sentence: string): string {
  return mapSentence(sentence, htmlText, (code) => `<code>${htmlText(code)}</code>`);
}

/** JSON that cannot close the `<script>` element around it. */
export function scriptJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}

export function isWebAddress(url: string | null | undefined): url is string {
  return typeof url === 'string' && /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** Renders a sentence's prose and its repository text apart. */
export function mapSentence(sentence: string, prose: (text: string) => string, code: (text: string) => string): string {
  return sentence
    .split(/`([^`]*)`/)
    .map((part, index) => (index % 2 === 0 ? prose(part) : code(part)))
    .join('');
}

/** At most `limit` bytes of UTF-8, ending in an ellipsis if anything was cut. Cut text before escaping it. */
export function cutBytes(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  const room = limit - Buffer.byteLength(ELLIPSIS);
  if (room < 0) return '';
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(room)).read) + ELLIPSIS;
}

/** Cuts finished Markdown at the end of a line, since half a code span would set its text free. */
export function cutMarkdown(markdown: string, limit = GITHUB_BYTES): string {
  if (Buffer.byteLength(markdown) <= limit) return markdown;
  const notice = '\n\n_The rest was cut to fit._';
  const head = cutBytes(markdown, limit - notice.length);
  return cutBytes(head.slice(0, Math.max(0, head.lastIndexOf('\n'))) + notice, limit);
}
