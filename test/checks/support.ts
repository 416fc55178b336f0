import { describe, expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { linesToReview } from '../../src/changes/review-lines.ts';
import { settle } from '../../src/java/pending.ts';
import { inApplication } from '../changes/exposure/support.ts';
import { versions } from '../changes/purity/cases.ts';
import { treesOf } from '../changes/support.ts';

/** What one rule finds in a case of the form that `versions` reads, with no history. */
export function findingsIn(rule, text, more = {}) {
  const { objects, diff } = treesOf(...versions(text));
  return new Analyser(objects).withModel(diff, async (model) =>
    settle(() =>
      rule.run({
        model,
        change: model.change,
        review: linesToReview(model.change),
        messages: [],
        lineage: null,
        ...more,
      }),
    ),
  );
}

/** Each case is a change and what is said of it. */
export function says(title, rule, cases) {
  describe(title, () => {
    test.each(Object.entries(cases))('%s', async (_, [text, ...messages]) => {
      const findings = await findingsIn(rule, inApplication(text));
      expect(findings.map(({ message }) => message)).toEqual(messages);
    });
  });
}
