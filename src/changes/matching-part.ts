import type { Element, SourceFile } from '../java/source-file.ts';
import type { Matching } from './matching/types.ts';

/** What of a matching bears on the categories of these files' lines. */
export function partOf(matching: Matching, files: ReadonlySet<SourceFile | null>): Matching {
  const isWanted = ({ file }: Element): boolean => files.has(file);
  const hosts = new Set(matching.extractions.filter(({ helper }) => isWanted(helper)).map(({ host }) => host));
  const pairs = new Set(
    matching.pairs.filter((pair) => isWanted(pair.before) || isWanted(pair.after) || hosts.has(pair)),
  );
  return {
    ...matching,
    files: matching.files.filter(({ before, after }) => (before && files.has(before)) || (after && files.has(after))),
    pairs: [...pairs],
    removed: matching.removed.filter(isWanted),
    added: matching.added.filter(isWanted),
    extractions: matching.extractions.filter(({ host }) => pairs.has(host)),
  };
}
