import * as listed from './rules.ts';
import type { Rule } from './types.ts';

export type RuleId = (typeof listed)[keyof typeof listed]['id'];

/** Most important first. */
export const RULES: readonly Rule<RuleId>[] = Object.values(listed).sort((a, b) => a.priority - b.priority);

export function ruleOf(id: RuleId): Rule<RuleId> {
  return RULES.find((rule) => rule.id === id)!;
}
