import { describe, expect, it } from 'vitest';
import { evaluationText } from '../../src/report/risk/evaluation.ts';
import { colours } from '../../src/report/terminal.ts';
import { compare, suggestGate } from '../../src/risk/advice.ts';

/** 200 commits, of which the last 40 are buggy. */
function commits(probability, size) {
  return Array.from({ length: 200 }, (_, at) => ({
    probability: probability(at),
    buggy: at >= 160,
    rules: { linesAdded: at % 2, productionLinesAdded: size(at) },
  }));
}
const perfect = (at) => at / 250;
const fair = (at) => ((at % 10) + (at >= 160 ? 3 : 0)) / 20;
const blind = (at) => (at % 2) / 2;

describe('the comparison', () => {
  it.each([
    ['better', perfect, fair],
    ['alike', fair, fair],
    ['worse', fair, perfect],
    ['chance', blind, blind],
  ])('is %s', (verdict, probability, size) => expect(compare(commits(probability, size)).verdict).toBe(verdict));

  it('is with the strongest rule', () => {
    expect(compare(commits(perfect, perfect))).toMatchObject({ rule: 'productionLinesAdded', lead: { value: 0 } });
  });
});

describe('the suggested gate', () => {
  it('blocks at most one commit in twenty, and counts only those above it', () => {
    const gate = suggestGate(
      commits(perfect, (at) => -at),
      'productionLinesAdded',
    );
    expect(gate).toEqual({ failAbove: 0.76, blocked: 9, caught: 9, caughtByRule: 0 });
  });

  it('is none where the riskiest commits are many and alike', () => {
    expect(suggestGate(commits(blind, fair), 'linesAdded')).toBeNull();
  });
});

it.each([
  [perfect, /^The risk score is worth using here.*For a gate, try `failAbove: 0.76`.*9 of the 40 that later/s],
  [(at) => 1 - perfect(at), /^The risk score is not worth using here.*Leave the gate off.*, and 10 that did not/s],
])('is told first, in plain words', (probability, expected) => {
  const all = commits(probability, fair);
  const comparison = compare(all);
  const any = new Proxy({}, { get: () => comparison.ruleAuc });
  const gate = suggestGate(all, comparison.rule);
  const figures = { foreshock: any, linesAdded: any, calibrationError: any.auc, levels: [], comparison, gate };
  expect(evaluationText({ commits: 200, buggy: 40, tooRecent: 0, figures }, colours(false))).toMatch(expected);
});
