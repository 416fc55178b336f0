import { bodyOf } from '../../java/body.ts';
import { lineOf, titleOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { StageResults } from '../lines.ts';
import { differences, spellOut } from '../matching/differences.ts';
import type { Matching, Site } from '../matching/types.ts';
import type { Doubt } from '../purity/verdicts.ts';
import { quoteStatement } from '../quote.ts';
import type { HiddenEdit } from '../types.ts';
import { lostProtection, replacesModifier } from './protection.ts';

/** A move with more edited statements than this is visibly a rewrite, and hides nothing. */
const MOST_HIDDEN = 2;
const LEAST_KEPT_SHARE = 0.75;
/** Of both versions together. */
const MOST_EDITED_TOKENS = 4;

/** Says in words what differs inside a move or a refactoring, where a reviewer would miss it. May throw `Pending`. */
export function findHiddenEdits(stages: StageResults, { pairs, extractions }: Matching): HiddenEdit[] {
  const { context, proofs } = stages;
  const helpers = extractions.filter(({ direction }) => direction === 'extract').map(({ helper }) => helper);
  const travellers = new Set([
    ...pairs.filter(({ moved, after }) => moved && after.kind !== 'class').map(({ after }) => after),
    ...helpers,
  ]);
  const edited = new Set([...pairs.filter(({ identical }) => !identical).map(({ after }) => after), ...travellers]);
  const found = proofs.verdicts.doubts.flatMap(({ site, doubt }) => {
    if (doubt.kind === 'lock' && replacesModifier(context, site.element)) return [];
    if (doubt.kind !== 'order') return { site, doubt };
    // Reordering is plain to see in a diff, unless the code also moved. A declaration's place rarely matters.
    const { element, statement } = site;
    if (!travellers.has(element) || bodyOf(element).locals.some((local) => local.statement === statement)) return [];
    return { site, doubt: { ...doubt, difference: `${quoteStatement(site)} now runs in another order` } };
  });
  for (const element of edited) {
    const unproven = bodyOf(element)
      .statements.map((statement) => ({ element, statement }))
      .filter(
        (site) => site.statement.parent !== null && site.statement.own.length > 0 && !proofs.verdicts.isProven(site),
      );
    for (const site of unproven) {
      const doubt = lostProtection(context, stages.counterparts, site);
      if (doubt) found.push({ site, doubt });
    }
    const total = bodyOf(element).statements.length - 1;
    if (!travellers.has(element) || unproven.length > MOST_HIDDEN || 1 - unproven.length / total < LEAST_KEPT_SHARE)
      continue;
    for (const site of unproven) {
      const doubt = smallEdit(stages, site);
      if (doubt) found.push({ site, doubt });
    }
  }
  const differencesTold = new Set<string>();
  const told = new Map<Element, Set<string>>();
  return found.flatMap(({ site: { element, statement }, doubt: { kind, difference } }) => {
    const kinds = told.get(element) ?? new Set<string>();
    if (kinds.has(kind) || (kind === 'binding' && differencesTold.has(difference))) return [];
    differencesTold.add(difference);
    told.set(element, kinds.add(kind));
    const line = lineOf(element, statement.parent ? statement.start : element.header.token);
    return { path: element.file.path, line, kind, element: titleOf(element), difference };
  });
}

/** One operator or literal that differs in code that otherwise moved as it was. */
function smallEdit({ counterparts }: StageResults, site: Site): Doubt | null {
  const old = counterparts.of(site);
  const found = old ? differences(old.element, old.statement, site.element, site.statement) : [];
  if (found.length !== 1) return null;
  const [{ before, after }] = found as [(typeof found)[0]];
  const tokens = [...spellOut(old!.element, before), ...spellOut(site.element, after)];
  if (
    tokens.length > MOST_EDITED_TOKENS ||
    !tokens.every((token) => /^([-+*/%<>=!&|^]+|\d.*|true|false|null)$/.test(token))
  )
    return null;
  return {
    kind: 'edit',
    difference: `${quoteStatement(old!)} has become ${quoteStatement(site)}`,
  };
}
