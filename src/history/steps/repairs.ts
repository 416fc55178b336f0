import type { Analysis } from '../../changes/analyser.ts';
import { needsReview } from '../../changes/categories.ts';
import type { ChangedLine } from '../../changes/types.ts';
import { holdsLogic, isLogicLine, logicLines, tokensOn } from '../../java/lines.ts';
import type { SourceFile } from '../../java/source-file.ts';
import { identity } from '../fold/file-state.ts';
import type { StoredRepair } from '../types.ts';
import type { FileStep } from './types.ts';

/** What a change does to the behaviour of existing production files. Tracing a fix then needs no source. */
export function repairsIn({ change, sources }: Analysis, files: readonly Pick<FileStep, 'index'>[]): StoredRepair[] {
  const repairs: StoredRepair[] = [];
  files.forEach(({ index }, touch) => {
    const file = change.files[index]!;
    if (file.kind !== 'production' || !file.before) return;
    const reviewed = { deleted: reviewedLines(file.deleted), added: reviewedLines(file.added) };
    if (reviewed.deleted.length + reviewed.added.length === 0) return;
    const { before, after } = sources[index]!;
    const oldLogic = before ? logicLines(before) : Buffer.alloc(0);
    const logic = {
      deleted: reviewed.deleted.filter((line) => holdsLogic(oldLogic, line)),
      added: reviewed.added.filter((line) => after && isLogicLine(tokensOn(after, line))),
    };
    const [removed, added] = [phrasesOn(before, logic.deleted), phrasesOn(after, logic.added)];
    for (const phrase of removed) if (added.delete(phrase)) removed.delete(phrase);
    repairs.push({
      index,
      touch,
      oldLogic: oldLogic.toString('base64'),
      // Braces and imports lead to whoever wrote the frame around the bug, unless they are the whole fix.
      ...(logic.deleted.length + logic.added.length > 0 ? logic : reviewed),
      phrases: { added: [...added], removed: [...removed] },
    });
  });
  return repairs;
}

function reviewedLines(lines: readonly ChangedLine[]): number[] {
  return lines.filter(({ category }) => needsReview(category)).map(({ line }) => line);
}

function phrasesOn(file: SourceFile | null, lines: readonly number[]): Set<number> {
  const phrases = new Set<number>();
  for (const line of lines) {
    const tokens = tokensOn(file!, line);
    // 29 bits stay small integers, and print short.
    for (let at = 1; at < tokens.length; at++)
      phrases.add(identity(identity(0, tokens[at - 1]!), tokens[at]!) % 2 ** 29);
  }
  return phrases;
}
