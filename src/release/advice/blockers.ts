import { compareNumbers, parseVersion } from '../../git/tag-names.ts';
import type { BugRecord } from '../../trackers/types.ts';
import { count, day } from '../../words.ts';
import { DAY } from '../time.ts';
import type { Span } from '../timeline/span.ts';
import type { Blocker } from '../types.ts';

/** How far the records can be trusted: read in full just now, read in part, or saved at a time that nobody stated. */
export type RecordState = 'current' | 'incomplete' | 'exported';

export interface BlockerCheck {
  /** Null when none was found and none can be ruled out. */
  blockers: Blocker[] | null;
  /** Why the records may lack some, as a clause. */
  doubt: string | null;
  /** Says that none was found. */
  sentence: string | null;
}

/** An export whose last entry is older than this says nothing about the release. */
const STALE = 30 * DAY;
const NO_SEVERITIES = 'no tracker gives severities';

/**
 * A blocker that was found counts however poor the records are, but finding none proves something only in good ones.
 * `suggested` is the version that an untagged branch is taken for.
 */
export function checkBlockers(
  records: readonly BugRecord[],
  state: RecordState,
  span: Span,
  suggested = '',
): BlockerCheck {
  const found = openBlockers(records, span, suggested);
  const end = records.reduce((last, { reported, resolved }) => Math.max(last, reported ?? 0, resolved ?? 0), 0);
  const doubt = doubtAbout(records, state, end, span.point.time);
  if (found.length > 0) return { blockers: found, doubt, sentence: null };
  const advice = doubt === NO_SEVERITIES ? ' Set `tracker` in `.github/foreshock.yml` to have them checked.' : '';
  if (doubt) return { blockers: null, doubt, sentence: `Blockers were not checked: ${doubt}.${advice}` };
  const age = end > 0 ? `ends on ${day(end)}` : 'has no dates to tell its age';
  return {
    blockers: [],
    doubt,
    sentence: `No blocker is open${state === 'exported' ? ` in the export, which ${age}` : ''}.`,
  };
}

function doubtAbout(records: readonly BugRecord[], state: RecordState, end: number, time: number): string | null {
  if (state === 'incomplete') return 'the tracker could not be read in full';
  if (!records.some((record) => record.severity)) return NO_SEVERITIES;
  if (state === 'current' || end === 0 || time - end <= STALE) return null;
  return `the export ends on ${day(end)}, ${count((time - end) / DAY, 'day')} before this release`;
}

/**
 * The open blockers that are planned for this version, or that are newer than the previous release and not just about
 * later versions. One that the project has already shipped past blocks nothing.
 */
function openBlockers(records: readonly BugRecord[], { point, previous }: Span, suggested: string): Blocker[] {
  const own = point.tag?.version ?? parseVersion(suggested);
  const order = (name: string): number => {
    const other = parseVersion(name);
    return other && own ? compareNumbers(other.numbers, own.numbers) : Number.NaN;
  };
  // A branch may get a higher number than the suggested one, so no version is known to come after it.
  const allLater = (names: string[]): boolean =>
    point.tag !== null && names.length > 0 && names.every((name) => order(name) > 0);
  const blocks = ({ fixVersions, affectedVersions, reported }: BugRecord): boolean =>
    fixVersions.some((name) => order(name) === 0) ||
    ((reported ?? Infinity) > (previous?.time ?? 0) && !allLater(fixVersions) && !allLater(affectedVersions));
  return records
    .filter((record) => record.state === 'open' && record.severity === 'blocker' && blocks(record))
    .sort((a, b) => (b.reported ?? 0) - (a.reported ?? 0))
    .map(({ key, title, url }) => ({ key, title: title || null, url }));
}
