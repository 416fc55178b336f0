// A parameter or field that the method itself tests for null, and that its new code uses without the test.
import { comparedWithNull } from '../../changes/behaviour/conditions.ts';
import { bodyOf } from '../../java/body.ts';
import { lineOf, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import { descendants, enclosing, type Node, treeOf } from '../../java/tree.ts';
import { quoted } from '../../words.ts';
import type { WarningFinding } from '../types.ts';
import { type ChangedMethod, type Code, placeOf, textOf } from './code.ts';
import { guardsAt } from './guards.ts';
import { failureOf, isAssigned } from './null-uses.ts';

export function testedNames(_: Program, { method: element, isNew }: ChangedMethod): WarningFinding[] {
  if (!element.tokens.includes('null')) return [];
  const tree = treeOf(element);
  const names = descendants(tree, 'name', 'access').map((node) => ({ element, node }));
  return descendants(tree, 'binary').flatMap((test) => {
    const operand = comparedWithNull(test);
    if (operand?.kind !== 'name' || enclosing(test, 'assert', 'lambda', 'class', 'call')) return [];
    const local = bodyOf(element).localAt[operand.token];
    const uses = names.filter(
      (use) => textOf(use) === operand.name && bodyOf(element).localAt[use.node.token] === local,
    );
    if (uses.some(({ node }) => isAssigned(node) || isChecked(node))) return [];
    const bare = uses.filter((use) => failureOf(use) === 'dereferences' && !mayBeGuarded(use, operand.name));
    // Old code that fails on null too shows that the test is needless.
    if (bare.length === 0 || !bare.every(({ node }) => isNew(node)) || isNew(test)) return [];
    return {
      type: 'warning',
      key: `${titleOf(element)}:${operand.name}:tested`,
      message: `New code in ${quoted(titleOf(element))} dereferences ${quoted(operand.name)} without the test for null that line ${lineOf(element, test.start)} makes.`,
      nextStep: 'Test it here too, unless it cannot be null here.',
      places: [placeOf(bare[0]!), placeOf({ element, node: test })],
    } satisfies WarningFinding;
  });
}

function isChecked({ parent }: Node): boolean {
  return parent?.kind === 'call' && /Null/.test(parent.name);
}

/** A flag that the method has worked out may stand for the test. */
function mayBeGuarded(use: Code, name: string): boolean {
  const { localAt } = bodyOf(use.element);
  return guardsAt(use).some(
    ({ node }) =>
      descendants(node, 'name', 'access').some((each) => each.name === name) ||
      (node.kind === 'name' && localAt[node.token]?.role === 'variable'),
  );
}
