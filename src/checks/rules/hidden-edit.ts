import { pathOf } from '../../changes/review-lines.ts';
import type { Change, HiddenEdit } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { meanOf } from '../../totals.ts';
import { quoted } from '../../words.ts';
import { type CheckInput, defineRule, type Finding } from '../types.ts';

const MOST_WARNINGS = 3;

export const hiddenEdit = defineRule({
  id: 'hidden-edit',
  title: 'Edit inside a refactoring',
  help: 'The code looks moved or refactored, but it can behave differently. Check that the difference is meant.',
  priority: 2,
  annotatesLowRisk: true,
  run: findWarnings,
});

function findWarnings({ change }: CheckInput): Finding[] {
  const production = new Set(change.files.filter(({ kind }) => kind === 'production').map(pathOf));
  const mostlyRefactoring = isMostlyRefactoring(change);
  // In a change that is mostly edits, a name that binds to something else is nearly always intended.
  const edits = change.hiddenEdits.filter(
    ({ path, kind }) => production.has(path) && (kind !== 'binding' || mostlyRefactoring),
  );
  const byKey = groupBy(edits, ({ kind, element }) => `${element}:${kind}`);
  return [...byKey].slice(0, MOST_WARNINGS).map(([key, [first]]) => ({
    type: 'warning',
    key,
    places: [{ path: first!.path, line: first!.line }],
    message: sentence(first!, mostlyRefactoring),
    nextStep: 'Check that this is meant.',
  }));
}

/** Counts the lines that look like a refactoring, proven or not. */
function isMostlyRefactoring({ files }: Change): boolean {
  const lines = files.flatMap(({ kind, added, deleted }) => (kind === 'production' ? added.concat(deleted) : []));
  const code = lines.filter(({ category }) => category !== 'Cosmetic');
  return meanOf(code, ({ category }) => /Move|Refactoring|Propagation/.test(category)) >= 0.5;
}

function sentence({ element, kind, difference }: HiddenEdit, mostlyRefactoring: boolean): string {
  const name = quoted(element);
  // A name can change its meaning in code that nobody moved or refactored.
  if (mostlyRefactoring && kind !== 'binding') return `${name} looks like a refactoring, but ${difference}.`;
  return difference.startsWith('it ') ? `${name}${difference.slice('it'.length)}.` : `In ${name}, ${difference}.`;
}
