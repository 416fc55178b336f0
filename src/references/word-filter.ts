/** A Bloom filter of the words in a file, so that a search over a tree reads only the files that may match. */
export interface WordFilter {
  bits: Uint8Array;
  /** Differs between files. Otherwise a word that collides with the licence header is a false hit in all of them. */
  salt: number;
}

const IN_WORD = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w\x80-\xff]/.test(String.fromCharCode(byte))));

/**
 * Source has a new word about every 40 bytes, so a bit for each byte keeps false hits near one in a thousand. Filters
 * are stored, so a change here needs a new header in `filter-cache.ts`.
 */
export function wordFilter(content: Buffer, isSource: boolean): WordFilter {
  // Binary data would fill the filter, and so be read again for every search.
  if (!isSource && content.subarray(0, BINARY_PROBE).includes(0)) return { bits: new Uint8Array(1), salt: 0 };
  const filter = new Uint8Array(2 ** Math.min(16, Math.max(6, Math.ceil(Math.log2(content.length / 8 + 1)))));
  const salt = Math.imul(content.length, 0x27d4eb2f);
  let supertypesEnd = 0;
  for (let at = 0; at < content.length; at++) {
    if (!IN_WORD[content[at]!]) continue;
    let hash = 0;
    for (; at < content.length && IN_WORD[content[at]!]; at++) hash = step(hash, content[at]!);
    add(filter, hash ^ salt);
    if (at <= supertypesEnd) add(filter, ~hash ^ salt);
    if (isSource && (hash === EXTENDS || hash === IMPLEMENTS) && supertypesEnd < content.length)
      supertypesEnd = Math.max(supertypesEnd, endOfSupertypes(content, at));
  }
  return { bits: filter, salt };
}

function add(filter: Uint8Array, hash: number): void {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(hash, probe) & (filter.length * 8 - 1);
    filter[bit >>> 3]! |= 1 << (bit & 7);
  }
}

/** The next brace. Behind a comment or an annotation it may not be the class's own, so then the end of the file. */
function endOfSupertypes(content: Buffer, start: number): number {
  const text = content.toString('latin1', start, start + LONGEST_SUPERTYPES);
  const end = text.search(/[{;/@]/);
  return text[end] === '{' || text[end] === ';' ? start + end : content.length;
}

/** What to search for to find only the sources that may have the class among their supertypes. */
export function asSupertype(name: string): string {
  return SUPERTYPE + name;
}

/** The longest word of a phrase stands for the whole. A `$` ends a word, since it joins the names of nested classes. */
export function wordHash(word: string): number {
  if (word.startsWith(SUPERTYPE)) {
    const hash = wordHash(word.slice(SUPERTYPE.length));
    return hash && ~hash;
  }
  const part = word.split(/[^\w\x80-\xff]/).reduce((longest, each) => (each.length > longest.length ? each : longest));
  return [...part].reduce((hash, letter) => step(hash, letter.charCodeAt(0)), 0);
}

export function mayHold({ bits: filter, salt }: WordFilter, hash: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(hash ^ salt, probe) & (filter.length * 8 - 1);
    if (!(filter[bit >>> 3]! & (1 << (bit & 7)))) return hash === 0;
  }
  return true;
}

const PROBES = 2;
const SUPERTYPE = '\0';
const LONGEST_SUPERTYPES = 512;
const [EXTENDS, IMPLEMENTS] = ['extends', 'implements'].map(wordHash);
/** Git, too, takes a file for binary if it has a zero among this many bytes. */
const BINARY_PROBE = 8000;

function step(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

function bitOf(hash: number, probe: number): number {
  return Math.imul(hash, probe === 0 ? 0x9e3779b1 : 0x85ebca6b) >>> 13;
}

/** Whether the bytes hold the text with no letter, digit or underscore on either side. */
export function holdsWord(content: Buffer, word: string): boolean {
  if (!word) return false;
  for (let at = content.indexOf(word, 0, 'latin1'); at >= 0; at = content.indexOf(word, at + 1, 'latin1')) {
    if (!IN_WORD[content[at - 1] ?? 0] && !IN_WORD[content[at + word.length] ?? 0]) return true;
  }
  return false;
}
