import { pathMatcher } from '../../config/paths.ts';
import { relatedTags } from '../../git/related-tags.ts';
import type { Repository } from '../../git/repository.ts';
import { compareVersions, parseVersion, relatedProduct, sameProduct, type Version } from '../../git/tag-names.ts';
import { YEAR } from '../time.ts';

export interface ReleaseTag {
  name: string;
  commit: string;
  committedAt: number;
  version: Version;
}

/** Every release, preview and candidate, highest version first. `pattern` is the `releaseTags` setting. */
export async function releaseTags(repository: Repository, pattern?: string): Promise<ReleaseTag[]> {
  const wanted = pattern === undefined ? () => true : pathMatcher([pattern]);
  return (await repository.tags())
    .flatMap(({ name, commit, committedAt }) => {
      const version = wanted(name) ? parseVersion(name) : null;
      return version ? [{ name, commit, committedAt, version }] : [];
    })
    .sort((a, b) => compareVersions(b.version, a.version) || officialFirst(a, b));
}

/** The release tags that share history with a revision. */
export async function releaseTagsAround(
  repository: Repository,
  revision: string,
  pattern?: string,
): Promise<ReleaseTag[]> {
  const [tags, commit] = await Promise.all([releaseTags(repository, pattern), repository.tryResolve(revision)]);
  return commit ? relatedTags(repository, tags, commit) : tags;
}

/** The latest of the releases that share history with HEAD. */
export async function latestRelease(repository: Repository, pattern?: string): Promise<string | null> {
  return latestOf(await releaseTagsAround(repository, 'HEAD', pattern));
}

/**
 * The highest version among the last year's releases of the product with most tags. A preview or a candidate counts
 * only where that year has nothing more final.
 */
export function latestOf(tags: ReleaseTag[]): string | null {
  const newest = tags.reduce((time, tag) => Math.max(time, tag.committedAt), 0);
  const recent = tags.filter((tag) => tag.committedAt >= newest - YEAR);
  const counts = new Map<string, number>();
  for (const { version } of tags) counts.set(version.product.join(), (counts.get(version.product.join()) ?? 0) + 1);
  const popularity = (tag: ReleaseTag): number => counts.get(tag.version.product.join())!;
  const main = recent.toSorted((a, b) => popularity(b) - popularity(a))[0];
  if (!main) return null;
  const own = productTags(recent, main);
  const ofStage = (stage: string): ReleaseTag | undefined => own.find((tag) => tag.version.stage === stage);
  return (ofStage('release') ?? ofStage('preview') ?? main).name;
}

/**
 * The tags of one product, highest version first and one for each version. A related name counts as the same product
 * when its versions and dates fit into the product's own, as they do after a change of prefix.
 */
export function productTags(tags: ReleaseTag[], of: ReleaseTag): ReleaseTag[] {
  const own = tags.filter((tag) => sameProduct(tag.version, of.version));
  const fits = (tag: ReleaseTag): boolean => {
    const above = own.findLast((other) => compareVersions(other.version, tag.version) >= 0);
    const below = own.find((other) => compareVersions(other.version, tag.version) <= 0);
    return tag.committedAt > (below?.committedAt ?? -Infinity) && tag.committedAt < (above?.committedAt ?? Infinity);
  };
  const prefix = (tag: ReleaseTag): string => tag.name.replace(/\d+[._].*/, '');
  const alike = (tag: ReleaseTag): number => Number(prefix(tag) === prefix(of));
  return tags
    .filter((tag) => sameProduct(tag.version, of.version) || (relatedProduct(tag.version, of.version) && fits(tag)))
    .sort((a, b) => compareVersions(b.version, a.version) || alike(b) - alike(a))
    .filter((tag, place, sorted) => place === 0 || compareVersions(tag.version, sorted[place - 1]!.version) !== 0);
}

/** Of two tags for one version, Apache's protected `rel/` is the one that shipped; otherwise the later attempt is. */
function officialFirst(a: ReleaseTag, b: ReleaseTag): number {
  return Number(b.name.startsWith('rel/')) - Number(a.name.startsWith('rel/')) || b.committedAt - a.committedAt;
}
