import { pathOf } from '../../changes/review-lines.ts';
import type { HiddenEdit } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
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
    (edit) => production.has(edit.path) && (edit.kind !== 'binding' || isNearlyPure),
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
