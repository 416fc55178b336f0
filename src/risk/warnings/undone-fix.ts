import { nameOf, type Review, type ReviewLine, reviewOf } from '../../changes/review-lines.ts';
import type { Change } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import type { Repository } from '../../git/repository.ts';
import { hasTrait } from '../../java/traits.ts';
import { day, quoted, subjectLine } from '../../words.ts';
import { type Evidence, fixedLines, fixName } from '../evidence.ts';
import type { Warning } from '../types.ts';

const REVERT = /\b(revert|undo|roll(ed|ing)? ?back|back(ed|ing)? out)/i;

/**
 * A fix is undone when, in a method that lives on, every line that it wrote is gone and every line that it removed is
 * back. Rewriting a fix in other words is not undoing it.
 */
export async function undoneFixes(evidence: Evidence): Promise<Warning[]> {
  const { history, change, review, messages } = evidence;
  if (!history || messages.some((message) => REVERT.test(message))) return [];
  const warnings: Warning[] = [];
  for (const [fix, deleted] of fixedLines(evidence)) {
    const method = review.methods.find(({ index, after }) => after && index === deleted[0]!.element);
    // Landing again what was reverted is the usual sequel, and no news to its author.
    if (!method || REVERT.test(subjectLine(history.commit(fix.commit)))) continue;
    const fixChange = (await history.record(fix.commit)).change;
    const ofFix = reviewOf(fixChange);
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
      id: `undone-fix:${fix.commit}`,
      kind: 'undone-fix',
      path: method.after!.path,
      line: method.added[0]?.line ?? null,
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
async function texts(repository: Repository, { files }: Change, review: Review) {
  async function read(lines: ReviewLine[], side: 'before' | 'after'): Promise<string[]> {
    const byFile = [...groupBy(code(lines), ({ file }) => file)].map(async ([file, inFile]) => {
      const source = (await repository.readBlob(files[file]![side]!.blob))?.toString('latin1').split('\n') ?? [];
      return inFile.map(({ line }) => (source[line - 1] ?? '').replace(/\s+/g, ''));
    });
    return (await Promise.all(byFile)).flat();
  }
  return { added: await read(review.added, 'after'), deleted: await read(review.deleted, 'before') };
}
