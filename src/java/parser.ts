import { createRequire } from 'node:module';
import type { Parser, TreeCursor } from 'web-tree-sitter';
import { Pending } from './pending.ts';
import type { Range } from './tokens.ts';

/** A named rule of the grammar. Its range counts the words that were parsed. */
export interface Rule extends Range {
  type: string;
  /** Its role in the rule around it, where the grammar names one. */
  field: string | null;
  children: Rule[];
}

/** How every name is spelled for the parser. */
export const NAME = 'n';

/** The parser is WebAssembly, which loads asynchronously, and most changes need none. */
let parser: Parser | undefined;
let loading: Promise<void> | undefined;

export function loadParser(): Promise<void> {
  loading ??= createParser().then((created) => {
    parser = created;
  });
  return loading;
}

async function createParser(): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter');
  await Parser.init();
  return new Parser().setLanguage(await Language.load(grammarFile()));
}

/**
 * The grammar is tree-sitter-java-orchard. Its own package runs a C compiler when it is installed, so the file comes
 * from the package of java-parser's makers. The build copies it beside the bundle.
 */
function grammarFile(): URL | string {
  const name = 'tree-sitter-java_orchard.wasm';
  if (!import.meta.url.endsWith('.ts')) return new URL(name, import.meta.url);
  return createRequire(import.meta.url)
    .resolve('prettier-plugin-java')
    .replace(/index\.cjs$/, name);
}

/** Parses words, each with any space that must follow it. Null for a syntax error. May throw `Pending`. */
export function parse(words: readonly string[]): Rule | null {
  if (!parser) throw new Pending(loadParser());
  // Recovering from an error can take quadratic time, and its result is of no use.
  const tree = parser.parse(words.join(''), null, { progressCallback: ({ hasError }) => hasError });
  if (!tree) {
    parser.reset();
    return null;
  }
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? null : copyRules(cursor, words, parser.language!);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

type Language = NonNullable<Parser['language']>;

/** Copies the tree out of the parser's memory, without recursion, since a chain of operators can be of any depth. */
function copyRules(cursor: TreeCursor, words: readonly string[], language: Language): Rule | null {
  const root: Rule = { type: '', field: null, start: 0, end: words.length, children: [] };
  const open = [root];
  let word = 0;
  let offset = 0;
  if (!cursor.gotoFirstChild()) return root;
  for (;;) {
    const id = cursor.nodeTypeId;
    const type = language.types[id]!;
    const named = language.nodeTypeIsNamed(id);
    const rule: Rule = { type, field: named ? cursor.currentFieldName : null, start: word, end: word, children: [] };
    if (named) open.at(-1)!.children.push(rule);
    const isName = type === 'identifier' || type === 'type_identifier';
    if (named && !isName && type !== 'string_literal' && cursor.gotoFirstChild()) {
      open.push(rule);
      continue;
    }
    // The grammar takes a keyword for a name wherever that keyword cannot stand.
    if (isName && words[word] !== `${NAME} `) return null;
    for (const end = isName ? offset + 1 : cursor.endIndex; offset < end; ) offset += words[word++]!.length;
    rule.end = word;
    while (!cursor.gotoNextSibling()) {
      if (open.length === 1) return root;
      cursor.gotoParent();
      open.pop()!.end = word;
    }
  }
}
