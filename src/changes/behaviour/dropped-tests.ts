// A condition has lost one of its parts, and nothing has taken its place, or has gained one.
import { type Expression, withoutParentheses } from '../../java/tree.ts';
import { comparedWithNull } from './conditions.ts';
import { beside, type Flow } from './flow.ts';
import { editedStatements, hasMovedOrGone } from './kept-code.ts';
import { spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function droppedTests(flows: Flows): Difference[] {
  const { before, after } = flows;
  const found = editedStatements(flows).flatMap(({ was, now }): Difference | [] => {
    const gone = extraTest([before, was], [after, now]);
    // A test of a type goes when the declared type says the same.
    if (!gone || gone.node.kind === 'instanceof') return [];
    return keepsBranch(after, was, now) && !hasMovedOrGone(before, gone)
      ? { kind: 'dropped-test', at: now, was: gone }
      : [];
  });
  // A new branch or test may do the old one's work.
  return found.length > 0 && testCount(after) + found.length <= testCount(before) ? found : [];
}

export function addedTests(flows: Flows): Difference[] {
  const { before, after } = flows;
  const found = editedStatements(flows).flatMap(({ was, now }): Difference | [] => {
    const at = extraTest([after, now], [before, was]);
    return at && keepsBranch(after, was, now) ? { kind: 'added-test', at } : [];
  });
  // Two branches that are joined into one make no new test.
  return found.length > 0 && testCount(after) >= testCount(before) + found.length ? found : [];
}

/** The one test by which a condition is longer than its other version. Tests for null are left to `null-checks.ts`. */
function extraTest([flow, longer]: [Flow, Step], [otherFlow, shorter]: [Flow, Step]): Step | null {
  const [tests, others] = [testsOf(longer), testsOf(shorter)];
  if (others.length === 0 || tests.length !== others.length + 1) return null;
  const shared = new Set(others.map((test) => spelling(otherFlow, test)));
  const [extra, second] = tests.filter((test) => !shared.has(spelling(flow, test)));
  return extra && !second && !comparedWithNull(extra.node) ? extra : null;
}

/** The operands of a statement's outermost `&&` or `||`. */
function testsOf(step: Step): Step[] {
  const { node } = step;
  const test = node.kind === 'if' || node.kind === 'while' ? node.condition : node.kind === 'return' && node.value;
  if (!test) return [];
  const whole = withoutParentheses(test);
  const operator = whole.kind === 'binary' && isLogical(whole) ? whole.operator : null;
  function operandsOf(written: Expression): Step[] {
    const part = withoutParentheses(written);
    const isJoined = part.kind === 'binary' && part.operator === operator;
    return isJoined ? [part.left, part.right].flatMap(operandsOf) : [beside(step, part)];
  }
  return operandsOf(whole);
}

function isLogical({ operator }: { operator: string }): boolean {
  return operator === '&&' || operator === '||';
}

function testCount(flow: Flow): number {
  const branches = flow.all('if', 'while', 'for', 'do', 'conditional', 'case', 'lambda');
  return branches.length + flow.all('binary').filter(({ node }) => isLogical(node)).length;
}

/** Whether the condition still leads to some of the same code. */
function keepsBranch({ versions }: Flow, { element, node }: Step, now: Step): boolean {
  const { children } = node.statement;
  const kept = children.map((statement) => versions.counterparts.of({ element, statement })?.statement.parent);
  return children.length === 0 || kept.includes(now.node.statement);
}
