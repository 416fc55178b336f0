/** One statement of a Groovy or Kotlin script, without comments and on one line. A block's head is one too. */
export interface Statement {
  text: string;
  /** The heads of the blocks around it, outermost first. */
  blocks: readonly string[];
}

const MAX_STATEMENT = 50_000;
const MAX_NESTING = 50;
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|\$\{[^{}\n]{0,200}\}|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[^"'/{}()[\];\n]+|[\s\S]/g;

// The closing quote is optional, so that a string that lacks it is not tried in every possible way.
const STRING = /"(?:\$\{[^{}]{0,200}\}|[^"])*"?|'[^']*'?/g;
const LIST_TOKEN = new RegExp(`${STRING.source}|[^"'()[\\],]+|.`, 'g');

/** A script is a program, so this finds only its shape. */
export function parseScript(source: string): Statement[] {
  const statements: Statement[] = [];
  const outer: { blocks: readonly string[]; open: number }[] = [];
  let blocks: readonly string[] = [];
  let text = '';
  let open = 0;
  const finish = (): string => {
    const done = text.slice(0, MAX_STATEMENT).replace(/\s+/g, ' ').trim();
    if (done) statements.push({ text: done, blocks });
    text = '';
    return done;
  };
  let last = '';
  for (const { 0: token } of source.matchAll(TOKEN)) {
    if (token.startsWith('//') || token.startsWith('/*')) continue;
    if (token === '{') {
      const head = finish();
      outer.push({ blocks, open });
      if (blocks.length < MAX_NESTING) blocks = [...blocks, head];
      open = 0;
    } else if (token === '}') {
      finish();
      ({ blocks, open } = outer.pop() ?? { blocks: [], open: 0 });
    } else if ((token === '\n' || token === ';') && open === 0 && last !== ',' && last !== '=') finish();
    else {
      if (token === '(' || token === '[') open++;
      else if (token === ')' || token === ']') open = Math.max(0, open - 1);
      text += token;
    }
    last = token.trimEnd().at(-1) ?? last;
  }
  finish();
  return statements;
}

/** The contents of the string literals. */
export function strings(text: string): string[] {
  return (text.match(STRING) ?? []).map((literal) => literal.slice(1, -1));
}

export function isString(text: string): boolean {
  return text.length > 1 && text.match(STRING)?.[0] === text && text.endsWith(text[0]!);
}

/** Splits at the commas that are outside brackets and strings. */
export function splitList(text: string): string[] {
  const items = [''];
  let open = 0;
  for (const { 0: token } of text.matchAll(LIST_TOKEN)) {
    if (token === '(' || token === '[') open++;
    else if (token === ')' || token === ']') open--;
    if (token === ',' && open === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim()).filter(Boolean);
}
