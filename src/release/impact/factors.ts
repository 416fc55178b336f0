// The 15 factors of Shihab et al., "High-impact defects: a study of breakage and surprise defects", and the
// learned combiner as a sixteenth.
import { addTo } from '../../collections.ts';
import type { IndexedCommit } from '../../history/types.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { learnedRows } from '../features/learned.ts';
import { touched } from '../features/paper.ts';
import type { Profile } from '../features/profiles.ts';
import { logOddsOf } from '../ranking/probabilities.ts';
import type { ShippedLevel, ShippedModel } from '../ranking/shipped-model.ts';
import { DAY } from '../time.ts';

const RECENT = 90 * DAY;
/** Larger commits are sweeps, which say nothing about coupling. */
const MAX_CO_CHANGED = 100;
const CO_CHANGE = [
  'num_co_changed_files',
  'size_co_changed_files',
  'modification_size_co_changed_files',
  'num_changes_co_changed_files',
  'pre_defects_co_changed_files',
];

export const FACTORS: readonly string[] = [
  'pre_defects',
  'pre_changes',
  'file_size',
  ...CO_CHANGE,
  ...CO_CHANGE.map((factor) => `recent_${factor}`),
  'latest_change_before_release',
  'age',
  'defect_odds',
];

/** A surprise is defined by this factor, so it cannot also predict one. */
export const LEFT_OUT = { breakage: undefined, surprise: 'pre_defects' };

/** One row for each file, in the order of `FACTORS`. */
export function factorRows(snapshot: ReleaseSnapshot, shipped: ShippedModel): number[][] {
  return withDefectOdds(paperFactorRows(snapshot), learnedRows(snapshot.files), shipped.files);
}

/** The sixteenth is in percent of the typical file's odds, so that it is as far from zero as the counts are. */
export function withDefectOdds(rows: number[][], learned: number[][], files: ShippedLevel): number[][] {
  return logOddsOf(learned, files).map((logOdds, row) => [...rows[row]!, 100 * Math.exp(logOdds)]);
}

export function paperFactorRows(snapshot: ReleaseSnapshot): number[][] {
  const all = coChange(snapshot, -Infinity);
  const recent = coChange(snapshot, snapshot.span.point.time - RECENT);
  return snapshot.files.map((file) => [
    preDefects(snapshot, file),
    file.activity.releaseEdits.length,
    file.unit.size,
    ...all(file),
    ...recent(file),
    file.activity.quiet,
    file.activity.age,
  ]);
}

export function preDefects({ fixes }: ReleaseSnapshot, { activity }: Profile): number {
  return activity.releaseEdits.filter(({ commit }) => fixes.has(commit.id)).length;
}

function coChange(snapshot: ReleaseSnapshot, since: number): (file: Profile) => number[] {
  const together = new Map<IndexedCommit, Profile[]>();
  const sums = new Map<Profile, number[]>();
  for (const file of snapshot.files) {
    const edits = file.activity.releaseEdits.filter(({ commit }) => commit.committedAt >= since);
    for (const { commit } of edits) addTo(together, commit, file);
    const lines = edits.reduce((sum, edit) => sum + touched(edit), 0);
    const defects = edits.filter(({ commit }) => snapshot.fixes.has(commit.id)).length;
    sums.set(file, [1, file.unit.size, lines, edits.length, defects]);
  }
  return (file) => {
    const groups = file.activity.releaseEdits.map(({ commit }) => together.get(commit) ?? []);
    const partners = new Set(groups.filter((group) => group.length <= MAX_CO_CHANGED).flat());
    partners.delete(file);
    const row = CO_CHANGE.map(() => 0);
    for (const partner of partners) for (const [column, value] of sums.get(partner)!.entries()) row[column]! += value;
    return row;
  };
}
