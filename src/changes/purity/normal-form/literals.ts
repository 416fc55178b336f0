import { isNumber, isString } from '../../../java/tokens.ts';

/** A key that is the same for two spellings of a literal. Any other token is its own. */
export function literalKey(token: string): string {
  if (isNumber(token)) return numberKey(token);
  if (!isString(token)) return token;
  const isBlock = token.startsWith('"""');
  if (!isBlock && !token.includes('\\')) return token;
  const written = isBlock ? withoutIndentation(token) : token.slice(1, -1);
  const value = written === null ? null : unescaped(written);
  return value === null ? `${token} as written` : `"${value.replace(/["\\]/g, '\\$&')}"`;
}

/** In decimal, and with a suffix for any type but `int`. */
function numberKey(token: string): string {
  if (/^(0|[1-9]\d*)$/.test(token)) return token;
  const text = token.replaceAll('_', '').toUpperCase();
  const integer = /^(0X[\dA-F]+|0B[01]+|0[0-7]*|[1-9]\d*)(L?)$/.exec(text);
  if (integer) return `${BigInt(integer[1]!.replace(/^0(?=\d)/, '0o'))}${integer[2]}`;
  // With more digits, two numbers that round to one double may round to two floats.
  const decimal = /^([\d.]{1,15}(?:E[-+]?\d+)?)([FD]?)$/.exec(text);
  return decimal ? `${Number(decimal[1])}${decimal[2] || 'D'}` : text;
}

/** The key of two string literals joined; null unless the value of both is known. */
export function joinedKey(left: string, right: string): string | null {
  return [left, right].every((key) => isString(key) && key.endsWith('"')) ? left.slice(0, -1) + right.slice(1) : null;
}

/** What else Java strips from a text block's lines, as bytes: control characters, and Unicode's spaces in UTF-8. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is sought
const RARE_SPACE = /[\v\x1c-\x1f]|\xe1\x9a\x80|\xe2\x80[\x80-\x8a\xa8\xa9]|\xe2\x81\x9f|\xe3\x80\x80/;

/** A text block's content by JLS 3.10.6, before its escapes are read. */
function withoutIndentation(block: string): string | null {
  const [opening, ...lines] = block.slice(3, -3).split(/\r\n?|\n/);
  if (lines.length === 0 || opening!.trim() !== '' || !block.endsWith('"""') || RARE_SPACE.test(block)) return null;
  const indentOf = (line: string): number => line.search(/[^ \t\f]|$/);
  // The line of the closing quotes counts even when it is blank.
  const counted = lines.filter((line, i) => i === lines.length - 1 || indentOf(line) < line.length);
  const indent = counted.reduce((least, line) => Math.min(least, indentOf(line)), block.length);
  return lines.map((line) => line.slice(indent).replace(/(?<![ \t\f])[ \t\f]+$/, '')).join('\n');
}

const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', s: ' ', t: '\t', '\n': '' };

/** Null if it has an escape beyond ASCII, whose bytes depend on the file's encoding, or a Unicode escape. */
function unescaped(text: string): string | null {
  let known = true;
  const value = text.replace(/\\([0-3][0-7]{2}|[0-7]{1,2}|.|$)/gs, (_, code: string) => {
    const octal = Number.parseInt(code, 8);
    if (octal < 128) return String.fromCharCode(octal);
    known &&= code in ESCAPES || /^["'\\]$/.test(code);
    return ESCAPES[code] ?? code;
  });
  return known ? value : null;
}
