import { addTo } from '../../../collections.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import { namesVariable } from '../../../java/locals.ts';
import { isName } from '../../../java/tokens.ts';
import type { Site } from '../../matching/types.ts';
import { narrowed } from '../declarations/narrowing.ts';
import {
  allSlots,
  type NormalForm,
  type Slot,
  slotsOf,
  spelling,
  subterms,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import type { Failure } from '../verdicts.ts';
import type { Comparison } from './comparison.ts';
import { declaredAlike } from './variable-types.ts';

/** A variable's declaration is proven only if it has a partner that is declared alike. */
export function unprovenDeclarations(before: NormalForm, after: NormalForm, comparison: Comparison): Failure[] {
  const failures: Failure[] = [];
  for (const form of [before, after]) {
    let strays: Map<string, Term[]> | undefined;
    for (const slot of allSlots(form)) {
      const { local, frame } = slot;
      const partner = comparison.partners.get(slot) ?? unusedNamesake(slot, form === before ? after : before);
      let unproven = comparison.captors.has(slot);
      if (local.role === 'variable') {
        strays ??= straysIn(form, comparison);
        // A use that now stands before the declaration means something else, or does not compile.
        const overtaken = strays.get(local.name)?.some((use) => use.frame === frame && use.token < local.token);
        unproven ||= overtaken || (!partner && local.statement.kind === 'simple');
      }
      if (unproven) failures.push({ site: siteOf(slot) });
      else if (
        partner &&
        form === before &&
        !isSameParameter(slot, partner) &&
        !declaredAlike(slot, partner, [before, after])
      ) {
        const [from, to] = [slot, partner].map((each) => erasure(typeTokens(each.frame.element.tokens, each.local)));
        failures.push(
          { site: siteOf(slot) },
          { site: siteOf(partner), doubt: narrowed(partner.local.name, from!, to!) },
        );
      }
    }
  }
  return failures;
}

/** The names in unproven statements that are no local variable. */
function straysIn({ root }: NormalForm, { kept }: Comparison): Map<string, Term[]> {
  const strays = new Map<string, Term[]>();
  for (const node of walk(root)) {
    if (!kept.has(node))
      for (const term of subterms(node.terms)) if (isBareName(term)) addTo(strays, spelling(term), term);
  }
  return strays;
}

function isBareName({ frame, token, slot }: Term): boolean {
  if (!frame || slot) return false;
  return isName(frame.element.tokens[token]) && namesVariable(frame.element.tokens, token);
}

function unusedNamesake({ local }: Slot, other: NormalForm): Slot | undefined {
  if (local.uses.length > 0 || local.initialiser) return undefined;
  return slotsOf(other).find((each) => each.local.name === local.name);
}

/** Its type is compared with the header. */
function isSameParameter(slot: Slot, partner: Slot): boolean {
  return slot.place !== null && slot.local.name === partner.local.name;
}

function siteOf({ frame, local }: Slot): Site {
  return { element: frame.element, statement: local.statement };
}
