import { Pair, parseLines } from 'dot-properties';
import { baseName } from '../../../words.ts';
import { addSetting, lineFinder, type Settings } from './types.ts';

/** Null if the text is malformed, or of a format without keys. Each large parser loads when it is first needed. */
export async function readSettings(path: string, text: string): Promise<Settings | null> {
  if (text.trim() === '') return new Map();
  if (baseName(path).includes('Dockerfile')) return dockerSettings(text);
  if (/\.(ya?ml|json)$/.test(path)) return (await import('./yaml.ts')).yamlSettings(text);
  if (path.endsWith('.xml')) return (await import('./xml.ts')).xmlSettings(text);
  if (path.endsWith('.toml')) return tomlSettings(text);
  if (/\.(gradle|kts|kt)$/.test(path)) return scriptSettings(text);
  return propertySettings(text);
}

function propertySettings(text: string): Settings {
  const lineAt = lineFinder(text);
  const pairs = parseLines(text, true).filter((node) => node instanceof Pair);
  return new Map(pairs.map(({ key, value, range }) => [key, { value: value.trim(), line: lineAt(range![0]) }]));
}

async function tomlSettings(text: string): Promise<Settings | null> {
  const { parse } = await import('smol-toml');
  const settings: Settings = new Map();
  const visit = (value: unknown, key: string): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, key);
    else if (typeof value !== 'object' || value instanceof Date) addSetting(settings, key, String(value), null);
    else for (const [name, inner] of Object.entries(value!)) visit(inner, key ? `${key}.${name}` : name);
  };
  try {
    visit(parse(text), '');
  } catch {
    return null;
  }
  return settings;
}

/** A statement's key is its blocks and its first name. */
async function scriptSettings(text: string): Promise<Settings> {
  const { parseScript } = await import('../../../builds/gradle/script.ts');
  const settings: Settings = new Map();
  const nameOf = (statement: string): string[] => {
    const [, name = '', rest = ''] = /^(?:(?:def|val|var|const) )*([\w.]+) ?=? ?(.*)/.exec(statement) ?? [];
    return /^(if|else|try|catch|finally|import)$/.test(name) || rest.endsWith('->') ? [] : [name, rest];
  };
  const labelOf = (head: string): string => {
    const [name = '', rest = ''] = nameOf(head);
    const argument = /^(?:<\w+>)?\(?["']([\w:-]+)["']|^[(<](\w+)/.exec(rest);
    return argument ? `${name}[${argument[1] ?? argument[2]}]` : name;
  };
  const statements = parseScript(text);
  for (const [at, { text: statement, blocks }] of statements.entries()) {
    const [name, value = ''] = nameOf(statement);
    const isHead = (statements[at + 1]?.blocks.length ?? 0) > blocks.length;
    // A condition has no name, so it counts under the block around it.
    const isCondition = isHead && /^(else )?if\b/.test(statement);
    if (isHead ? !isCondition && blocks.at(-1) !== 'dependencies' : !name) continue;
    const key = [...blocks.map(labelOf), name ?? 'if'].filter(Boolean).join('.');
    const plain = (isCondition ? statement : value).replace(/^\((.*)\)$/, '$1').replaceAll("'", '"');
    addSetting(settings, key, plain.replace(/^"([^"]*)"$/, '$1'), null);
  }
  return settings;
}

function dockerSettings(text: string): Settings {
  const lineAt = lineFinder(text);
  const settings: Settings = new Map();
  for (const { 1: instruction, 2: rest, index } of text.matchAll(/^([A-Z]+) +((?:.*\\\n)*.*)/gm)) {
    const [, name, value] = (/^(ENV|ARG)$/.test(instruction!) && /^(\w+)[= ]*([\s\S]*)/.exec(rest!)) || [];
    const key = name ? `${instruction} ${name}` : instruction!;
    addSetting(
      settings,
      key,
      (value ?? rest!)
        .replace(/[\s\\]+/g, ' ')
        .replace(/@sha256:(\w{7})\w+/, '#$1')
        .trim(),
      lineAt(index),
    );
  }
  return settings;
}
