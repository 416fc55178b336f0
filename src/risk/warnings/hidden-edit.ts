import { pathOf } from '../../changes/review-lines.ts';
import type { Change, HiddenEdit } from '../../changes/types.ts';
import { groupBy } from '../../collections.ts';
import { meanOf } from '../../totals.ts';
import { quoted } from '../../words.ts';
import type { Evidence } from '../evidence.ts';
import type { Warning } from '../types.ts';
import { addedLine } from './added-line.ts';

const MOST_WARNINGS = 3;

export function hiddenEdits({ change }: Evidence): Warning[] {
  const production = new Set(change.files.filter(({ kind }) => kind === 'production').map(pathOf));
  const mostlyRefactoring = isMostlyRefactoring(change);
  // Among open edits, a name that comes to mean something else is nearly always the point of the change.
  const edits = change.hiddenEdits.filter(
    ({ path, kind }) => production.has(path) && (kind !== 'binding' || mostlyRefactoring),
  );
  const byId = groupBy(edits, ({ kind, element }) => `hidden-edit:${element}:${kind}`);
  return [...byId].slice(0, MOST_WARNINGS).map(([id, [first]]) => ({
    id,
    kind: 'hidden-edit',
    path: first!.path,
    line: addedLine(change, first!.path, first!.line, first!.line),
    message: sentence(first!, mostlyRefactoring),
    nextStep: 'Check that this is meant.',
  }));
}

/** Whether or not it is proven to be one. */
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
