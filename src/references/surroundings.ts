import { addTo } from '../collections.ts';
import type { FileVersion } from '../git/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { Pending } from '../java/pending.ts';
import type { Sources } from '../java/program.ts';
import type { Element, SourceFile } from '../java/source-file.ts';
import type { Graph } from './graph/graph.ts';
import type { KeptFile } from './kept-file.ts';
import { offsetsOf } from './mentions/occurrences.ts';
import { heirsIn } from './names.ts';
import { nearestTo } from './nearest.ts';
import type { SourceCache } from './source-cache.ts';
import type { TreeIndex } from './tree-index.ts';
import { asSupertype, holdsWord } from './word-filter.ts';

/** A name in more files than this is not followed, so renaming it stays an edit. */
const MOST_MENTIONS = 1000;

/** A file other than Java and documentation. */
export interface Resource {
  path: string;
  /** One character for each byte, as Java's tokens are. */
  text: string;
}

interface Mentions {
  java: SourceFile[] | null;
  /** The paths of all files, changed or not, that may hold the word. */
  suspects: ReadonlySet<string>;
}

/** The files that a change leaves alone, read only when an answer depends on them. Look-ups throw `Pending`. */
export class Surroundings {
  /** Paths that were needed and could not be read. */
  readonly missing = new Set<string>();
  readonly #cache: SourceCache;
  readonly #index: TreeIndex;
  readonly #changed: ReadonlySet<string | undefined>;
  readonly #files = new Map<string, SourceFile | null>();
  readonly #mentions = new Map<string, Mentions>();
  readonly #resources = new Map<string, Resource[]>();
  #graph: Promise<Graph> | undefined;

  /** The index is at the new tree. `analysed` are the paths whose two versions the caller holds itself. */
  constructor(cache: SourceCache, index: TreeIndex, analysed: ReadonlySet<string | undefined>) {
    this.#cache = cache;
    this.#index = index;
    this.#changed = analysed;
  }

  /** One version of the repository: these files, and the unchanged ones. `all` are the changed files of both versions. */
  sources(own: readonly SourceFile[], all: readonly SourceFile[], isNew: boolean): Sources {
    let classes: Map<string, Element[]> | undefined;
    let imports: Set<string> | undefined;
    const holders = new Map<string, SourceFile[]>();
    return {
      findClass: (packageName, name, from) => {
        classes ??= topLevelClasses(own);
        if (/^java\./.test(packageName) && !from.packageName.startsWith('java.')) return null;
        const candidates = [...(classes.get(name) ?? []), ...this.#classes(packageName, name)];
        return nearestTo(
          from.path,
          candidates.filter(({ file }) => file.packageName === packageName),
        );
      },
      mentioning: (word, most) => {
        if (most !== undefined && this.#index.java.search(word).length > most) return null;
        const { java, suspects } = this.mentions(word);
        if (java && !holders.has(word)) {
          // The index knows the words of the new versions only.
          const likely = own.filter((file) => !isNew || suspects.has(file.path));
          holders.set(word, [...likely.filter(({ source }) => holdsWord(source, word)), ...java]);
        }
        return holders.get(word) ?? null;
      },
      extending: (name) => {
        const unchanged = this.#read(this.#index.java.search(asSupertype(name)));
        return unchanged && [...own, ...unchanged].flatMap((file) => heirsIn(file, name));
      },
      imported: (name) => {
        imports ??= new Set(all.flatMap((file) => file.imports.map((each) => each.name)));
        return imports.has(name);
      },
    };
  }

  /** The unchanged files that were needed; null for one that could not be read. */
  read(): Iterable<SourceFile | null> {
    return this.#files.values();
  }

  mentions(word: string): Mentions {
    if (!this.#mentions.has(word)) this.#mentions.set(word, this.#search(word));
    return this.#mentions.get(word)!;
  }

  /** The new tree's resources that hold a word, or a phrase such as `max-retries`. */
  resources(word: string): Resource[] {
    const known = this.#resources.get(word);
    if (known) return known;
    const index = this.#index;
    const files = index.resources.search(word);
    const keep = (texts: string[]): Resource[] => {
      const found = files.flatMap(({ path }, at) =>
        offsetsOf(texts[at]!, word).length > 0 ? { path, text: texts[at]! } : [],
      );
      this.#resources.set(word, found);
      return found;
    };
    const texts = files.map(({ blob }) => index.peekText(blob));
    if (texts.every((text) => text !== undefined)) return keep(texts);
    throw new Pending(Promise.all(files.map(({ blob }) => index.readText(blob))).then(keep));
  }

  /** The new tree's paths, other than Java's, that hold the text. */
  resourcePaths(text: string): string[] {
    return this.#index.resourcePaths(text);
  }

  /** The new tree's paths that hold the text. */
  paths(text: string): string[] {
    return this.#index.paths(text);
  }

  /** The unchanged Java file at a path; null if there is none, or it cannot be read. */
  file(path: string): SourceFile | null {
    const version = this.#index.at(path);
    if (!version || !isJavaPath(path) || this.#changed.has(path)) return null;
    return this.#require([version])[0] ?? null;
  }

  /** Who may use what in the new tree. Unlike the other look-ups, it needs a summary of every source file. */
  graph(store?: KeptFile): Promise<Graph> {
    this.#graph ??= this.#index.graph(this.#cache, store);
    return this.#graph;
  }

  #search(word: string): Mentions {
    const found = this.#index.java.search(word);
    const java = this.#read(found)?.filter(({ source }) => holdsWord(source, word)) ?? null;
    return { java, suspects: new Set(found.map(({ path }) => path)) };
  }

  /** The unchanged files among those that a search found. Null if they are too many, or the search may lack some. */
  #read(found: readonly FileVersion[]): SourceFile[] | null {
    const { missing } = this.#index.java;
    for (const path of missing) this.missing.add(path);
    if (found.length > MOST_MENTIONS || missing.size > 0) return null;
    const files = this.#require(found.filter(({ path }) => !this.#changed.has(path)));
    return files.every((file) => file !== null) ? files : null;
  }

  #classes(packageName: string, name: string): Element[] {
    const versions = this.#index.named(`${name}.java`).filter(({ path }) => !this.#changed.has(path));
    if (versions.length === 0) return [];
    const suffix = `${packageName.replaceAll('.', '/')}/${name}.java`;
    const inPlace = versions.filter(({ path }) => `/${path}`.endsWith(suffix));
    // Small projects and examples do not always keep a file in its package's folder.
    const likely = inPlace.length > 0 ? inPlace : versions.filter(({ path }) => path.split('/').length <= 3);
    return this.#require(likely).flatMap(
      (file) => file?.classes.filter((each) => !each.owner && each.name === name) ?? [],
    );
  }

  #require(versions: readonly FileVersion[]): (SourceFile | null)[] {
    const unread = versions.filter((version) => !this.#files.has(version.path) && !this.#adopt(version));
    if (unread.length > 0) throw new Pending(Promise.all(unread.map((version) => this.#load(version))));
    return versions.map(({ path }) => this.#files.get(path)!);
  }

  #adopt(version: FileVersion): boolean {
    const cached = this.#cache.peek(version);
    if (cached) this.#files.set(version.path, cached);
    return cached !== undefined;
  }

  async #load(version: FileVersion): Promise<SourceFile | null> {
    if (!this.#files.has(version.path)) {
      const file = await this.#cache.read(version);
      if (file === 'missing') this.missing.add(version.path);
      this.#files.set(version.path, typeof file === 'string' ? null : file);
    }
    return this.#files.get(version.path)!;
  }
}

function topLevelClasses(files: readonly SourceFile[]): Map<string, Element[]> {
  const classes = new Map<string, Element[]>();
  for (const each of files.flatMap((file) => file.members)) {
    if (each.kind === 'class') addTo(classes, each.name, each);
  }
  return classes;
}
