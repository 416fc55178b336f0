import type { ReviewLine } from '../../changes/review-lines.ts';
import { STATEMENT_EDITS, type StatementEdit } from '../../changes/signals/types.ts';
import type { Subject } from '../../history/evidence/subject.ts';
import { hasTrait, type Trait } from '../../java/traits.ts';
import { distinct, sumOf } from '../../totals.ts';
import type { Features } from './features.ts';

const BRANCHING: Trait[] = ['condition', 'loop', 'return', 'jump', 'throw'];
const COUNTED: StatementEdit[] = [
  'newBranch',
  'newReturn',
  'newWrite',
  'lostWrite',
  'lostBranch',
  'condition',
  'callee',
  'bypassed',
];

/** How code that already existed, and may have worked, now behaves differently. */
export function behaviour({ change, review }: Subject): Features {
  const existing = review.elements.filter(({ kind, before, after }) => kind !== 'class' && before && after);
  const indexes = new Set(review.elements.map(({ index }) => index));
  const edits = (change.signals?.members ?? [])
    .filter(({ element }) => indexes.has(element))
    .flatMap((member) => member.edits.filter((_, at) => at % 2 === 1).map((code) => STATEMENT_EDITS[code]!));
  const isInOldFile = (line?: ReviewLine) => !!line && !!change.files[line.file]!.before;
  return {
    ...Object.fromEntries(COUNTED.map((kind) => [`edit.${kind}`, sumOf(edits, (edit) => edit === kind)])),
    lost: sumOf(edits, (edit) => edit.startsWith('lost')),
    editKinds: distinct(edits, (edit) => edit),
    linesInOldFiles: sumOf(review.added, isInOldFile),
    linesInExisting: sumOf(existing, ({ kind, added }) => kind === 'method' && added.length),
    branchesInExisting: sumOf(existing, ({ added }) => sumOf(added, branchesOrJumps)),
    newHelpers: sumOf(
      review.methods,
      ({ before, after, added }) => !before && after?.visibility !== 'public' && isInOldFile(added[0]),
    ),
    existingComplexity: sumOf(existing, ({ before }) => Math.log2(1 + before!.complexity)),
  };
}

export function branchesOrJumps({ traits }: { traits: number }): boolean {
  return BRANCHING.some((trait) => hasTrait(traits, trait));
}
