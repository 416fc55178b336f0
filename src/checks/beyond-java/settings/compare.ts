import { LRUCache } from 'lru-cache';
import { groupBy } from '../../../collections.ts';
import type { Repository } from '../../../git/repository.ts';
import type { FileVersion } from '../../../git/types.ts';
import { count, quoted } from '../../../words.ts';
import { fact } from '../../facts.ts';
import { fileNames, some } from '../../phrases.ts';
import { whole } from '../../places.ts';
import type { FactFinding } from '../../types.ts';
import { type ChangedFile, textOf } from '../files.ts';
import { readSettings } from './read.ts';
import { canShow, maskKey, mayHoldArgument } from './secrets.ts';
import type { Settings } from './types.ts';

/** Keys named in one sentence, sentences about one topic, and files read for it. */
const MOST_KEYS = 5;
const MOST_FACTS = 8;
const MOST_FILES = 100;
/** YAML is slow to parse, and a longer file is a specification or data. */
const MOST_YAML = 64 * 1024;

export interface KeyChange {
  key: string;
  /** Null stands for absent. */
  before: string | null;
  after: string | null;
  line: number | null;
}

interface Told {
  text: string;
  line: number | null;
}

/** In a history, each version is the new side of one change and the old side of the next. */
const parsed = new LRUCache<string, Settings>({ max: 32 });

/** Shared, so never change it. Null if it cannot be read. */
export async function settingsOf(repository: Repository, version: FileVersion | null): Promise<Settings | null> {
  if (!version) return new Map();
  const { path, blob } = version;
  const known = parsed.get(blob + path);
  if (known) return known;
  const text = await textOf(repository, version);
  if (text === null || (/\.(ya?ml|json)$/.test(path) && text.length > MOST_YAML)) return null;
  const settings = await readSettings(path, text);
  if (settings) parsed.set(blob + path, settings);
  return settings;
}

/** Null if a version cannot be read. */
export async function keyChanges(repository: Repository, { before, after }: ChangedFile): Promise<KeyChange[] | null> {
  const [old, now] = await Promise.all([before, after].map((version) => settingsOf(repository, version)));
  if (!old || !now) return null;
  const keys = [...new Set([...old.keys(), ...now.keys()])].filter(
    (key) => old.get(key)?.value !== now.get(key)?.value,
  );
  // An empty map or list that is filled, or the reverse, is told by its items.
  const owners = new Set(keys.flatMap((key) => [...key.matchAll(/[.[]/g)].map(({ index }) => key.slice(0, index))));
  const isEmpty = (key: string): boolean =>
    [old, now].every((each) => /^(\{\}|\[\])?$/.test(each.get(key)?.value ?? ''));
  return keys
    .filter((key) => !(isEmpty(key) && owners.has(key)))
    .map((key) => ({
      key: maskKey(key),
      before: old.get(key)?.value ?? null,
      after: now.get(key)?.value ?? null,
      line: now.get(key)?.line ?? null,
    }));
}

/** One fact for each file that `tell` has words for, or for several that get the same words. */
export async function settingFacts(
  repository: Repository,
  files: ChangedFile[],
  tell: (file: ChangedFile, changes: KeyChange[]) => Told | Promise<Told> = describeKeys,
): Promise<FactFinding[]> {
  const unread = files.slice(MOST_FILES);
  const told: { path: string; line: number | null; text: string }[] = [];
  for (const file of files.slice(0, MOST_FILES)) {
    const all = await keyChanges(repository, file);
    if (!all) unread.push(file);
    const own = await tell(file, all ?? []);
    const moved = all && file.before && file.before.path !== file.path ? `replaces ${quoted(file.before.path)}` : '';
    const text = [moved, own.text].filter(Boolean).join('; ');
    if (text) told.push({ path: file.path, line: own.line, text });
  }
  const groups = [...groupBy(told, ({ text }) => text)];
  const rest = [...groups.slice(MOST_FACTS).flatMap(([, alike]) => alike), ...unread];
  const facts = groups.slice(0, MOST_FACTS).map(([text, alike]) =>
    fact(
      `${fileNames(alike)}: ${text}.`,
      alike.map(({ path, line }) => ({ path, line })),
    ),
  );
  if (rest.length === 0) return facts;
  return [...facts, fact(`Settings change in ${fileNames(rest)}, and their keys are not listed.`, rest.map(whole))];
}

export function describeKeys(file: ChangedFile, changes: KeyChange[]): Told {
  return {
    text: changes.length > 0 ? describe(file, changes) : '',
    line: changes.find(({ line }) => line)?.line ?? null,
  };
}

function describe({ path, before, after }: ChangedFile, changes: KeyChange[]): string {
  const shown = (key: string, value: string | null): string | null =>
    value !== null && canShow(path, key, value) ? (value ? quoted(value) : 'empty') : null;
  const names = (those: KeyChange[]): string =>
    some(
      those.map(({ key }) => quoted(key)),
      MOST_KEYS,
    );
  if (!before || !after)
    return `${before ? 'deleted' : 'new'}, with ${
      changes.length > MOST_KEYS
        ? `${count(changes.length, 'key')} such as ${some(
            changes.slice(0, 3).map(({ key }) => quoted(key)),
            3,
          )}`
        : names(changes)
    }`;
  const removed = changes.filter((change) => change.after === null);
  const edited = changes.flatMap(({ key, before, after }) => {
    if (before === null || after === null) return [];
    const [old, now] = [shown(key, before), shown(key, after)];
    return old && now
      ? `${quoted(key)} goes from ${old} to ${now}`
      : `${quoted(key)} ${listChange(path, key, before, after) ?? 'changes'}`;
  });
  const added = changes.flatMap(({ key, before, after }) => {
    const value = after && shown(key, after);
    return before === null ? `${quoted(key)}${value ? ` (${value})` : ''}` : [];
  });
  const verb = (those: unknown[]): string => (those.length === 1 ? 'is' : 'are');
  return [
    ...(removed.length > 0 ? [`${names(removed)} ${verb(removed)} removed`] : []),
    ...edited.slice(0, MOST_KEYS),
    ...(edited.length > MOST_KEYS
      ? [`${count(edited.length - MOST_KEYS, 'more value changes', 'more values change')}`]
      : []),
    ...(added.length > 0 ? [`${some(added, MOST_KEYS)} ${verb(added)} added`] : []),
  ].join('; ');
}

/** For a list that is too long to show. */
function listChange(path: string, key: string, before: string, after: string): string | null {
  if (mayHoldArgument(before) || mayHoldArgument(after)) return null;
  const [old, now] = [before, after].map((value) => new Set(value.split(/\s*,\s*/))) as [Set<string>, Set<string>];
  const [lost, gained] = [[...old].filter((item) => !now.has(item)), [...now].filter((item) => !old.has(item))];
  const differing = [...lost, ...gained];
  if (lost.length === old.size || differing.length === 0 || !differing.every((item) => canShow(path, key, item)))
    return null;
  const clause = (verb: string, items: string[]): string[] =>
    items.length > 0 ? [`${verb} ${some(items.map(quoted), 3)}`] : [];
  return [...clause('loses', lost), ...clause('gains', gained)].join(' and ');
}
