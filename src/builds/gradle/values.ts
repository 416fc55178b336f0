import { expand } from '../placeholders.ts';
import { isString, type Statement, splitList, strings } from './script.ts';

const PLACEHOLDER = /\$\{([^{}]+)\}|\$([A-Za-z_]\w*(?:\.\w+)*)/g;
const ASSIGNMENT =
  /^(?:(?:private|const|static|final|def|val|var|String) )*([\w.]+|\w+\[["'][\w.-]+["']\])(?: ?: ?\w+)? ?\+?= ?(.+)/;
const SETTER = /^(?:\w+\.)?set\(["']([\w.-]+)["'], ?(.+)\)$|^val (\w+) by extra\((.+)\)$/;
const OWNER = /^((rootProject|project|ext|extra|properties|providers)\.)+/;
const MAX_DEPTH = 8;
const MAX_ITEMS = 200;

/** The names that scripts use for versions and coordinates: properties, variables, maps and catalog entries. */
export class Values {
  /** Each is an expression, as a script would write it. */
  readonly #expressions = new Map<string, string>();
  readonly #outer: Values | null;

  constructor(outer: Values | null) {
    this.#outer = outer;
  }

  /** Several texts make a list. */
  setText(name: string, ...texts: string[]): void {
    const literals = texts.map((text) => `"${text.trim()}"`);
    this.#expressions.set(name, literals.length === 1 ? literals[0]! : `[${literals.join()}]`);
  }

  learn(statements: readonly Statement[]): void {
    for (const { text, blocks } of statements) {
      const match = ASSIGNMENT.exec(text) ?? SETTER.exec(text);
      if (!match) continue;
      const name = plainName(match[1] ?? match[3]!);
      const object = /^object (\w+)/.exec(blocks.at(-1) ?? '')?.[1];
      // Inside other blocks, `version = …` configures a plugin or a task.
      const isVariable =
        /^(def|val|var|const|String|ext)\b|\bext(ra)?\b/.test(text) || /^ext\b|\.ext$/.test(blocks.at(-1) ?? 'ext');
      if (isVariable) this.#set(object ? `${object}.${name}` : name, match[2] ?? match[4]!, 0);
    }
  }

  /** The texts that an expression stands for: none if it is unknown. Placeholders in them are left to `expand`. */
  texts(expression: string, depth = 0): string[] {
    if (depth > MAX_DEPTH) return [];
    const plain = expression
      .trim()
      .replace(/(\.(get|toString|asProvider|trim|toInteger|toInt)\(\)|!!| as \w+\??)+$/, '');
    if (/^[\d.]+$/.test(plain)) return [plain];
    if (/^JavaVersion\.VERSION_[\d_]+$/.test(plain)) return [plain.replace(/^\D+/, '').replace('_', '.')];
    if (isString(plain)) return strings(plain);
    const list = /^\[(.*)\]$|^listOf\((.*)\)$/.exec(plain);
    if (list) {
      const items = depth > 1 ? [] : splitList(list[1] ?? list[2]!).slice(0, MAX_ITEMS);
      return items.flatMap((item) => this.texts(item, depth + 2));
    }
    const sum = /^(["'])([^"']*)\1 ?\+ ?([^{}]+)$/.exec(plain);
    if (sum) return [`${sum[2]}\${${sum[3]}}`];
    const found = this.#lookUp(plainName(plain));
    return found === undefined ? [] : this.texts(found, depth + 1);
  }

  /** Null if a name in it is unknown. */
  expand(text: string): string | null {
    return expand(text, PLACEHOLDER, (expression) => this.texts(expression)[0]);
  }

  /** One text with its placeholders filled in, or null. */
  text(expression: string): string | null {
    const [text] = this.texts(expression);
    return text === undefined ? null : this.expand(text);
  }

  #set(name: string, expression: string, depth: number): void {
    const items = splitList(/^\[(.*)\]$|^mapOf\((.*)\)$/.exec(expression)?.slice(1).join('') ?? '');
    const entries = items.map((item) => /^(["']?)([\w.-]+)\1 ?(?::| to ) ?(.+)/.exec(item));
    if (depth < MAX_DEPTH && entries.some(Boolean)) {
      for (const entry of entries) if (entry) this.#set(`${name}.${entry[2]}`, entry[3]!, depth + 1);
    } else if (!this.#expressions.has(name)) this.#expressions.set(name, expression);
  }

  #lookUp(name: string): string | undefined {
    const own = this.#expressions.get(name);
    return own === undefined && this.#outer ? this.#outer.#lookUp(name) : own;
  }
}

/** `rootProject.ext.a`, `property("a")` and `extra["a"]` are all `a`. */
function plainName(expression: string): string {
  const catalog = /^(\w+)\.find(Library|Version|Bundle)\("([\w.-]+)"\)$/.exec(expression);
  if (catalog) {
    const section = catalog[2] === 'Library' ? '' : `${catalog[2]!.toLowerCase()}s.`;
    return `${catalog[1]}.${section}${catalog[3]!.replace(/[-_]/g, '.')}`;
  }
  return (
    expression
      // A widespread Kotlin idiom: `"asm".v` reads the property `asm.version`.
      .replace(/^"([\w.-]+)"\.v$/, '$1.version')
      .replace(/\[["']([\w.-]+)["']\]/g, '.$1')
      .replace(OWNER, '')
      .replace(/^(?:find|get|gradle)?[pP]roperty\(["']([\w.-]+)["']\)$/, '$1')
  );
}
