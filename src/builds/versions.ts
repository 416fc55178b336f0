import { compareNumbers, compareVersions, parseVersion } from '../git/tag-names.ts';

/** `other` is a change that cannot be ordered, as with a range, or a version that is unknown or managed. */
export type Step = 'major' | 'minor' | 'patch' | 'downgrade' | 'other';

/** `1.8` is 8. */
export function javaRelease(text: string | null | undefined): number | null {
  const digits = /^(?:1[._])?(\d{1,2})(?:\.\d+)*$/.exec(text ?? '')?.[1];
  return digits ? Number(digits) : null;
}

export function stepBetween(before: string, after: string): Step {
  const [old, now] = [before, after].map((version) =>
    /^[vr]?(\d+(?:\.\d+)*)[\w.-]*$/.exec(version)?.[1]?.split('.').map(Number),
  );
  if (!old || !now) return 'other';
  const order = compareNumbers(old, now) || compareQualifiers(before, after);
  if (order > 0) return 'downgrade';
  // A date is no major version.
  if (old[0] !== now[0]) return old[0]! > 1900 ? 'minor' : 'major';
  return (old[1] ?? 0) !== (now[1] ?? 0) ? 'minor' : 'patch';
}

function compareQualifiers(before: string, after: string): number {
  const [old, now] = [parseVersion(before), parseVersion(after)];
  // A bare number after a dash is a candidate in a tag, but a later build in Maven.
  return old && now && !/-\d+$/.test(before) && !/-\d+$/.test(after) ? compareVersions(old, now) : 0;
}

/** The tool's own version, from the address in its wrapper's properties. */
export function wrapperVersion(properties: string | undefined): string | undefined {
  return /^distributionUrl.*\/(?:gradle|apache-maven)-(\d[\w.-]*)-(?:bin|all)\.\w/m.exec(properties ?? '')?.[1];
}
