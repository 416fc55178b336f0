// A condition has lost one of its parts, and nothing has taken its place.
import { descendants, type Expression, type Node, withoutParentheses } from '../../java/tree.ts';
import { comparedWithNull } from './conditions.ts';
import { beside } from './flow.ts';
import { editedStatements } from './kept-code.ts';
import { localOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function droppedTests(flows: Flows): Difference[] {
  const { before, after } = flows;
  return editedStatements(flows).flatMap(({ was, now }): Difference | [] => {
    const [old, current] = [was, now].map(testsOf);
    if (current!.length === 0 || old!.length !== current!.length + 1) return [];
    const kept = new Set(current!.map((test) => spelling(after, test)));
    const [gone, second] = old!.filter((test) => !kept.has(spelling(before, test)));
    // Tests for null are judged by the use of the value, in `null-checks.ts`.
    if (!gone || second || comparedWithNull(gone.node) || livesOn(flows, gone)) return [];
    const branch = was.node.statement.children.map((statement) =>
      after.versions.counterparts.of({ element: was.element, statement }),
    );
    if (branch.length > 0 && !branch.some((kept) => kept?.statement.parent === now.node.statement)) return [];
    return { kind: 'dropped-test', at: now, was: gone };
  });
}

function testsOf(step: Step): Step[] {
  const { node } = step;
  const test =
    node.kind === 'if' || node.kind === 'while' ? node.condition : node.kind === 'return' ? node.value : null;
  return test ? operandsOf(test).map((each) => beside(step, each)) : [];
}

function operandsOf(written: Expression): Node[] {
  const node = withoutParentheses(written);
  const isLogical = node.kind === 'binary' && (node.operator === '&&' || node.operator === '||');
  return isLogical ? [node.left, node.right].flatMap(operandsOf) : [node];
}

/** Whether the test is made elsewhere now, or what it asked about is gone. */
function livesOn({ before, after }: Flows, test: Step): boolean {
  const { versions } = after;
  const key = spelling(before, test);
  if (after.all(test.node.kind).some((step) => spelling(after, step) === key)) return true;
  return descendants(test.node, 'call', 'name', 'access').some((node) => {
    const local = localOf(beside(test, node));
    if (local) return !before.pair.variables.has(local);
    return versions.removed.has(node.name) || versions.turnsUpElsewhere(before.nameOf(node.name));
  });
}
