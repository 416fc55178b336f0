import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { LRUCache } from 'lru-cache';
import { GitError, runGit } from '../../git/process.ts';
import type { FileVersion } from '../../git/types.ts';
import type { Ancestry, History } from '../types.ts';
import { type Changelog, keysOnLine, parseChangelog } from './changelog.ts';
import { readStored } from './stored.ts';

const FOLDERS = ['', 'src/changes/', 'xdocs/', 'docs/'];
const NAMES = ['changes', 'changelog', 'history', 'news', 'releasenotes', 'release-notes', 'release_notes'];
const FILES = new Set([
  ...NAMES.flatMap((name) => ['', '.md', '.txt', '.adoc', '.rst'].map((extension) => name + extension)),
  'changes.xml',
]);
/** Wildcards would make git diff every folder. A folder that has a changelog's name is none. */
const PATHSPECS = FOLDERS.flatMap((folder) => [
  ...[...FILES].map((file) => `:(icase)${folder}${file}`),
  ...NAMES.map((name) => `:(icase,exclude)${folder}${name}/`),
]);
const LARGEST_BYTES = 8 * 1024 * 1024;
/** A commit that takes out so few keys is correcting them. One that takes out more is clearing old notes away. */
const MOST_CORRECTED = 2;
const STORE = 'bugs-changelog-3';

/** What the changelogs said at some commit, or had said before they were renamed, archived or emptied. */
export interface ChangelogView {
  /** `since` is when the key first stood in a changelog. */
  entries: Map<string, { fix: boolean; since: number }>;
  /** The keys that a commit was the first to write into a changelog. */
  addedBy: Map<string, string[]>;
}

export const NO_CHANGELOG: ChangelogView = { entries: new Map(), addedBy: new Map() };

/** What one commit did to the changelogs. */
interface Revision {
  /** The keys on the lines that it added. */
  added: string[];
  /** The entries that it cleared away, and whether each was a fix. */
  cleared: [key: string, fix: boolean][];
}

/** By commit, for the tips and all their ancestors. */
interface Log {
  tips: string[];
  revisions: Record<string, Revision>;
}

export class ChangelogReader {
  readonly #history: History;
  readonly #parsed = new LRUCache<string, Changelog>({ max: 8 });
  #log: Log;

  constructor(history: History) {
    this.#history = history;
    this.#log = readStored(history, STORE) ?? { tips: [], revisions: {} };
  }

  /** Reads the tip's tree and what its ancestors cleared away, and dates the entries by those ancestors. */
  async at(tip: string, ancestry: Ancestry): Promise<ChangelogView> {
    const listed: Changelog = new Map();
    for (const file of await this.#files(tip)) {
      for (const [key, fix] of await this.#parse(file)) listed.set(key, fix || listed.get(key) === true);
    }
    const revisions = await this.#revisions(tip);
    const cleared: Changelog = new Map();
    const first = new Map<string, number>();
    const addedBy = new Map<string, string[]>();
    for (const { id, committedAt } of ancestry.commits) {
      const revision = revisions[id];
      if (!revision) continue;
      const fresh = revision.added.filter((key) => !first.has(key));
      for (const key of fresh) first.set(key, committedAt);
      if (fresh.length > 0) addedBy.set(id, fresh);
      for (const [key, fix] of revision.cleared) cleared.set(key, fix);
    }
    const entries: ChangelogView['entries'] = new Map();
    for (const [key, fix] of [...cleared, ...listed]) {
      entries.set(key, { fix, since: first.get(key) ?? this.#history.commit(tip).committedAt });
    }
    return entries.size > 0 ? { entries, addedBy } : NO_CHANGELOG;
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
        if (kind === 'blob' && FILES.has(name.toLowerCase())) files.push({ path: folder + name, blob: id });
      }
    }
    return files;
  }

  async #parse({ path, blob }: FileVersion): Promise<Changelog> {
    const known = this.#parsed.get(blob);
    if (known) return known;
    const bytes = await this.#history.repository.readBlob(blob);
    if (!bytes || bytes.length > LARGEST_BYTES) return new Map();
    const changelog = parseChangelog(path, legacyHookDecode(bytes));
    this.#parsed.set(blob, changelog);
    return changelog;
  }

  async #revisions(tip: string): Promise<Log['revisions']> {
    const history = this.#history;
    const known = this.#log;
    const tips = known.tips.filter((id) => history.has(id));
    if (tips.some((id) => history.isAncestor(tip, id))) return known.revisions;
    const log = [
      'log',
      '-p',
      '-U0',
      '--format=%x00%H',
      '--full-index',
      '--full-history',
      '--no-merges',
      '--no-renames',
    ];
    const args = [...log, '--ignore-missing', '--stdin', '--', ...PATHSPECS];
    const input = [tip, ...tips.map((id) => `^${id}`), ''].join('\n');
    const revisions = { ...known.revisions };
    try {
      const output = await runGit(history.repository.location.sandbox, args, input);
      for (const text of output.toString('latin1').split('\0').slice(1)) {
        const [id, ...patches] = text.split('\ndiff --git ');
        const revision = await this.#revision(patches);
        if (revision.added.length + revision.cleared.length > 0) revisions[id!.trim()] = revision;
      }
    } catch (error) {
      // A partial clone lacks old revisions. Entries then date from the tip, which is never too early.
      if (error instanceof GitError) return {};
      throw error;
    }
    this.#log = { tips: [...tips.filter((id) => !history.isAncestor(id, tip)), tip], revisions };
    history.derived.write(STORE, JSON.stringify(this.#log));
    return revisions;
  }

  async #revision(patches: string[]): Promise<Revision> {
    const cleared: Changelog = new Map();
    const added = new Set<string>();
    for (const patch of patches) {
      const lines = patch.split('\n');
      const [written, removed] = [keysAfter('+', lines), keysAfter('-', lines)];
      for (const key of written) added.add(key);
      const gone = [...removed].filter((key) => !written.has(key));
      if (gone.length === 0 || (gone.length <= MOST_CORRECTED && !lines[1]!.startsWith('deleted file'))) continue;
      const blob = /^index (\w+)\./m.exec(patch)![1]!;
      const before = await this.#parse({ path: lines[0]!.split(' ').at(-1)!, blob });
      for (const key of gone) if (before.has(key)) cleared.set(key, before.get(key)! || cleared.get(key) === true);
    }
    return { added: [...added], cleared: [...cleared] };
  }
}

function keysAfter(sign: '+' | '-', lines: string[]): Set<string> {
  return new Set(lines.filter((line) => line.startsWith(sign)).flatMap(keysOnLine));
}
