import { calleesOf, ONE_FUNCTION } from '../bindings/overloads.ts';
import { survivesInference } from '../evaluation/conversions.ts';
import { absorb, type NormalForm, spelling, type Term, walk } from '../normal-form/normal-form.ts';
import { calleeOf, isHandedOver, type Place, rewriteTerms } from '../normal-form/places.ts';
import { asReference, unifyReferences } from './method-references.ts';

/** Writes `x -> { return f(x); }`, `(x) -> f(x)` and `this::f` alike. */
export function simplifyLambdas(...forms: NormalForm[]): void {
  const references: Term[][] = [[], []];
  for (const [side, { root, dropped, untyped }] of forms.entries()) {
    for (const node of walk(root).reverse()) {
      rewriteTerms(node, (term, place) => {
        if (term.kind !== 'lambda') return null;
        const certain = hasOneTarget(place);
        const slots = term.parts.slice(0, -1).map(({ slot }) => slot!);
        // Its parameters' types then say nothing that the compiler does not know.
        const body = { ...node, terms: [term], children: [] };
        if (
          certain &&
          slots.every((slot) => slot.local.type && slot.local.annotations.length === 0 && survivesInference(slot, body))
        )
          for (const slot of slots) untyped.add(slot);
        const value = resultOf(place, certain);
        const inferred = slots.every((slot) => !slot.local.type || untyped.has(slot));
        const reference = certain && inferred ? asReference(slots, value) : null;
        if (!reference) return { ...term, parts: term.parts.with(-1, value) };
        for (const slot of slots) dropped.add(slot);
        references[side]!.push(reference);
        return reference;
      });
    }
  }
  if (references.some((each) => each.length > 0)) unifyReferences(forms, references);
}

/** Whether the function has the same type however it is written. */
function hasOneTarget(place: Place): boolean {
  if (isHandedOver(place)) return true;
  const callee = calleeOf(place);
  const callees = callee && calleesOf(callee, place.index - 1);
  return callees === 'one' || (callees === 'unknown' && ONE_FUNCTION.has(spelling(callee!)));
}

/** A lambda's body, as an expression if it can be one. */
function resultOf({ term, node }: Place, certain: boolean): Term {
  const last = term.parts.at(-1)!;
  const [only, another] = last.kind === 'body' ? last.body!.children : [];
  if (!only?.terms[0] || another || !(only.kind === 'return' || (only.kind === 'simple' && certain))) return last;
  absorb(node, [...last.body!.sites, ...only.sites]);
  return only.terms[0];
}
