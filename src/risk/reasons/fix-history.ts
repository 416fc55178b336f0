import { count, day, quoted } from '../../words.ts';
import { fixedLines, fixesByMethod, fixName } from '../evidence.ts';
import { nameOf } from '../review.ts';
import { highest, sumOf } from '../tally.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

/** A method that rewrites the lines of a fix, or else the one that has needed the most fixes. */
export const fixHistory: Explainer = {
  kind: 'fix-history',
  features: ['fixLines', 'methodFixes', 'methodFixShares', 'fileFixes', 'fileFixRate', 'fileFixHeat'],
  explain(evidence, risk) {
    const byMethod = fixesByMethod(evidence);
    const [fix, lines = []] = highest([...fixedLines(evidence)], ([{ time }]) => time) ?? [];
    const rewriter = [...byMethod.keys()].find(({ index }) => lines.some(({ element }) => element === index));
    if (fix && rewriter) {
      const rewritten = count(
        sumOf(lines, ({ element }) => element === rewriter.index),
        'line',
      );
      return {
        message: `${quoted(nameOf(rewriter))} rewrites ${rewritten} of the fix ${fixName(fix)}, made on ${day(fix.time)}.`,
        nextStep: 'Check that the bug stays fixed.',
        place: riskiestPlace(rewriter.added, risk),
      };
    }
    const [method, fixes = []] = highest([...byMethod], ([, each]) => each.length) ?? [];
    if (!method || fixes.length < 2) return null;
    const latest = `${fixName(fixes[0]!)} on ${day(fixes[0]!.time)}`;
    return {
      message: `${quoted(nameOf(method))} has needed ${count(fixes.length, 'fix', 'fixes')}, most recently ${latest}.`,
      nextStep: 'Check that this change still handles those cases.',
      place: riskiestPlace(method.added, risk),
    };
  },
};
