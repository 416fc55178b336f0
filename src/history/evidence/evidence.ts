import type { ReviewedElement, ReviewLine } from '../../changes/review-lines.ts';
import { addTo, groupBy } from '../../collections.ts';
import { hasTrait } from '../../java/traits.ts';
import { quoted, shortHash } from '../../words.ts';
import type { Fix } from '../bugs/types.ts';
import type { History } from '../types.ts';
import type { Subject } from './subject.ts';

/** A change with what is known at its base: all that reasons and checks may draw on. */
export interface Evidence extends Subject {
  /** Null without an index. */
  history: History | null;
  base: string | null;
  /** Those worth citing among `citableCommits`, by the commit that made each. */
  fixes: ReadonlyMap<string, Fix>;
}

/** A method that every feature touches, such as a registry, would otherwise cite the same old fixes for ever. */
const LATEST_CHANGES = 8;
/** A fix that changed more methods than this says little about any one of them. */
const FOCUSED_METHODS = 8;
const SURELY_A_FIX = 0.7;

export function worthCiting({ methods, certainty }: Fix): boolean {
  return methods.length <= FOCUSED_METHODS && certainty >= SURELY_A_FIX;
}

/** The commits that changed the methods under review, or wrote the lines that the change deletes. */
export function citableCommits({ review, lineage }: Subject): Set<string> {
  const commits = new Set<string>();
  if (!lineage) return commits;
  const { record, past } = lineage;
  for (const { index } of review.methods)
    for (const { commit } of past.ofMethod(record.touches.elements[index]!.id)) commits.add(commit.id);
  for (const [file, lines] of groupBy(review.deleted, (line) => line.file)) {
    const before = record.before(file);
    if (before) for (const { line } of lines) commits.add(before.origin(line).commit);
  }
  return commits;
}

/** A method's latest changes of behaviour, and the fixes among them: newest first, and one for each bug. */
export interface MethodRecord {
  method: ReviewedElement;
  changes: number;
  fixes: Fix[];
}

/** For each method that lives on with other behaviour. */
export function methodRecords({ review, lineage, fixes }: Evidence): MethodRecord[] {
  if (!lineage) return [];
  const surviving = review.methods.filter(({ before, after }) => before && after);
  return surviving.map((method) => {
    const { id } = lineage.record.touches.elements[method.index]!;
    const latest = lineage.past.ofMethod(id).slice(-LATEST_CHANGES).reverse();
    const own = latest.flatMap(({ commit }) => fixes.get(commit.id) ?? []).filter((fix) => fix.methods.includes(id));
    return { method, changes: latest.length, fixes: [...groupBy(own, fixName).values()].map(([newest]) => newest!) };
  });
}

/** Its bug's key, or else its hash, ready for a sentence. */
export function fixName({ bug, commit }: Fix): string {
  return quoted(bug?.key ?? shortHash(commit));
}

/** The deleted review lines that a fix wrote, by fix. */
export function fixedLines({ review, lineage, fixes }: Evidence): Map<Fix, ReviewLine[]> {
  if (!lineage) return new Map();
  const found = new Map<Fix, ReviewLine[]>();
  const code = review.deleted.filter(({ traits }) => !hasTrait(traits, 'punctuation'));
  for (const [file, lines] of groupBy(code, (line) => line.file)) {
    const before = lineage.record.before(file);
    for (const line of lines) {
      const fix = before && fixes.get(before.origin(line.line).commit);
      if (fix) addTo(found, fix, line);
    }
  }
  return found;
}
