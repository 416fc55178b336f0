import { detect } from '../../../src/changes/refactorings/detect.ts';
import { matchVersions, type Version } from '../matching/versions.ts';

/** Each finding as `Type old>new`, sorted. */
export function found(before: Version, after: Version): string[] {
  return detect(matchVersions(before, after))
    .map(({ type, oldName, newName }) => `${type} ${oldName ?? ''}>${newName ?? ''}`)
    .sort();
}

/** The types found between two versions of one method's statements. */
export function foundInBody(before: string, after: string): string[] {
  return detect(matchVersions(`void f() { ${before} }`, `void f() { ${after} }`))
    .map(({ type }) => type)
    .sort();
}
