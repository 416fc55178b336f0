/**
 * Splits Java source into tokens. It reads bytes as Latin-1, so two different byte strings never give one token.
 * Comments and literals start and end where the compiler sees them do, after it has translated Unicode escapes.
 */
export class Scanner {
  position: number;
  /** Line feeds passed so far. Git counts lines the same way. */
  line = 0;
  /** Where the latest token starts. */
  tokenStart = 0;
  tokenLine = 0;
  /** Set by anything that is not a token, and by a Unicode escape outside a comment's or literal's content. */
  invalid = false;
  readonly #source: Buffer;
  /** Where the latest character read by `#character` ends. */
  #after = 0;

  constructor(source: Buffer) {
    this.#source = source;
    this.position = source[0] === 0xef && source[1] === 0xbb && source[2] === 0xbf ? 3 : 0;
  }

  /** The next token, or the empty string at the end. */
  next(): string {
    const source = this.#source;
    let at = this.position;
    for (; at < source.length; at++) {
      const byte = source[at]!;
      if (byte === LINE_FEED) this.line++;
      if (byte <= SPACE) continue;
      this.tokenStart = at;
      this.tokenLine = this.line;
      if ((byte !== SLASH && byte !== BACKSLASH) || this.#character(at) !== SLASH) return this.#token(at, byte);
      const second = this.#character(this.#after);
      if (second !== SLASH && second !== STAR) return this.#token(at, byte);
      const end = this.#skipComment(this.#after, second === STAR);
      if (end < 0) return this.#invalidToken(at, -end);
      at = end - 1;
    }
    this.position = at;
    return '';
  }

  #token(start: number, byte: number): string {
    const source = this.#source;
    const next = source[start + 1] ?? 0;
    if (isDigit(byte) || (byte === DOT && isDigit(next))) return this.#number(start);
    if (IN_WORD[byte]) return this.#word(start);
    const first = byte === BACKSLASH ? this.#character(start) : byte;
    if (first === QUOTE && this.#tripleQuote(start)) return this.#textBlock(start, this.#after);
    if (first === QUOTE || first === APOSTROPHE) return this.#literal(start, first);
    const operators = OPERATORS[byte] ?? [];
    for (let i = 0; i < operators.length; i++) {
      const operator = operators[i]!;
      if (!holds(source, start, operator)) continue;
      this.position = start + operator.length;
      return operator;
    }
    return this.#invalidToken(start, start + 1);
  }

  /** The character at a place, after JLS 3.3 has translated any Unicode escape there. */
  #character(at: number): number {
    const source = this.#source;
    this.#after = at + 1;
    if (source[at] !== BACKSLASH || source[at + 1] !== LOWER_U) return source[at] ?? 0;
    let first = at;
    while (source[first - 1] === BACKSLASH) first--;
    if ((at - first) % 2 === 1) return BACKSLASH;
    let digits = at + 2;
    while (source[digits] === LOWER_U) digits++;
    const hex = source.toString('latin1', digits, digits + 4);
    if (!/^[\da-f]{4}$/i.test(hex)) return MALFORMED;
    this.#after = digits + 4;
    return Number.parseInt(hex, 16);
  }

  #tripleQuote(at: number): boolean {
    return (
      this.#character(at) === QUOTE && this.#character(this.#after) === QUOTE && this.#character(this.#after) === QUOTE
    );
  }

  /** The end of the comment whose content starts here; negative where it is unclosed or would not compile. */
  #skipComment(content: number, block: boolean): number {
    const source = this.#source;
    let sign = 1;
    /** Where the latest star that was written as an escape ends. */
    let star = -1;
    for (let at = content; at < source.length; at++) {
      const byte = source[at]!;
      if (!IN_COMMENT[byte]) continue;
      const character = this.#character(at);
      const after = this.#after;
      if (character === MALFORMED) sign = -1;
      else if (character === STAR) star = after;
      else if (character === SLASH) {
        if (block && (star === at || (source[at - 1] === STAR && at > content))) return sign * after;
      } else if (!block && (character === LINE_FEED || character === RETURN))
        return sign * (byte === BACKSLASH ? after : at);
      else if (byte === LINE_FEED) this.line++;
      at = after - 1;
    }
    return (block ? -1 : sign) * source.length;
  }

  #word(start: number): string {
    const source = this.#source;
    let end = start;
    let hash = 0;
    for (; end < source.length && IN_WORD[source[end]!]; end++) hash = (Math.imul(hash, 31) + source[end]!) | 0;
    this.position = end;
    const slot = (hash ^ (hash >>> 16)) & (WORDS.length - 1);
    const known = WORDS[slot]!;
    if (known.length === end - start && holds(source, start, known)) return known;
    WORDS[slot] = interned(source.toString('latin1', start, end));
    return WORDS[slot];
  }

  #number(start: number): string {
    const source = this.#source;
    const exponent = (source[start + 1]! | 32) === 120 ? 112 : 101; // p after 0x, else e
    let end = start + 1;
    for (; end < source.length; end++) {
      const byte = source[end]!;
      const signed = (byte === PLUS || byte === MINUS) && (source[end - 1]! | 32) === exponent;
      if (!IN_WORD[byte] && byte !== DOT && !signed) break;
    }
    this.position = end;
    return source.toString('latin1', start, end);
  }

  #literal(start: number, quote: number): string {
    const source = this.#source;
    this.#character(start);
    for (let at = this.#after, escaped = false; at < source.length; at = this.#after) {
      if (source[at] === LINE_FEED) return this.#invalidToken(start, at);
      const character = this.#character(at);
      if (character === LINE_FEED || character === MALFORMED) this.invalid = true;
      if (character === quote && !escaped) {
        if (source[start] !== quote || source[at] !== quote) this.invalid = true;
        this.position = this.#after;
        return source.toString('latin1', start, this.position);
      }
      escaped = !escaped && character === BACKSLASH;
    }
    return this.#invalidToken(start, source.length);
  }

  #textBlock(start: number, content: number): string {
    const source = this.#source;
    for (let at = content, escaped = false; at < source.length; at = this.#after) {
      if (!escaped && this.#tripleQuote(at)) {
        if (content > start + 3 || this.#after > at + 3) return this.#invalidToken(start, this.#after);
        this.position = this.#after;
        const text = source.toString('latin1', content, at);
        // White space that is written as an escape counts towards the indentation.
        return `"""${/\\u+00(0[9acd]|20)/i.test(text) ? text : stripIndent(text)}"""`;
      }
      if (source[at] === LINE_FEED) this.line++;
      escaped = this.#character(at) === BACKSLASH && !escaped;
    }
    return this.#invalidToken(start, source.length);
  }

  #invalidToken(start: number, end: number): string {
    this.invalid = true;
    this.position = end;
    return this.#source.toString('latin1', start, end);
  }
}

const [LINE_FEED, RETURN, SPACE, QUOTE, APOSTROPHE, STAR, PLUS, MINUS, DOT, SLASH, BACKSLASH, LOWER_U] = [
  10, 13, 32, 34, 39, 42, 43, 45, 46, 47, 92, 117,
] as const;

/** A `\u` without four digits, which is an error even in a comment. */
const MALFORMED = -1;

const IN_WORD = byteClass(/[\w$\x80-\xff]/);
const IN_COMMENT = byteClass(/[\n\r/\\]/);

/** Words seen lately, by hash, so that a repeated word costs no allocation. */
const WORDS: string[] = new Array(1 << 16).fill('');

/** Longest first, by first byte. Shifts to the right stay single `>`, since they may close type arguments. */
const OPERATORS: string[][] = [];
const SPELLINGS = '<<= ... << <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> ::';
for (const operator of [...SPELLINGS.split(' '), ...'(){}[];,.@=<>!~?:+-*/&|^%']) {
  OPERATORS[operator.charCodeAt(0)] = [...(OPERATORS[operator.charCodeAt(0)] ?? []), operator];
}

/** V8 keeps one copy of each property name, and compares those by address. */
function interned(word: string): string {
  for (const name in { __proto__: null, [word]: 0 }) return name;
  return word;
}

function byteClass(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

function isDigit(byte: number): boolean {
  return byte >= 48 && byte <= 57;
}

function holds(source: Buffer, start: number, text: string): boolean {
  for (let i = 0; i < text.length; i++) if (source[start + i] !== text.charCodeAt(i)) return false;
  return true;
}

/** Takes out a text block's incidental white space, as JLS 3.10.6 does, and keeps its line breaks. */
function stripIndent(content: string): string {
  const lines = content.split(/\r?\n/).slice(1);
  const indent = lines.reduce(
    (least, line, i) => (/[^ \t\f]/.test(line) || i === lines.length - 1 ? Math.min(least, indentOf(line)) : least),
    Number.POSITIVE_INFINITY,
  );
  return lines.map((line) => `\n${line.slice(indent).replace(/(?<![ \t\f])[ \t\f]+$/, '')}`).join('');
}

function indentOf(line: string): number {
  return line.search(/[^ \t\f]|$/);
}
