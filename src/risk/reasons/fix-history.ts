import { nameOf } from '../../changes/review-lines.ts';
import { fixedLines, fixName, methodRecords } from '../../history/evidence/evidence.ts';
import { YEAR } from '../../history/evidence/subject.ts';
import { highest, sumOf } from '../../totals.ts';
import { count, day, quoted } from '../../words.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

/** A method whose latest fix is older than this is no longer called fragile. */
const STILL_FRAGILE = 2 * YEAR;

/** A method that rewrites the lines of a fix, or else the one that has lately needed the most fixes. */
export const fixHistory: Explainer = {
  kind: 'fix-history',
  features: ['methodFixes', 'fixedMethodLines', 'fileFixes', 'fileFixRate'],
  explain(evidence, risk) {
    const records = methodRecords(evidence).filter(({ fixes }) => fixes.length > 0);
    const [fix, lines = []] = highest([...fixedLines(evidence)], ([{ time }]) => time) ?? [];
    const rewriter = records.find(({ method }) => lines.some(({ element }) => element === method.index))?.method;
    if (fix && rewriter) {
      const rewritten = sumOf(lines, ({ element }) => element === rewriter.index);
      return {
        message: `${quoted(nameOf(rewriter))} rewrites ${count(rewritten, 'line')} of the fix ${fixName(fix)}, made on ${day(fix.time)}.`,
        nextStep: 'Check that the bug stays fixed.',
        place: riskiestPlace(rewriter.added, risk),
      };
    }
    const fragile = records.filter(({ fixes }) => evidence.lineage!.time - fixes[0]!.time < STILL_FRAGILE);
    const worst = highest(fragile, ({ fixes }) => fixes.length);
    if (!worst || worst.fixes.length < 2) return null;
    const { method, changes, fixes } = worst;
    const latest = `${fixName(fixes[0]!)} on ${day(fixes[0]!.time)}`;
    return {
      message: `${fixes.length} of the last ${changes} changes to ${quoted(nameOf(method))} were bug fixes, most recently ${latest}.`,
      nextStep: 'Check that this change still handles those cases.',
      place: riskiestPlace(method.added, risk),
    };
  },
};
