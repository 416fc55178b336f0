import { compareNumbers, parseVersion } from '../../git/tag-names.ts';
import type { BugRecord } from '../../trackers/types.ts';
import type { Span } from '../timeline/span.ts';
import type { Blocker } from '../types.ts';

/**
 * The open blockers that are planned for this version, or that are newer than the previous release and not just about
 * later versions. One that the project has already shipped past blocks nothing. Null when no record has a severity.
 */
export function openBlockers(records: readonly BugRecord[], { point, previous }: Span): Blocker[] | null {
  if (!records.some((record) => record.severity)) return null;
  const order = (name: string): number => {
    const other = parseVersion(name);
    return other && point.tag ? compareNumbers(other.numbers, point.tag.version.numbers) : Number.NaN;
  };
  const allLater = (names: string[]): boolean => names.length > 0 && names.every((name) => order(name) > 0);
  const blocks = ({ fixVersions, affectedVersions, reported }: BugRecord): boolean =>
    fixVersions.some((name) => order(name) === 0) ||
    ((reported ?? Infinity) > (previous?.time ?? 0) && !allLater(fixVersions) && !allLater(affectedVersions));
  return records
    .filter((record) => record.state === 'open' && record.severity === 'blocker' && blocks(record))
    .sort((a, b) => (b.reported ?? 0) - (a.reported ?? 0))
    .map(({ key, title, url }) => ({ key, title: title || null, url }));
}
