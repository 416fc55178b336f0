import { type LinesToReview, linesToReview, nameOf, type ReviewLine } from '../../changes/review-lines.ts';
import type { Change } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import type { Repository } from '../../git/repository.ts';
import { fixedLines, fixName } from '../../history/evidence/evidence.ts';
import { hasTrait } from '../../java/traits.ts';
import { day, quoted, subjectLine } from '../../words.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

const REVERT = /\b(revert|undo|roll(ed|ing)? ?back|back(ed|ing)? out)/i;

export const undoneFix = defineRule({
  id: 'undone-fix',
  title: 'Undoes a fix',
  help: 'These lines were written to fix a bug. Run the test of that fix.',
  priority: 1,
  annotatesLowRisk: false,
  run: findUndoneFixes,
});

/**
 * A fix is undone when, in a method that lives on, every line that it wrote is gone and every line that it removed is
 * back. Rewriting a fix in other words is not undoing it.
 */
async function findUndoneFixes(input: CheckInput): Promise<Finding[]> {
  const { history, change, review, messages } = input;
  if (!history || messages.some((message) => REVERT.test(message))) return [];
  const warnings: Finding[] = [];
  for (const [fix, deleted] of fixedLines(input)) {
    const method = review.methods.find(({ index, after }) => after && index === deleted[0]!.element);
    // Landing again what was reverted is the usual sequel, and no news to its author.
    if (!method || REVERT.test(subjectLine(history.commit(fix.commit)))) continue;
    const fixChange = (await history.record(fix.commit)).change;
    const ofFix = linesToReview(fixChange);
    if (deleted.length < code(ofFix.added).length) continue;
    const [theirs, ours] = await Promise.all([
      texts(history.repository, fixChange, ofFix),
      texts(history.repository, change, review),
    ]);
    const gone = theirs.added.every((text) => ours.deleted.includes(text) && !ours.added.includes(text));
    const back = theirs.deleted.every((text) => ours.added.includes(text));
    // A fix that only added lines is undone only if nothing takes their place.
    if (!gone || !back || (theirs.deleted.length === 0 && code(method.added).length > 0)) continue;
    warnings.push({
      type: 'warning',
      key: fix.commit,
      places: [{ path: method.after!.path, line: method.added[0]?.line ?? null }],
      message: `${quoted(nameOf(method))} undoes the fix ${fixName(fix)}, made on ${day(fix.time)}.`,
      nextStep: 'Check that the bug does not come back.',
    });
  }
  return warnings;
}

function code(lines: ReviewLine[]): ReviewLine[] {
  return lines.filter(({ traits }) => !hasTrait(traits, 'punctuation') && !hasTrait(traits, 'import'));
}

/** The text of the review lines, without white space. */
async function texts(repository: Repository, { files }: Change, review: LinesToReview) {
  async function read(lines: ReviewLine[], side: 'before' | 'after'): Promise<string[]> {
    const byFile = [...groupBy(code(lines), ({ file }) => file)].map(async ([file, inFile]) => {
      const source = (await repository.readBlob(files[file]![side]!.blob))?.toString('latin1').split('\n') ?? [];
      return inFile.map(({ line }) => (source[line - 1] ?? '').replace(/\s+/g, ''));
    });
    return (await Promise.all(byFile)).flat();
  }
  return { added: await read(review.added, 'after'), deleted: await read(review.deleted, 'before') };
}
