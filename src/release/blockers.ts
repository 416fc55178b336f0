import { compareNumbers, parseVersion, type Version } from '../git/tag-names.ts';
import type { BugRecord } from '../trackers/types.ts';
import type { Blocker } from './types.ts';

/**
 * The open blockers, without those that are planned for a later version or affect only later ones. Null when no
 * record has a severity.
 */
export function openBlockers(records: readonly BugRecord[], version: Version | null): Blocker[] | null {
  if (!records.some((record) => record.severity)) return null;
  const later = (name: string): boolean => {
    const other = parseVersion(name);
    return !!version && !!other && compareNumbers(other.numbers, version.numbers) > 0;
  };
  const allLater = (names: string[]): boolean => names.length > 0 && names.every(later);
  return records
    .filter((record) => record.state === 'open' && record.severity === 'blocker')
    .filter((record) => !allLater(record.fixVersions) && !allLater(record.affectedVersions))
    .sort((a, b) => (b.reported ?? 0) - (a.reported ?? 0))
    .map(({ key, title, url }) => ({ key, title: title || null, url }));
}
