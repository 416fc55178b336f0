import { nodesIn } from '../../changes/matching/sites.ts';
import type { ChangeModel } from '../../changes/model.ts';
import { pathOf } from '../../changes/review-lines.ts';
import type { HiddenEdit } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import { endLine, lineOf, startLine, titleOf } from '../../java/elements.ts';
import { quoted, subjectLine } from '../../words.ts';
import { looksLikeRefactoring, promisesBehaviour } from '../effects/intent.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

const MOST_WARNINGS = 3;
const FEW_EDITS = 12;
const LOCKING = /\b(lock(s|ing)?\b|synchroni[sz])/i;

export const hiddenEdit = defineRule({
  id: 'hidden-edit',
  title: 'Edit inside a refactoring',
  help: 'The code looks moved or refactored, but it can behave differently. Check that the difference is meant.',
  priority: 2,
  annotatesLowRisk: true,
  run: findWarnings,
});

function findWarnings(input: CheckInput): Finding[] {
  const { change, review } = input;
  const production = new Set(change.files.filter(({ kind }) => kind === 'production').map(pathOf));
  const mostlyRefactoring = looksLikeRefactoring(change);
  // Among many edits, a name that binds to something else is nearly always intended.
  const isNearlyPure = mostlyRefactoring && review.added.length + review.deleted.length <= FEW_EDITS;
  const edits = change.hiddenEdits.filter(
    (edit) =>
      production.has(edit.path) && (edit.kind !== 'binding' || isNearlyPure) && !isAnotherGuard(input.model, edit),
  );
  // A parameter that narrows in an interface and its implementations is one edit.
  const distinct = [...groupBy(edits, (each) => (each.kind === 'type' ? each.difference : each)).values()].map(
    ([first]) => first!,
  );
  const byKey = groupBy(distinct, ({ kind, element }) => `${element}:${kind}`);
  return [...byKey].slice(0, MOST_WARNINGS).map(([key, [first]]) => {
    const { path, line, element } = first!;
    const message = sentence(first!, mostlyRefactoring);
    return isMeant(input, first!, mostlyRefactoring)
      ? { type: 'effect', element, message, places: [{ path, line }] }
      : { type: 'warning', key, message, places: [{ path, line }], nextStep: 'Check that this is meant.' };
  });
}

/** In a rewrite, `if (a != null) use(a)` can be paired with `if (b != null) …; use(c)`, where `b` never guarded `c`. */
function isAnotherGuard({ elements, counterparts }: ChangeModel, edit: HiddenEdit): boolean {
  if (edit.kind !== 'guard') return false;
  const element = elements
    .map(({ after }) => after)
    .find(
      (each) =>
        each?.file.path === edit.path &&
        startLine(each) <= edit.line &&
        edit.line <= endLine(each) &&
        titleOf(each) === edit.element,
    );
  const statement =
    element &&
    bodyOf(element).statements.findLast((each) => each.kind === 'simple' && lineOf(element, each.start) === edit.line);
  const old = statement && counterparts.of({ element, statement });
  const guard = old?.statement.parent && { element: old.element, statement: old.statement.parent };
  const kept = guard && counterparts.of(guard);
  if (!kept) return false;
  const [tested, tests, used, uses] = [guard, kept, old, { element: element!, statement: statement! }].map((site) =>
    nodesIn(site, 'name').map(({ name }) => name),
  );
  return tested!.some((name, at) => used!.includes(name) && !uses!.includes(tests![at]!));
}

/** A lost lock is a surprise unless a subject speaks of it. Other edits are what a fix or a feature is made of. */
function isMeant({ messages }: CheckInput, { kind }: HiddenEdit, mostlyRefactoring: boolean): boolean {
  if (kind === 'lock') return messages.some((message) => LOCKING.test(subjectLine({ message })));
  return kind !== 'finally' && !mostlyRefactoring && promisesBehaviour(messages);
}

function sentence({ element, kind, difference }: HiddenEdit, mostlyRefactoring: boolean): string {
  const name = quoted(element);
  // A name can change its meaning in code that nobody moved or refactored.
  if (mostlyRefactoring && kind !== 'binding') return `${name} looks like a refactoring, but ${difference}.`;
  return difference.startsWith('it ') ? `${name}${difference.slice('it'.length)}.` : `In ${name}, ${difference}.`;
}
