import { comparedWithNull } from '../../changes/behaviour/conditions.ts';
import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import { titleOf, visibilityOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, treeOf } from '../../java/tree.ts';
import { usesIn } from '../../references/users.ts';
import { number, quoted } from '../../words.ts';
import {
  type ChangedMethod,
  type Code,
  changedMethods,
  fieldsIn,
  methodsOf,
  ownField,
  placeOf,
  quote,
  reachedFrom,
  textOf,
  warningsFor,
  whole,
  writesIn,
} from '../slips/code.ts';
import { type Guard, guardsAt, meaningOf } from '../slips/guards.ts';
import { failureOf } from '../slips/null-uses.ts';
import { defineRule, type WarningFinding } from '../types.ts';

/** A guard is the class's habit when this many other methods have it, and this share of the places. */
const FEWEST_GUARDED = 3;
const GUARDED_SHARE = 0.85;
const MOST_EXAMPLES = 2;

export const missingGuard = defineRule({
  id: 'missing-guard',
  title: 'A statement lacks the guard that its siblings have',
  help: 'The rest of the class runs this statement, or uses this field, only after a test that the new code leaves out.',
  priority: 2,
  annotatesLowRisk: true,
  run: (input) => warningsFor(changedMethods(input), (changed) => findWarnings(input.model.after, changed)),
});

function findWarnings(program: Program, { before, method, isNew }: ChangedMethod): WarningFinding[] {
  if (!method.owner || method.header.form !== 'method') return [];
  const known = before ? subjectsIn(before) : null;
  return [...subjectsIn(method)].flatMap(([text, subjects]) => {
    const added = subjects.filter(({ node }) => isNew(node));
    // A guard that this method had and lost is a difference in behaviour, and is told as one.
    if (added.length === 0 || known?.has(text)) return [];
    if (!mayBeHabit(method, added[0]!)) return [];
    const siblings =
      subjectsOf(program, method.owner!)
        .get(text)
        ?.filter(({ element }) => element !== method) ?? [];
    if (siblings.length < FEWEST_GUARDED) return [];
    const guards = habitualGuards(program, siblings);
    const subject = added.find((each) => guards.length > 0 && !mayBeGuarded(program, each, guards[0]!));
    if (!subject) return [];
    const guard = guards[0]!;
    const what = subject.node.kind === 'expressionStatement' ? 'runs' : 'dereferences';
    const places = guards.length === siblings.length ? 'all' : `${number(guards.length)} of the`;
    return {
      type: 'warning',
      key: `${titleOf(method)}:${fieldsIn(program, subject)
        .map(({ name }) => name)
        .join()}`,
      message: `${quoted(titleOf(method))} ${what} ${quote(subject)} without testing ${quote(guard)}, as ${places} ${number(siblings.length)} other places in the class do.`,
      nextStep: 'Add the same test, unless it cannot fail here.',
      places: [placeOf(subject), ...guards.slice(0, MOST_EXAMPLES).map(placeOf)],
    } satisfies WarningFinding;
  });
}

/** A quick test on tokens, so that the rest of the class is seldom parsed. */
function mayBeHabit(method: Element, { node }: Code): boolean {
  const isStatement = node.kind === 'expressionStatement';
  const own = method.tokens.slice(node.start, node.end).filter((token) => token !== 'this' && token !== '.');
  if (isStatement && !own.includes('[')) return false;
  const words = isStatement ? own : [...own, 'null'];
  const alike = method.owner!.members.filter(
    (each) => each !== method && words.every((word) => each.tokens.includes(word)),
  );
  return alike.length >= FEWEST_GUARDED;
}

/** What may need a guard, by its text: statements, and names other than local variables that are dereferenced. */
function subjectsIn(element: Element): Map<string, Code[]> {
  const { localAt } = bodyOf(element);
  const isSubject = (node: Node): boolean => {
    if (node.kind !== 'name' && node.kind !== 'access') return true;
    const isOwn = node.kind === 'name' ? !localAt[node.token] : node.receiver.kind === 'this';
    return isOwn && failureOf({ element, node }) === 'dereferences';
  };
  const nodes = descendants(treeOf(element), 'expressionStatement', 'name', 'access').filter(isSubject);
  return groupBy<Code, string>(
    nodes.map((node) => ({ element, node })),
    textOf,
  );
}

function subjectsOf(program: Program, owner: Element): Map<string, Code[]> {
  return program.remember(owner, 'subjects', () => {
    const methods = methodsOf(owner).filter(({ header }) => header.form === 'method');
    return groupBy(
      methods.flatMap((method) => [...subjectsIn(method).values()].flat()),
      textOf,
    );
  });
}

/** The guard that nearly all the siblings have, once for each of them; empty without one. */
function habitualGuards(program: Program, siblings: Code[]): Guard[] {
  const guards = siblings.flatMap((sibling) => {
    const own = guardsAt(sibling).filter((condition) => protects(program, condition, sibling));
    return [...groupBy(own, meaningOf).values()].map(([nearest]) => nearest!);
  });
  const isHabit = (same: Guard[]): boolean =>
    same.length >= siblings.length * GUARDED_SHARE &&
    new Set(same.map(({ element }) => element)).size >= FEWEST_GUARDED;
  return [...groupBy(guards, meaningOf).values()].find(isHabit) ?? [];
}

/** A field's guard tests it for null. A statement's tests a field that it reads, rather than one that it only sets. */
function protects(program: Program, condition: Guard, subject: Code): boolean {
  const { element, node } = subject;
  if (node.kind !== 'expressionStatement')
    return meaningOf(condition) === `${textOf(subject)} != null` && !!ownField(program, subject);
  if (comparedWithNull(condition.node)) return false;
  const tested = fieldsIn(program, condition);
  const indexes = descendants(node, 'index').flatMap(({ index }) => fieldsIn(program, { element, node: index }));
  return indexes.some((field) => tested.includes(field));
}

/** Whether the method, what it calls or its callers test or set the guard's fields in any way. */
function mayBeGuarded(program: Program, subject: Code, guard: Guard): boolean {
  const { element: method, node } = subject;
  const fields = fieldsIn(program, guard);
  const isAbout = (code: Code): boolean => fieldsIn(program, code).some((field) => fields.includes(field));
  const sets = (element: Element): boolean => writesIn(program, element).some(({ field }) => fields.includes(field));
  const tests = (element: Element): boolean =>
    descendants(treeOf(element), 'binary').some((test) => !!comparedWithNull(test) && isAbout({ element, node: test }));
  const conditions = guardsAt(subject);
  if (
    conditions.some(
      (each) => isAbout(each) || reachedFrom(program, each).some((one) => isAbout(whole(one)) && isTest(one)),
    )
  )
    return true;
  if (sets(method)) return true;
  if (node.kind === 'expressionStatement') return false;
  const callers =
    visibilityOf(method) === 'public'
      ? []
      : methodsOf(method.owner!).filter((each) => usesIn(program, each, method).length > 0);
  return [method, ...callers, ...reachedFrom(program, whole(method))].some((each) => sets(each) || tests(each));
}

function isTest({ tokens, header }: Element): boolean {
  return !!header.type && tokens[header.type.start] === 'boolean';
}
