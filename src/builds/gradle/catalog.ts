import { parse } from 'smol-toml';

type Table = Record<string, unknown>;

/**
 * A version catalog's entries by their accessors, such as `libs.versions.asm`. A library or plugin is its coordinates
 * with the version, and a bundle has several. Null if the file is malformed.
 */
export function readCatalog(name: string, toml: string): Map<string, string[]> | null {
  let catalog: Table;
  try {
    catalog = parse(toml);
  } catch {
    return null;
  }
  const entries = new Map<string, string[]>();
  const accessor = (prefix: string, alias: unknown): string =>
    `${name}.${prefix}${String(alias).replace(/[-_]/g, '.')}`;
  const section = (title: string): [string, unknown][] => Object.entries(catalog[title] ?? {});
  const versionOf = (value: unknown): string | undefined => {
    if (typeof value !== 'object') return value === undefined ? undefined : String(value);
    const { ref, strictly, require, prefer } = value as Table;
    // A reference to nothing stays a placeholder, and so is unknown.
    return ref ? (entries.get(accessor('versions.', ref))?.[0] ?? '$?') : versionOf(prefer ?? strictly ?? require);
  };
  const notation = (value: unknown): string => {
    if (typeof value === 'string') return value;
    const { id, module, group, name: artifact, version } = value as Table;
    return [id ?? module ?? `${group}:${artifact}`, versionOf(version)].filter(Boolean).join(':');
  };
  for (const [alias, value] of section('versions'))
    entries.set(accessor('versions.', alias), [versionOf(value) ?? '$?']);
  for (const [alias, value] of section('libraries')) entries.set(accessor('', alias), [notation(value)]);
  for (const [alias, value] of section('plugins')) entries.set(accessor('plugins.', alias), [notation(value)]);
  for (const [alias, value] of section('bundles')) {
    const members = [value].flat().flatMap((member) => entries.get(accessor('', member)) ?? []);
    entries.set(accessor('bundles.', alias), members);
  }
  return entries;
}
