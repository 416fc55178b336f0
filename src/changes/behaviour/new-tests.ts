// Code that both versions have is now behind a test that only the new one makes.
import { isWritten } from '../../java/locals.ts';
import { descendants, type Expression, type Node, withoutParentheses } from '../../java/tree.ts';
import { comparedWithNull, jumps } from './conditions.ts';
import { beside, type Flow, isDeferred } from './flow.ts';
import { isAction } from './kept-code.ts';
import { localOf, sourceOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

export function newTests(flows: Flows): Difference[] {
  const { before, after } = flows;
  const added = after.all('if').filter((step) => !step.via && !step.node.alternative && !isKept(after, step));
  if (added.length === 0) return [];
  const known = new Set(testsIn(before).map((test) => subjectOf(before, test)));
  return added.flatMap((step): Difference | [] => {
    const test = beside(step, step.node.condition);
    const fresh = simpleTests(test).filter((each) => !known.has(subjectOf(after, each)));
    // A new test for null skips what used to fail.
    if (isDeferred(step) || fresh.every(({ node }) => comparedWithNull(node))) return [];
    return shortcut(after, step, test) ?? narrowed(after, step, test) ?? [];
  });
}

function shortcut(flow: Flow, step: Step<'if'>, test: Step): Difference | null {
  const { consequent } = step.node;
  const exit = consequent.kind === 'block' ? consequent.statements.at(-1) : consequent;
  if (exit?.kind !== 'return' || descendants(consequent).some((node) => isKept(flow, beside(step, node)))) return null;
  const rest = statementsAfter(step.node).map((node) => beside(step, node));
  if (!rest.some((each) => isKept(flow, each))) return null;
  const [at, when] = [beside(step, exit), { test, holds: true }];
  const own = new Set(descendants(consequent, 'call', 'name', 'access').map(({ name }) => name));
  const skipped = rest.filter((each) => isKept(flow, each)).flatMap((each) => workOf(each) ?? []);
  const missed = skipped.filter(({ name }) => !own.has(name));
  const reset = missed.find((work) => isReset(flow, work, step));
  return reset
    ? { kind: 'skipped', at, call: reset.step, when }
    : { kind: 'shortcut', at, when, work: missed[0]?.step ?? null };
}

function narrowed(flow: Flow, step: Step<'if'>, test: Step): Difference | null {
  const { consequent } = step.node;
  const inside = (consequent.kind === 'block' ? consequent.statements : [consequent]).map((node) => beside(step, node));
  if (jumps(consequent) || !inside.every((each) => isKept(flow, each))) return null;
  const [work] = inside.flatMap((each) => workOf(each) ?? []);
  if (!work) return null;
  // Another branch may do the same in the other cases.
  const count = (tokens: readonly string[]): number => tokens.filter((token) => token === work.name).length;
  const inTest = count(test.element.tokens.slice(test.node.start, test.node.end));
  if (count(flow.pair.after.tokens) - inTest > count(flow.pair.before.tokens)) return null;
  return { kind: 'narrowed', at: work.step, guard: { test, holds: true } };
}

function isKept({ versions, pair }: Flow, { element, node }: Step): boolean {
  const old = versions.counterparts.of({ element, statement: node.statement });
  if (old?.element !== pair.before) return false;
  return node.statement.kind === 'if' || old.statement.text === node.statement.text;
}

/** The statements that run next if this one does not jump, out to the nearest loop or case. */
function statementsAfter(node: Node): Node[] {
  const { parent } = node;
  if (parent?.kind === 'if' || (parent?.kind === 'try' && node === parent.body)) return statementsAfter(parent);
  if (parent?.kind !== 'block') return [];
  const rest = parent.children.slice(parent.children.indexOf(node) + 1);
  return jumps(parent) ? rest : [...rest, ...statementsAfter(parent)];
}

interface Work {
  /** The method that is called, or the field that is set. */
  name: string;
  step: Step;
}

function workOf(statement: Step): Work | null {
  if (statement.node.kind !== 'expressionStatement') return null;
  const node = statement.node.expression;
  if (node.kind === 'call')
    return isAction(beside(statement, node)) ? { name: node.name, step: beside(statement, node) } : null;
  const target = node.kind === 'assignment' ? node.target : node.kind === 'unary' ? node.operand : null;
  if (target?.kind !== 'name' && target?.kind !== 'access') return null;
  if (localOf(beside(statement, target)) || !isWritten(statement.element.tokens, target.token)) return null;
  return { name: target.name, step: beside(statement, node) };
}

/** Whether it puts a field back to nothing, after the method has worked with that field. */
function isReset(flow: Flow, { name, step: { node } }: Work, exit: Step): boolean {
  if (node.kind !== 'assignment' || node.value.kind !== 'literal' || !/^(0|null|false)$/.test(node.value.text))
    return false;
  return flow.all('name', 'access').some((use) => !use.via && use.node.name === name && use.node.end < exit.node.start);
}

function testsIn(flow: Flow): Step[] {
  return flow
    .all('if', 'while', 'do', 'for', 'conditional')
    .flatMap((step) => (step.node.condition ? simpleTests(beside(step, step.node.condition)) : []));
}

/** The operands of a condition's `&&`, `||` and `!`. */
function simpleTests(step: Step): Step[] {
  const node = withoutParentheses(step.node as Expression);
  const isLogical = (node.kind === 'binary' || node.kind === 'unary') && /^(&&|\|\||!)$/.test(node.operator);
  return isLogical ? node.children.flatMap((each) => simpleTests(beside(step, each))) : [beside(step, node)];
}

/** What a test looks at, whichever way it asks: the same for `a.size() > 0` and `a.isEmpty()`. */
function subjectOf(flow: Flow, test: Step): string {
  const source = sourceOf(test);
  const names = descendants(source.node, 'name').map((node) => spelling(flow, beside(source, node)));
  return names.length > 0 ? [...new Set(names)].sort().join() : spelling(flow, source);
}
