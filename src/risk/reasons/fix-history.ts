import { count, day, quoted } from '../../words.ts';
import { fixesByMethod, fixName } from '../evidence.ts';
import { nameOf } from '../review.ts';
import { highest } from '../tally.ts';
import { riskiestPlace } from './places.ts';
import type { Explainer } from './reasons.ts';

export const fixHistory: Explainer = {
  kind: 'fix-history',
  features: ['methodFixes', 'methodFixesSum', 'methodFixHeat', 'fileFixes', 'fileFixShare', 'fileFixHeat'],
  explain(evidence, risk) {
    const [method, fixes = []] = highest([...fixesByMethod(evidence)], ([, each]) => each.length) ?? [];
    if (!method || fixes.length < 2) return null;
    const latest = `${fixName(fixes[0]!)} on ${day(fixes[0]!.time)}`;
    return {
      message: `${quoted(nameOf(method))} has needed ${count(fixes.length, 'fix', 'fixes')}, most recently ${latest}.`,
      nextStep: 'Check that this change still handles those cases.',
      place: riskiestPlace(method.added, risk),
    };
  },
};
