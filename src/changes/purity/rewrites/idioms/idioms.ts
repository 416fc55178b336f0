import { type NormalForm, spelling, subterms, walk } from '../../normal-form/normal-form.ts';
import { rewriteTerms, type TermRewrite } from '../../normal-form/places.ts';
import { asCompoundAssignment } from './assignments.ts';
import { withLiteralLast } from './comparisons.ts';
import { asIsEmpty } from './emptiness.ts';
import { simplifyLogic } from './logic.ts';
import { withoutRedundantCast } from './redundant-casts.ts';
import { asContains, asFormat, joinLiterals } from './strings.ts';

/**
 * An idiom writes one expression in its usual form. They are tried in this order on every term, parts first. One that
 * adds or drops a name or a literal must list it in `comparison/prospects.ts`.
 */
const IDIOMS: TermRewrite[] = [
  withoutRedundantCast,
  withLiteralLast,
  joinLiterals,
  asFormat,
  asContains,
  asCompoundAssignment,
];

export function applyIdioms(...forms: NormalForm[]): void {
  const sides = forms.map(({ root }) => walk(root));
  const [old, current] = sides.map(
    (nodes) => nodes.flatMap(({ terms }) => subterms(terms)).filter((term) => spelling(term) === 'isEmpty').length,
  );
  // That one searches the repository, so it waits until it is needed.
  const idioms = [...IDIOMS, ...(old === current ? [] : [asIsEmpty]), simplifyLogic];
  for (const node of sides.flat())
    rewriteTerms(node, (term, place) => idioms.reduce((each, idiom) => idiom(each, place) ?? each, term));
}
