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
    const [old, current] = [was, now].map(testsOf);
    if (current!.length === 0 || old!.length !== current!.length + 1) return [];
    const kept = new Set(current!.map((test) => spelling(after, test)));
    const [gone, second] = old!.filter((test) => !kept.has(spelling(before, test)));
    // Tests for null are judged in `null-checks.ts`, and one of a type goes when the declared type says the same.
    if (!gone || second || comparedWithNull(gone.node) || gone.node.kind === 'instanceof') return [];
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
    const [old, current] = [was, now].map(testsOf);
    if (old!.length === 0 || current!.length !== old!.length + 1) return [];
    const known = new Set(old!.map((test) => spelling(before, test)));
    const [at, second] = current!.filter((test) => !known.has(spelling(after, test)));
    if (!at || second || comparedWithNull(at.node) || !keepsBranch(after, was, now)) return [];
    return { kind: 'added-test', at };
  });
  // Two branches that are joined into one make no new test.
  return found.length > 0 && testCount(after) >= testCount(before) + found.length ? found : [];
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
