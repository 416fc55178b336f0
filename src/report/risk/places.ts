import type { Location } from '../../checks/types.ts';
import { groupBy } from '../../collections.ts';
import type { Assessment } from '../../risk/types.ts';
import { baseName } from '../../words.ts';
import { markdownCode, markdownLink } from '../escape.ts';
import { lineUrl } from '../links.ts';
import { lineSpan, sections } from './sections.ts';

/** Names and links the places of one report. */
export class Places {
  readonly #assessment: Assessment;
  readonly #repositoryUrl: string | null | undefined;
  readonly #byName: Map<string, string[]>;
  readonly #deleted: Set<string>;

  constructor(assessment: Assessment, repositoryUrl: string | null | undefined) {
    const { guide } = assessment;
    const cited = sections(assessment).flatMap(({ items }) => items.flatMap(({ places }) => places));
    this.#assessment = assessment;
    this.#repositoryUrl = repositoryUrl;
    this.#byName = groupBy(new Set([...guide, ...cited].map(({ path }) => path)), baseName);
    this.#deleted = new Set(guide.filter(({ deleted }) => deleted).map(({ path }) => path));
  }

  /** Modules often have files of one name, and those get a folder that tells them apart. */
  label(path: string): string {
    const name = baseName(path);
    const twins = (this.#byName.get(name) ?? []).filter((other) => other !== path).map((twin) => twin.split('/'));
    if (twins.length === 0) return name;
    const own = path.split('/').find((folder, at) => twins.every((twin) => twin[at] !== folder));
    return own && own !== name ? `${own}/…/${name}` : path;
  }

  /** A deleted file is linked as it was. */
  url({ path, line, endLine }: Location): string | null {
    const { base, commit } = this.#assessment;
    return lineUrl(this.#repositoryUrl, this.#deleted.has(path) ? base : commit, path, line, endLine);
  }

  link(place: Location): string {
    const label = this.label(place.path);
    return markdownLink(markdownCode(place.line === null ? label : `${label}:${lineSpan(place)}`), this.url(place));
  }
}
