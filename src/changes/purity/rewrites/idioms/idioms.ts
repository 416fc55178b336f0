import { type Node, type NormalForm, spelling, subterms, walk } from '../../normal-form/normal-form.ts';
import { rewriteTerms, type TermRewrite } from '../../normal-form/places.ts';
import { asCompoundAssignment } from './assignments.ts';
import { withoutBoxing } from './boxing.ts';
import { withLiteralLast } from './comparisons.ts';
import { asIsEmpty } from './emptiness.ts';
import { withoutArrayType } from './initialisers.ts';
import { simplifyLogic } from './logic.ts';
import { withoutRedundantCast } from './redundant-casts.ts';
import { asNullTest } from './static-calls.ts';
import { asContains, asEmptyString, asFormat, asJoin, joinLiterals } from './strings.ts';

/**
 * An idiom writes one expression in its usual form. They are tried in this order on every term, parts first. One that
 * adds or drops a name or a literal must list it in `comparison/prospects.ts`.
 */
const IDIOMS: TermRewrite[] = [
  withoutRedundantCast,
  withoutBoxing,
  withoutArrayType,
  asNullTest,
  withLiteralLast,
  asJoin,
  asEmptyString,
  joinLiterals,
  asFormat,
  asContains,
  asCompoundAssignment,
];

export function applyIdioms(...forms: NormalForm[]): void {
  const sides = changedNodes(forms);
  const [old, current] = sides.map(
    (nodes) => nodes.flatMap(({ terms }) => subterms(terms)).filter((term) => spelling(term) === 'isEmpty').length,
  );
  // That one searches the repository, so it waits until it is needed.
  const idioms = [...IDIOMS, ...(old === current ? [] : [asIsEmpty]), simplifyLogic];
  const rewrite: TermRewrite = (term, place) =>
    term.parts.length === 0 && term.kind !== 'name'
      ? null
      : idioms.reduce((each, idiom) => idiom(each, place) ?? each, term);
  for (const node of sides.flat()) rewriteTerms(node, rewrite);
}

/** Leaves out the statements that both versions have equally often, and that no rewrite has tied to another. */
function changedNodes(forms: readonly NormalForm[]): Node[][] {
  const sides = forms.map(({ root }) => walk(root).filter(({ terms }) => terms.length > 0));
  const textOf = ({ sites }: Node): string => (sites.length === 1 ? sites[0]!.statement.text : '');
  const surplus = new Map<string, number>();
  for (const [side, nodes] of sides.entries())
    for (const node of nodes) surplus.set(textOf(node), (surplus.get(textOf(node)) ?? 0) + (side ? 1 : -1));
  surplus.set('', 1);
  return sides.map((nodes) => nodes.filter((node) => surplus.get(textOf(node)) !== 0));
}
