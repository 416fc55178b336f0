import { debuglog } from 'node:util';
import { isBroken } from '../../java/elements.ts';
import { sumOf } from '../../totals.ts';
import { needsReview } from '../categories.ts';
import type { ChangeModel } from '../model.ts';
import { patternsOf } from '../repeats/patterns.ts';
import type { Change, ChangedLine, FileChange } from '../types.ts';
import { statementEdits } from './statement-edits.ts';
import type { MemberSignals, Signals } from './types.ts';

/** A change that edits more is risky for its size alone. */
const MOST_MEMBERS = 100;
/** An edit that is made a few times is as likely several decisions as one. */
const FEWEST_REPEATS = 4;
const FEWEST_SWEPT_LINES = 12;
const LONGEST_SWEPT_HUNK = 6;

/** The model's change, ready to be scored. */
export function withSignals(model: ChangeModel): Change {
  try {
    return { ...model.change, signals: { members: editedMembers(model), repeated: repeatedLines(model) } };
  } catch (error) {
    // A history cannot skip a commit, so a fault of ours on odd code only leaves these features unknown.
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    debuglog('foreshock')('signals of %s failed: %o', model.diff.after, error);
    return model.change;
  }
}

function editedMembers(model: ChangeModel): MemberSignals[] {
  const production = new Set(model.files.filter(({ kind }) => kind === 'production').map(({ after }) => after));
  const members: MemberSignals[] = [];
  for (const [element, { before, after, change }] of model.elements.entries()) {
    if (!change.behaviour || change.kind === 'class' || !before || !after || !production.has(after.file)) continue;
    if (isBroken(before) || isBroken(after)) continue;
    if (members.push({ element, edits: statementEdits(model, before, after) }) === MOST_MEMBERS) break;
  }
  return members;
}

function repeatedLines({ change, files: sources }: ChangeModel): Signals['repeated'] {
  const files = change.files.map((file) => (isSwept(file) ? file : { ...file, kind: 'other' as const }));
  const swept = files.filter(({ kind }) => kind === 'production');
  if (sumOf(swept, ({ added, deleted }) => Math.max(toReview(added), toReview(deleted))) < FEWEST_SWEPT_LINES)
    return [];
  const indexes = new Map(files.map(({ after }, at) => [after?.path, at]));
  return patternsOf({ ...change, files }, sources)
    .filter(({ length }) => length >= FEWEST_REPEATS)
    .flatMap((pattern) => pattern.slice(1))
    .map(({ place: { path, added, deleted } }) => [indexes.get(path)!, added, deleted]);
}

/** Looking for repeats is dear, so it is kept to files that are edited in short hunks or line for line. */
function isSwept({ kind, before, after, hunks, added, deleted }: FileChange): boolean {
  if (kind !== 'production' || !before || !after || !hunks || toReview(added) + toReview(deleted) === 0) return false;
  return hunks.every(({ oldCount, newCount }) => Math.abs(newCount - oldCount) <= LONGEST_SWEPT_HUNK);
}

function toReview(lines: readonly ChangedLine[]): number {
  return sumOf(lines, ({ category }) => needsReview(category));
}
