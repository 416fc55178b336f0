import { cached } from '../../collections.ts';
import { UserError } from '../../errors.ts';
import { gitRecords } from '../../git/process.ts';
import type { Repository } from '../../git/repository.ts';
import { compareNumbers, compareVersions } from '../../git/tag-names.ts';
import { DAY } from '../time.ts';
import { type Numbering, numberingOf } from './numbering.ts';
import { productTags, type ReleaseTag, releaseTagsAround } from './tags.ts';

/** A release, or a revision that is judged as one. */
export interface Point {
  name: string;
  commit: string;
  tag: ReleaseTag | null;
  /**
   * Its newest Java change, and when that was committed. Tags are often made or moved months later, so this is what
   * dates a release, and its ancestors are all that a score may use.
   */
  code: string;
  time: number;
}

/** A release, the one before it, and the one before that. */
export type Line = [Point, Point | null, Point | null];

/** Releases closer than this share most of their code and bugs, and have had no time to show them. */
const SPACING = 150 * DAY;
/** How many lines of maintenance an untagged revision is compared with. */
const RECENT_LINES = 12;

/** Places revisions among a repository's releases. It holds the tags of one moment: make one for each request. */
export class Timeline {
  readonly #repository: Repository;
  readonly #tags: ReleaseTag[];
  readonly #date = cached((commit: string) => newestJavaChange(this.#repository, commit));

  constructor(repository: Repository, tags: ReleaseTag[]) {
    this.#repository = repository;
    this.#tags = tags;
  }

  /** Of the tags that share history with a revision. `pattern` is the `releaseTags` setting. */
  static async around(repository: Repository, revision: string, pattern?: string): Promise<Timeline> {
    return new Timeline(repository, await releaseTagsAround(repository, revision, pattern));
  }

  /** A branch or hash that a release tag points at is that release. */
  async point(revision: string): Promise<Point> {
    const name = revision.replace(/^(refs\/)?tags\//, '');
    const named = this.#tags.find((tag) => tag.name === name);
    const commit = named?.commit ?? (await this.#repository.resolve(revision));
    const tag = named ?? this.#tags.find((other) => other.commit === commit);
    return tag ? this.#tagged(tag) : { name: revision, commit, tag: null, ...(await this.#date(commit)) };
  }

  /** The product's releases and previews that were out at the time, highest version first. */
  async *earlier(point: Point): AsyncGenerator<Point> {
    const base = point.tag ?? (await this.#nearest(point));
    if (!base) return;
    for (const tag of productTags(this.#tags, base)) {
      const order = compareVersions(tag.version, base.version);
      if (order > 0 || (order === 0 && point.tag) || tag.version.stage === 'candidate') continue;
      const other = await this.#tagged(tag);
      if (other.commit !== point.commit && (await this.#wasOut(other, point))) yield other;
    }
  }

  /** What its users upgrade from: a preview follows the preview before it, and a release the release before it. */
  async previous(point: Point): Promise<Point | null> {
    let preview: Point | null = null;
    for await (const other of this.earlier(point)) {
      if (other.tag!.version.stage === 'release' || !point.tag || point.tag.version.stage === 'preview') return other;
      preview ??= other;
    }
    return preview;
  }

  /** The user's choice. One that already holds the release would make it look as if nothing had changed. */
  async chosenPrevious(point: Point, revision: string): Promise<Point> {
    const previous = await this.point(revision);
    if (previous.code === point.code || (await this.#repository.mergeBase(point.code, previous.code)) !== point.code)
      return previous;
    throw new UserError(
      'later-previous',
      `${previous.name} comes after ${point.name}, so it cannot be the previous release.`,
      'Swap the two, or leave the previous release out.',
    );
  }

  async line(point: Point): Promise<Line> {
    const previous = await this.previous(point);
    return [point, previous, previous && (await this.previous(previous))];
  }

  /** Some earlier releases that lie well apart, newest first, starting at `latest`. */
  async spaced(point: Point, count: number, latest = point.time - SPACING): Promise<Point[]> {
    const chosen: Point[] = [];
    for await (const other of this.earlier(point)) {
      if (other.time <= Math.min(latest, (chosen.at(-1)?.time ?? Infinity) - SPACING)) chosen.push(other);
      if (chosen.length === count) break;
    }
    return chosen;
  }

  /** The product's habits, as far as the tags up to this one show them. */
  numbering(last: ReleaseTag | null | undefined): Numbering {
    const tags = last ? productTags(this.#tags, last) : [];
    const known = tags.filter(
      ({ version, committedAt }) => committedAt <= last!.committedAt && compareVersions(version, last!.version) <= 0,
    );
    return numberingOf(known.map(({ version }) => version));
  }

  /** The last candidate for the same version. */
  async lastCandidate({ tag, time }: Point): Promise<Point | null> {
    if (!tag) return null;
    const last = productTags(this.#tags, tag).find((other) => compareVersions(other.version, tag.version) < 0);
    if (last?.version.stage !== 'candidate' || compareNumbers(last.version.numbers, tag.version.numbers) !== 0)
      return null;
    const candidate = await this.#tagged(last);
    return candidate.time <= time ? candidate : null;
  }

  /**
   * A tag on a later commit may have been moved there, or its release may not have been made yet. It counts only if
   * its code is in the point's own history, since it then tells nothing new.
   */
  async #wasOut({ tag, code, time }: Point, point: Point): Promise<boolean> {
    if (time > point.time) return false;
    return tag!.committedAt <= point.time || (await this.#repository.mergeBase(code, point.code)) === code;
  }

  /** The release whose line this revision left last; of several, the one that it builds on, then the highest. */
  async #nearest({ commit }: Point): Promise<ReleaseTag | undefined> {
    const { committedAt } = await this.#repository.commit(commit);
    const lines = new Map<string, ReleaseTag>();
    for (const tag of this.#tags) {
      const line = [...tag.version.product, ...tag.version.numbers.slice(0, 2)].join();
      if (tag.version.stage !== 'candidate' && tag.committedAt <= committedAt && !lines.has(line)) lines.set(line, tag);
    }
    const recent = [...lines.values()].sort((a, b) => b.committedAt - a.committedAt).slice(0, RECENT_LINES);
    const forks = await Promise.all(
      recent.map(async (tag) => {
        const fork = await this.#repository.mergeBase(commit, tag.commit);
        return { tag, time: fork ? (await this.#repository.commit(fork)).committedAt : 0, within: fork === tag.commit };
      }),
    );
    forks.sort(
      (a, b) => b.time - a.time || Number(b.within) - Number(a.within) || compareVersions(b.tag.version, a.tag.version),
    );
    return forks[0]?.tag;
  }

  async #tagged(tag: ReleaseTag): Promise<Point> {
    return { name: tag.name, commit: tag.commit, tag, ...(await this.#date(tag.commit)) };
  }
}

async function newestJavaChange(repository: Repository, commit: string): Promise<Pick<Point, 'code' | 'time'>> {
  const [found] = await gitRecords(repository.location.sandbox, [
    'rev-list',
    '-1',
    '--timestamp',
    commit,
    '--',
    '*.java',
  ]);
  if (!found) return { code: commit, time: (await repository.commit(commit)).committedAt };
  const [time, code] = found.split(' ');
  return { code: code!, time: Number(time) };
}
