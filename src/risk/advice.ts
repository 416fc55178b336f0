// What a replay means for a team: whether the score beats a simple rule, and what a gate would have done.

import { bootstrap } from '../learning/bootstrap.ts';
import { auc } from '../learning/measures.ts';
import { highest, sumOf } from '../totals.ts';
import type { Comparison, SimpleRule, SuggestedGate } from './types.ts';

/** A gate that stops more than one commit in twenty gets switched off. */
const MOST_BLOCKED = 0.05;

export interface Judged {
  probability: number;
  buggy: boolean;
  /** Its score by each rule. */
  rules: Record<SimpleRule, number>;
}

/** Against the rule that ranks these commits best. Both are measured on the same resamples, so the interval is the lead's own. */
export function compare(commits: readonly Judged[]): Comparison {
  const rules = Object.keys(commits[0]!.rules) as SimpleRule[];
  const rule = highest(rules, (name) => aucOf(commits, (commit) => commit.rules[name]))!;
  const { own, ruleAuc, lead } = bootstrap(commits, (sample) => {
    const own = aucOf(sample, ({ probability }) => probability);
    const ruleAuc = aucOf(sample, (commit) => commit.rules[rule]);
    return { own, ruleAuc, lead: own - ruleAuc };
  });
  const rank = lead.low > 0 ? 'better' : lead.high < 0 ? 'worse' : 'alike';
  return { verdict: own.low <= 0.5 && rank !== 'worse' ? 'chance' : rank, rule, ruleAuc, lead };
}

/** The lowest whole percentage that blocks few enough. It is chosen without the labels, so what it catches is no hindsight. */
export function suggestGate(commits: readonly Judged[], rule: SimpleRule): SuggestedGate | null {
  const probabilities = commits.map(({ probability }) => probability).sort((a, b) => b - a);
  const failAbove = Math.ceil(100 * probabilities[Math.floor(MOST_BLOCKED * commits.length)]!) / 100;
  const blocked = commits.filter(({ probability }) => probability > failAbove);
  if (blocked.length === 0) return null;
  const largest = commits.toSorted((a, b) => b.rules[rule] - a.rules[rule]).slice(0, blocked.length);
  const [caught, caughtByRule] = [blocked, largest].map((some) => sumOf(some, ({ buggy }) => buggy));
  return { failAbove, blocked: blocked.length, caught: caught!, caughtByRule: caughtByRule! };
}

function aucOf(commits: readonly Judged[], score: (commit: Judged) => number): number {
  return auc(
    commits.map(score),
    commits.map(({ buggy }) => Number(buggy)),
  );
}
