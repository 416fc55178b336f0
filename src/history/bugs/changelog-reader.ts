import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LRUCache } from 'lru-cache';
import { GitError, runGit } from '../../git/process.ts';
import type { FileVersion } from '../../git/types.ts';
import type { Ancestry, History } from '../types.ts';
import { keysOnLine, parseChangelog } from './changelog.ts';
import { readStored } from './stored.ts';

const FOLDERS = ['', 'src/changes/', 'xdocs/', 'docs/'];
const NAME = /^(changes|changelog|history|news|release[-_]?notes)(\.(md|txt|adoc|rst))?$|^changes\.xml$/i;
const LARGEST_BYTES = 8 * 1024 * 1024;
const STORE = 'bugs-changelog-1';

/** What the changelogs said at some commit. */
export interface ChangelogView {
  /** `since` is when the key first stood in a changelog. */
  entries: Map<string, { fix: boolean; since: number }>;
  /** The keys that a commit was the first to write into a changelog. */
  addedBy: Map<string, string[]>;
}

export const NO_CHANGELOG: ChangelogView = { entries: new Map(), addedBy: new Map() };

/** For one path: the keys on the lines that each commit added, for the tips and all their ancestors. */
interface Mentions {
  tips: string[];
  keys: Record<string, string[]>;
}

export class ChangelogReader {
  readonly #history: History;
  readonly #parsed = new LRUCache<string, Map<string, boolean>>({ max: 8 });
  readonly #mentions: Record<string, Mentions>;

  constructor(history: History) {
    this.#history = history;
    this.#mentions = readStored(history, STORE) ?? {};
  }

  /** Reads the tip's tree, and dates its entries by the tip's ancestors. */
  async at(tip: string, ancestry: Ancestry): Promise<ChangelogView> {
    const view: ChangelogView = { entries: new Map(), addedBy: new Map() };
    for (const file of await this.#files(tip)) {
      const changelog = await this.#parse(file);
      if (changelog.size === 0) continue;
      const mentions = await this.#mentionsIn(file.path, tip);
      const first = new Map<string, number>();
      for (const { id, committedAt } of ancestry.commits) {
        const fresh = mentions[id]?.filter((key) => !first.has(key));
        if (!fresh?.length) continue;
        for (const key of fresh) first.set(key, committedAt);
        if (!view.addedBy.has(id)) view.addedBy.set(id, fresh);
      }
      for (const [key, fix] of changelog) {
        const since = first.get(key) ?? this.#history.commit(tip).committedAt;
        const other = view.entries.get(key);
        if (!other || (fix === other.fix ? since < other.since : fix)) view.entries.set(key, { fix, since });
      }
    }
    return view;
  }

  async #files(tip: string): Promise<FileVersion[]> {
    const { repository } = this.#history;
    const files: FileVersion[] = [];
    for (const folder of FOLDERS) {
      let entries = await repository.readTree(tip);
      for (const name of folder.split('/').slice(0, -1)) {
        const tree = entries?.find((entry) => entry.kind === 'tree' && entry.name === name);
        entries = tree ? await repository.readTree(tree.id) : null;
      }
      for (const { kind, name, id } of entries ?? []) {
        if (kind === 'blob' && NAME.test(name)) files.push({ path: folder + name, blob: id });
      }
    }
    return files;
  }

  async #parse({ path, blob }: FileVersion): Promise<Map<string, boolean>> {
    const known = this.#parsed.get(blob);
    if (known) return known;
    const bytes = await this.#history.repository.readBlob(blob);
    if (!bytes || bytes.length > LARGEST_BYTES) return new Map();
    const changelog = parseChangelog(path, legacyHookDecode(bytes));
    this.#parsed.set(blob, changelog);
    return changelog;
  }

  async #mentionsIn(path: string, tip: string): Promise<Mentions['keys']> {
    const history = this.#history;
    const known = this.#mentions[path] ?? { tips: [], keys: {} };
    const tips = known.tips.filter((id) => history.has(id));
    if (tips.some((id) => history.isAncestor(tip, id))) return known.keys;
    const log = [
      'log',
      '-p',
      '-U0',
      '--format=%x00%H',
      '--full-history',
      '--no-merges',
      '--no-renames',
      '--ignore-missing',
    ];
    const input = [tip, ...tips.map((id) => `^${id}`), ''].join('\n');
    const keys = { ...known.keys };
    try {
      const output = await runGit(history.repository.location.sandbox, [...log, '--stdin', '--', path], input);
      for (const patch of output.toString('latin1').split('\0').slice(1)) {
        const [id, ...lines] = patch.split('\n');
        const added = new Set(lines.filter((line) => line.startsWith('+')).flatMap(keysOnLine));
        if (added.size > 0) keys[id!] = [...added];
      }
    } catch (error) {
      // A partial clone lacks old revisions. Entries then date from the tip, which is never too early.
      if (error instanceof GitError) return {};
      throw error;
    }
    this.#mentions[path] = { tips: [...tips.filter((id) => !history.isAncestor(id, tip)), tip], keys };
    history.derived.write(STORE, JSON.stringify(this.#mentions));
    return keys;
  }
}
