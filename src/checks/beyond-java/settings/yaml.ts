import { isAlias, isCollection, isMap, isScalar, isSeq, parseAllDocuments } from 'yaml';
import { addSetting, lineFinder, type Settings } from './types.ts';

const PROFILE_KEYS = ['spring.config.activate.on-profile', 'spring.profiles', 'metadata.name'];

/** Reads JSON too. Aliases are not expanded, so a change to an anchor is told once. */
export function yamlSettings(text: string): Settings | null {
  const lineAt = lineFinder(text);
  const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false });
  const all: Settings = new Map();
  for (const { contents, errors } of documents) {
    // A value such as `@project.version@` is filled in by the build before anything reads it.
    if (errors.some(({ code }) => code !== 'BAD_SCALAR_START')) return null;
    const settings: Settings = new Map();
    const visit = (node: unknown, key: string, line: number): void => {
      if (key && isCollection(node) && node.items.length === 0)
        addSetting(settings, key, isMap(node) ? '{}' : '[]', line);
      else if (isMap(node)) {
        for (const { key: name, value } of node.items) {
          if (isScalar(name)) visit(value, key ? `${key}.${name.value}` : String(name.value), lineAt(name.range![0]));
        }
      } else if (isSeq(node)) {
        for (const [at, item] of node.items.entries()) {
          const name = isMap(item) ? (item.get('name') ?? item.get('id') ?? at) : null;
          visit(item, name === null ? key : `${key}[${typeof name === 'string' ? name : at}]`, line);
        }
      } else if (key)
        addSetting(
          settings,
          key,
          isAlias(node) ? `*${node.source}` : isScalar(node) ? String(node.value ?? '') : '',
          line,
        );
    };
    visit(contents, '', 1);
    const name = documents.length > 1 && PROFILE_KEYS.map((key) => settings.get(key)?.value).find(Boolean);
    for (const [key, setting] of settings) all.set(name ? `${key} (${name})` : key, setting);
  }
  return all;
}
