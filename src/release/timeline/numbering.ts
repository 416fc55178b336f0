import { groupBy } from '../../collections.ts';
import type { Version } from '../../git/tag-names.ts';
import type { VersionStep } from '../types.ts';

/** How a project numbers the first release of a feature line. */
export interface Numbering {
  /** Its third number: 1 for jsoup, whose 1.15.1 follows 1.14.3. */
  firstPatch: number;
  /** How many numbers it has: `2.6` or `2.6.0`. */
  length: number;
}

export const STEPS: VersionStep[] = ['major', 'minor', 'patch'];
const RECENT_LINES = 5;

/** `versions` come highest first. */
export function numberingOf(versions: Version[]): Numbering {
  const releases = versions.filter(({ stage }) => stage === 'release').map(({ numbers }) => numbers);
  const lines = groupBy(releases, (numbers) => numbers.slice(0, 2).join());
  const firsts = [...lines.values()].slice(0, RECENT_LINES).map((line) => line.at(-1)!);
  const fromOne = firsts.filter((numbers) => numbers[2] === 1).length;
  return { firstPatch: fromOne > Math.max(1, firsts.length / 2) ? 1 : 0, length: firsts[0]?.length ?? 3 };
}

export function isPatch(numbers: number[], { firstPatch }: Numbering): boolean {
  return (numbers[2] ?? 0) > firstPatch || numbers.slice(3).some(Boolean);
}

export function stepFrom(before: number[], after: number[]): VersionStep {
  return STEPS.find((_, place) => (before[place] ?? 0) !== (after[place] ?? 0)) ?? 'patch';
}

/** Before 1.0, and where the first number is a year, only a patch release promises to break nothing. */
export function breakingStep([first]: number[]): VersionStep {
  return first === 0 || first! > 1900 ? 'minor' : 'major';
}

export function nextVersion(before: number[], step: VersionStep, { firstPatch, length }: Numbering): string {
  const [major = 0, minor = 0, patch = 0] = before;
  if (length === 1 && before.length === 1) return `${major + 1}`;
  if (step === 'patch') return [major, minor, patch + 1].join('.');
  const line = step === 'major' ? [major + 1, 0] : [major, minor + 1];
  return (length > 2 ? [...line, firstPatch] : line).join('.');
}
