import { readJsonLines } from '../corpus.ts';
import type { OracleRow } from './oracle-commits.ts';
import { type Label, type Named, named, typeOf } from './oracle-labels.ts';

export interface LabelledCommit extends OracleRow {
  refactorings: (Label & { validation: 'TP' | 'CTP' | 'FP' })[];
}

export interface Verdict {
  type: string;
  outcome: 'found' | 'missed' | 'false' | 'unlabelled';
  label: Label | null;
  finding: Named | null;
}

const FEWEST_INSTANCES = 25;

export const OLDER: LabelledCommit[] = readJsonLines('refactorings-2019.jsonl');
export const NEWER: LabelledCommit[] = readJsonLines('refactorings-2023.jsonl');

/** A third of the commits, whose errors nobody reads while working on the rules. */
export function isHeldOut({ sha }: OracleRow): boolean {
  return Number.parseInt(sha.slice(0, 8), 16) % 3 === 0;
}

/** The types that these commits were labelled for, of those with enough true instances in the two files. */
export function scoredTypes(commits: readonly LabelledCommit[]): Set<string> {
  const counts = new Map<string, number>();
  for (const label of [...OLDER, ...NEWER].flatMap(({ refactorings }) => refactorings)) {
    if (label.validation !== 'FP') counts.set(typeOf(label), (counts.get(typeOf(label)) ?? 0) + 1);
  }
  const labelled = commits.flatMap(({ refactorings }) => refactorings.map(typeOf));
  return new Set(labelled.filter((type) => (counts.get(type) ?? 0) >= FEWEST_INSTANCES));
}

/** Each finding answers to one label at most: a true one if any is left, else a false one. */
export function judge({ refactorings }: LabelledCommit, findings: readonly Named[], types: Set<string>): Verdict[] {
  const open = new Set(findings.filter((finding) => types.has(typeOf(finding))));
  const verdicts: Verdict[] = [];
  for (const truth of [true, false]) {
    for (const label of refactorings) {
      if ((label.validation !== 'FP') !== truth || !types.has(typeOf(label))) continue;
      const finding = named(label, [...open])[0] ?? null;
      if (finding) open.delete(finding);
      const outcome = truth ? (finding ? 'found' : 'missed') : 'false';
      if (truth || finding) verdicts.push({ type: typeOf(label), outcome, label, finding });
    }
  }
  for (const finding of open) verdicts.push({ type: typeOf(finding), outcome: 'unlabelled', label: null, finding });
  return verdicts;
}

export const COLUMNS = ['True', 'Found', 'Known false', 'Unlabelled', 'Recall', 'Judged precision', 'Strict precision'];

export function figures(verdicts: readonly Verdict[]): string[] {
  const [found, missed, wrong, unlabelled] = ['found', 'missed', 'false', 'unlabelled'].map(
    (kind) => verdicts.filter(({ outcome }) => outcome === kind).length,
  ) as [number, number, number, number];
  const shares = [missed, wrong, wrong + unlabelled].map((rest) => (found / (found + rest || 1)).toFixed(3));
  return [found + missed, found, wrong, unlabelled, ...shares].map(String);
}
