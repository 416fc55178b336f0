import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import { CONFIG_PATH, type Config, configSchema } from './schema.ts';

const MAX_CHARACTERS = 65_536;

export interface ConfigMistake {
  line: number;
  /** Plain text, which may quote the file. */
  message: string;
}

export class ConfigError extends UserError {
  readonly mistakes: readonly ConfigMistake[];

  constructor(mistakes: readonly ConfigMistake[]) {
    const lines = mistakes.map(({ line, message }) => `${CONFIG_PATH}:${line}: ${message}`);
    super('invalid-config', lines.join('\n'), 'Correct the file; docs/configuration.md lists every option.');
    this.mistakes = mistakes;
  }
}

/** Reads the configuration file's text. Null, for a repository without the file, gives the defaults. */
export function parseConfig(text: string | null): Config {
  if (text !== null && text.length > MAX_CHARACTERS) {
    throw new ConfigError([{ line: 1, message: `the file is longer than ${MAX_CHARACTERS} characters` }]);
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(text ?? '', { lineCounter, prettyErrors: false, stringKeys: true });
  function mistakeAt(offset: number, message: string): ConfigMistake {
    return { line: lineCounter.linePos(offset).line, message };
  }

  // Later syntax errors are mostly echoes of the first.
  const [syntax] = document.errors;
  if (syntax) throw new ConfigError([mistakeAt(syntax.pos[0], syntax.message)]);

  visit(document, {
    Alias(_, alias) {
      const message = 'YAML aliases are not supported; put quotes around a pattern that starts with *';
      throw new ConfigError([mistakeAt(alias.range?.[0] ?? 0, message)]);
    },
  });

  // An option with nothing after its colon is unset, as when all of its items are commented out.
  const result = configSchema.safeParse(document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {});
  if (result.success) return result.data;
  const mistakes = result.error.issues
    .flatMap(explain)
    .map(({ path, message }) => mistakeAt(offsetOf(document, path), message));
  throw new ConfigError(mistakes.sort((a, b) => a.line - b.line));
}

function explain(issue: z.core.$ZodIssue): { path: PropertyKey[]; message: string }[] {
  if (issue.code !== 'unrecognized_keys') {
    const option = issue.path.filter((key) => typeof key === 'string').join('.');
    return [{ path: issue.path, message: option ? `${option}: ${issue.message}` : issue.message }];
  }
  return issue.keys.map((key) => {
    const path = [...issue.path, key];
    const meant = Object.keys(configSchema.shape).find((option) => letters(option) === letters(key));
    const hint = meant && issue.path.length === 0 ? `; did you mean "${meant}"?` : '';
    return { path, message: `unknown option "${path.join('.')}"${hint}` };
  });
}

function letters(name: string): string {
  return name.toLowerCase().replace(/[-_ ]|s$/g, '');
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}
