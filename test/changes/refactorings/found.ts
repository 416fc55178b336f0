import { detect } from '../../../src/changes/refactorings/detect.ts';
import { matchVersions, type Version } from '../matching/versions.ts';

/** Each finding as `Type old>new`, sorted. */
export function found(before: Version, after: Version): string[] {
  return detect(matchVersions(before, after))
    .map(({ type, oldName, newName }) => `${type} ${oldName ?? ''}>${newName ?? ''}`)
    .sort();
}
