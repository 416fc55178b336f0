import { count, day, quoted } from '../../words.ts';
import { fixedLines, fixName } from '../evidence.ts';
import { nameOf } from '../review.ts';
import { highest } from '../tally.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

export const rewrittenFix: Explainer = {
  kind: 'rewritten-fix',
  features: ['fixLines'],
  explain(evidence, risk) {
    const [fix, lines = []] = highest([...fixedLines(evidence)], ([{ time }]) => time) ?? [];
    const method = evidence.review.methods.find(
      ({ index, after }) => after && lines.some((line) => line.element === index),
    );
    if (!fix || !method) return null;
    const rewritten = count(lines.filter(({ element }) => element === method.index).length, 'line');
    return {
      message: `${quoted(nameOf(method))} rewrites ${rewritten} of the fix ${fixName(fix)}, made on ${day(fix.time)}.`,
      nextStep: 'Check that the bug stays fixed.',
      place: riskiestPlace(method.added, risk),
    };
  },
};
