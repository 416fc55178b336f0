// The features of Falessi et al., "Enhancing the defectiveness prediction of methods and classes via JIT".
// Statements are counted as lines that need review.
import type { Edit } from '../dataset/edits.ts';
import { DAY } from '../time.ts';
import type { Feature, Profile } from './profiles.ts';

type Measure = (edit: Edit) => number;

const added: Measure = (edit) => edit.added;
const deleted: Measure = (edit) => edit.deleted;
export const touched: Measure = (edit) => edit.added + edit.deleted;
const growth: Measure = (edit) => edit.added - edit.deleted;
const changeSet: Measure = (edit) => edit.commit.files;

function total(measure: Measure): Feature {
  return ({ activity }) => activity.edits.reduce((sum, edit) => sum + measure(edit), 0);
}

function most(measure: Measure): Feature {
  return ({ activity }) => activity.edits.reduce((best, edit) => Math.max(best, measure(edit)), 0);
}

function average(measure: Measure): Feature {
  const sum = total(measure);
  return (profile) => sum(profile) / Math.max(1, profile.activity.edits.length);
}

function authors({ activity }: Profile): number {
  return activity.edits.length < 2
    ? activity.edits.length
    : new Set(activity.edits.map(({ commit }) => commit.authorId)).size;
}

export const METHOD_FEATURES: Record<string, Feature> = {
  size: ({ unit }) => unit.size,
  methodHistories: ({ activity }) => activity.edits.length,
  authors,
  stmtAdded: total(added),
  maxStmtAdded: most(added),
  avgStmtAdded: average(added),
  stmtDeleted: total(deleted),
  maxStmtDeleted: most(deleted),
  avgStmtDeleted: average(deleted),
  churn: total(touched),
  maxChurn: most(touched),
  avgChurn: average(touched),
  cond: total((edit) => edit.conditions),
  elseAdded: total((edit) => edit.elseAdded),
  elseDeleted: total((edit) => edit.elseDeleted),
};

export const CLASS_FEATURES: Record<string, Feature> = {
  size: ({ unit }) => unit.size,
  locTouched: total(touched),
  nr: ({ activity }) => activity.edits.length,
  nFix: ({ activity }) => activity.fixes.length,
  nAuth: authors,
  locAdded: total(added),
  maxLocAdded: most(added),
  avgLocAdded: average(added),
  churn: total(growth),
  maxChurn: most(growth),
  avgChurn: average(growth),
  changeSetSize: total(changeSet),
  maxChangeSet: most(changeSet),
  avgChangeSet: average(changeSet),
  age: ({ activity }) => activity.age,
  weightedAge,
};

/** The mean age in days of its edits, each weighted by the lines touched. */
function weightedAge(profile: Profile): number {
  const days = total((edit) => touched(edit) * Math.max(0, profile.time - edit.commit.committedAt))(profile) / DAY;
  return days / Math.max(1, total(touched)(profile));
}
