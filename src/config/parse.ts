import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { UserError } from '../errors.ts';
import { TRACKERS } from '../trackers/trackers.ts';
import { CONFIG_PATH } from './file.ts';
import { type Config, configSchema } from './schema.ts';

export const MAX_CHARACTERS = 65_536;

/** In YAML's words, where zod would use JavaScript's. */
const EXPECTED: Record<string, string> = {
  array: 'expected a list, such as [one, two]',
  number: 'expected a plain number, without quotes, a comma or %',
  object: 'expected options, as lines of "name: value"',
};

export interface ConfigMistake {
  line: number;
  /** Plain text, which may quote the file. */
  message: string;
}

export class ConfigError extends UserError {
  readonly mistakes: readonly ConfigMistake[];

  constructor(mistakes: readonly ConfigMistake[], path: string = CONFIG_PATH) {
    const lines = mistakes.map(({ line, message }) => `${path}:${line}: ${message}`);
    super('invalid-config', lines.join('\n'), 'Correct the file; docs/configuration.md lists every option.');
    this.mistakes = mistakes;
  }
}

/** Reads the configuration file's text. Null, for a repository without the file, gives the defaults. */
export function parseConfig(text: string | null, file: string = CONFIG_PATH): Config {
  if (text !== null && text.length > MAX_CHARACTERS) {
    throw new ConfigError([{ line: 1, message: `the file is longer than ${MAX_CHARACTERS} characters` }], file);
  }
  const lineCounter = new LineCounter();
  // The parser takes no lone CR for a line's end, though YAML does, so one comment would swallow the whole file.
  const lines = (text ?? '').replace(/\r\n?/g, '\n');
  const document = parseDocument(lines, { lineCounter, prettyErrors: false, stringKeys: true });
  function mistakeAt(offset: number, message: string): ConfigMistake {
    return { line: lineCounter.linePos(offset).line, message };
  }

  // Later syntax errors are mostly echoes of the first.
  const [syntax] = document.errors;
  if (syntax) throw new ConfigError([mistakeAt(syntax.pos[0], syntax.message)], file);

  visit(document, {
    Alias(_, alias) {
      const message = 'YAML aliases are not supported; put quotes around a pattern that starts with *';
      throw new ConfigError([mistakeAt(alias.range?.[0] ?? 0, message)], file);
    },
  });

  // An option with nothing after its colon is unset, as when all of its items are commented out.
  const options = document.toJS({ reviver: (_, value) => value ?? undefined }) ?? {};
  const result = configSchema.safeParse(options, { error: reword });
  if (result.success) return result.data;
  const mistakes = result.error.issues
    .flatMap(explain)
    .map(({ path, message }) => mistakeAt(offsetOf(document, path), message));
  throw new ConfigError(
    mistakes.sort((a, b) => a.line - b.line),
    file,
  );
}

function reword(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return issue.input === undefined ? 'must be set' : EXPECTED[issue.expected];
  return issue.code === 'invalid_union' ? `expected one of ${[...TRACKERS.keys()].join(', ')}` : undefined;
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
