import { fileKind } from '../../builds/file-kinds.ts';
import { isNull } from '../../changes/behaviour/conditions.ts';
import { hasBody, parametersOf, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { PRIMITIVES, spell } from '../../java/tokens.ts';
import { descendants, enclosing, type Node, nodeAt, treeOf, withoutParentheses } from '../../java/tree.ts';
import { callersOf } from '../../references/users.ts';
import { count, quoted } from '../../words.ts';
import {
  type ChangedMethod,
  type Code,
  calleeOf,
  changedMethods,
  contains,
  isOnThis,
  placeOf,
  quote,
  warningsFor,
} from '../slips/code.ts';
import { guardsAt, meaningOf } from '../slips/guards.ts';
import { clearedFields, lazyFields } from '../slips/null-fields.ts';
import { failureOf, isAssigned, isTested, localHolding, rejectionOf, usesOfValue } from '../slips/null-uses.ts';
import { testedNames } from '../slips/tested-names.ts';
import { defineRule, type WarningFinding } from '../types.ts';

/** Callers that test a result for null must outnumber, by this much, those that rely on it not to be. */
const TESTS_PER_RELIANCE = 3;
/** Without a body or an annotation to go by, this many callers must test the result. */
const FEWEST_TESTS = 2;
const MOST_EXAMPLES = 2;

export const uncheckedNull = defineRule({
  id: 'unchecked-null',
  title: 'A value can be null here',
  help: 'New code dereferences or unboxes a value that other code in the repository shows can be null.',
  priority: 2,
  annotatesLowRisk: true,
  run: (input) =>
    warningsFor(changedMethods(input), (changed) =>
      [nullResults, nullArguments, clearedFields, lazyFields, testedNames].flatMap((find) =>
        find(input.model.after, changed),
      ),
    ),
});

function nullResults(program: Program, { before, method, isNew }: ChangedMethod): WarningFinding[] {
  return descendants(treeOf(method), 'call').flatMap((call) => {
    const use = uncheckedUse({ element: method, node: call });
    if (!use || !(isNew(call) || isNew(use.node)) || isPrepared({ element: method, node: call }, use)) return [];
    if (before && callsNamed(before, call.name).some(uncheckedUse)) return [];
    const callee = calleeOf(program, method, call);
    if (!callee || PRIMITIVES.has(spell(callee.tokens, callee.header.type))) return [];
    const isDeclared = callee.header.annotations.some(({ name }) => /^(Nullable|CheckForNull)$/.test(name));
    const returned = returnedNull(callee);
    if (!isDeclared && !returned && hasBody(callee)) return [];
    const others = otherCalls(program, callee, method);
    const tested = others.filter((other) => usesOfValue(other).some(isTested));
    if (tested.length < (isDeclared || returned ? 1 : FEWEST_TESTS)) return [];
    if (tested.length < others.filter(uncheckedUse).length * TESTS_PER_RELIANCE) return [];
    const evidence =
      tested.length === 1
        ? `${quoted(titleOf(tested[0]!.element))} tests`
        : `${count(tested.length, 'other call')} test`;
    return {
      type: 'warning',
      key: `${titleOf(method)}:${callee.name}`,
      message: `${quoted(titleOf(method))} ${failureOf(use)} the result of ${quoted(titleOf(callee))}, which can be null: ${evidence} for that.`,
      nextStep: 'Test it for null, unless it cannot be null here.',
      places: [placeOf(use), ...[returned ?? [], tested.slice(0, MOST_EXAMPLES)].flat().map(placeOf)],
    } satisfies WarningFinding;
  });
}

/** Where a value fails if it is null, when nothing has looked at it before. */
function uncheckedUse(value: Code): Code | null {
  const { element } = value;
  if (failureOf(value)) return value;
  const local = localHolding(value);
  if (!local || isTested(value.node)) return null;
  for (const node of usesOfValue(value)) {
    // Without an initialiser, the assignments are in branches that exclude each other.
    if (isAssigned(node) && !local.initialiser) continue;
    return failureOf({ element, node }) && !isInOtherBranch(value.node, node) ? { element, node } : null;
  }
  return null;
}

function isInOtherBranch(one: Node, other: Node): boolean {
  let branch = one;
  while (!contains(branch.parent!, other)) branch = branch.parent!;
  const outer = branch.parent!;
  return outer.kind === 'switch' || outer.kind === 'try' || (outer.kind === 'if' && branch !== outer.condition);
}

/** A test such as `has(key)` or `!isEmpty()` on the same object or arguments may rule null out, and so may a `catch`. */
function isPrepared({ element, node: call }: Code<'call'>, use: Code): boolean {
  const operands = [call.receiver ?? [], call.arguments].flat().flatMap((node) => descendants(node, 'name'));
  const names = new Set([call.name, ...operands.map(({ name }) => name)]);
  const isRelated = (node: Node): boolean =>
    (node.kind === 'name' && names.has(node.name)) || (node.kind === 'call' && isOnThis(call) && isOnThis(node));
  const tests = guardsAt(use).filter(({ node }) => !contains(node, call));
  const caught = enclosing(use.node, 'try')?.catches.flatMap(({ types }) => types) ?? [];
  return (
    tests.some(({ node }) => descendants(node).some(isRelated)) ||
    callsNamed(element, call.name).some((other) => usesOfValue(other).some(isTested)) ||
    caught.some((type) => spell(element.tokens, type) === 'NullPointerException')
  );
}

function callsNamed(element: Element, name: string): Code[] {
  return descendants(treeOf(element), 'call').flatMap((node) => (node.name === name ? { element, node } : []));
}

/** A `return null` that does more than hand back a null argument, or stand in for a subclass's answer. */
function returnedNull(element: Element): Code | null {
  if (!element.tokens.includes('null')) return null;
  const handedBack = parametersOf(element).map(({ name }) => `${name} == null`);
  for (const statement of descendants(treeOf(element), 'return')) {
    const value = statement.value && withoutParentheses(statement.value);
    const node = (value?.kind === 'conditional' ? [value.consequent, value.alternative] : [value]).find(
      (each) => each && isNull(each),
    );
    if (!node || enclosing(node, 'lambda', 'class')) continue;
    const [nearest] = guardsAt({ element, node });
    if (!nearest || !handedBack.some((test) => meaningOf(nearest).includes(test))) return { element, node };
  }
  return null;
}

function otherCalls(program: Program, callee: Element, method: Element): Code[] {
  return (callersOf(program, callee) ?? [])
    .filter(({ user, resolved }) => resolved && user !== method && fileKind(user.file.path) === 'production')
    .map(({ user, token }) => ({ element: user, node: nodeAt(user, token) }));
}

function nullArguments(program: Program, { method, isNew }: ChangedMethod): WarningFinding[] {
  return descendants(treeOf(method), 'literal').flatMap((node) => {
    const rejection = isNull(node) && isNew(node) && rejectionOf(program, { element: method, node });
    if (!rejection) return [];
    const call = { element: method, node: enclosing(node, 'call', 'new', 'constructorCall')! };
    return {
      type: 'warning',
      key: `${titleOf(method)}:${call.node.name}:argument`,
      message: `The null in ${quote(call)} reaches ${quote(rejection)} in ${quoted(titleOf(rejection.element))}, which throws.`,
      nextStep: 'Pass a value, or let it accept null.',
      places: [placeOf(call), placeOf(rejection)],
    } satisfies WarningFinding;
  });
}
