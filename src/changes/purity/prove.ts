import { groupBy } from '../../collections.ts';
import { is, isBroken, visibilityOf } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { Element } from '../../java/source-file.ts';
import type { Chunk } from '../../java/splitter.ts';
import { headSite } from '../matching/sites.ts';
import type { ElementPair, Extraction, Matching } from '../matching/types.ts';
import { keepsDispatch } from './bindings/dispatch.ts';
import { rebindingImports } from './bindings/imports.ts';
import { isUsedByInnerHeir } from './bindings/inner-classes.ts';
import { keepsBindings } from './bindings/rebinding.ts';
import type { Context } from './context.ts';
import { isImplied } from './declarations/implied.ts';
import { reorderedInitialisers } from './declarations/member-order.ts';
import { startsItsClass } from './evaluation/class-loading.ts';
import { provePair } from './members.ts';
import { type Doubt, type Proof, Verdicts } from './verdicts.ts';

export interface Proofs {
  verdicts: Verdicts;
  /** Imports and package lines that change a binding. */
  rebinding: Set<Chunk>;
  /** For each host, the helpers whose every statement its own proof kept. */
  absorbed: Map<ElementPair, Set<Element>>;
}

/** Proves as much as it can of a matching, or of a part of one. Whatever it does not prove is an edit. */
export async function prove(context: Context, matching: Matching): Promise<Proofs> {
  const proofs: Proofs = { verdicts: new Verdicts(), rebinding: new Set(), absorbed: new Map() };
  const { verdicts } = proofs;
  const extractions = groupBy(matching.extractions, ({ host }) => host);
  for (const pair of matching.pairs) {
    const { before, after } = pair;
    if (isBroken(before) || isBroken(after)) continue;
    if (pair.identical && !pair.moved && context.inSamePlace(pair))
      for (const each of [before, after]) verdicts.keepWhole(each);
    else enter(proofs, pair, await settle(() => provePair(context, pair, extractions.get(pair) ?? [])));
    if (affectsOtherCode(context, pair) && verdicts.isProven(headSite(after))) {
      rejectUnless(verdicts, await settle(() => leavesOtherCode(context, pair)), before, after);
    }
    if (after.kind !== 'class') continue;
    for (const member of await settle(() => reorderedInitialisers(context, pair))) {
      rejectUnless(verdicts, false, context.other(member)!, member);
    }
  }
  for (const [helper, [extraction]] of groupBy(matching.extractions, (each) => each.helper)) {
    if (verdicts.isProven(headSite(helper)))
      rejectUnless(verdicts, await settle(() => isUnobserved(context, extraction!)), helper);
  }
  for (const element of [...matching.removed, ...matching.added]) {
    if (await settle(() => isImplied(context, element, verdicts))) verdicts.keepWhole(element);
  }
  rejectSharedState(context, verdicts);
  for (const { before, after } of matching.files) {
    if (before && after)
      for (const chunk of await settle(() => rebindingImports(context, before, after))) proofs.rebinding.add(chunk);
  }
  return proofs;
}

function enter({ verdicts, absorbed }: Proofs, pair: ElementPair, { kept, failed }: Proof): void {
  for (const { site, twin } of kept) verdicts.keep(site, twin);
  absorbed.set(pair, new Set(kept.map(({ site }) => site.element)));
  for (const { site, doubt } of failed) {
    absorbed.get(pair)!.delete(site.element);
    // A helper is judged by its best host: at any other, the call is what counts as the edit.
    if (site.element === pair.before || site.element === pair.after) verdicts.fail(site, doubt);
    else if (doubt) verdicts.doubts.push({ site, doubt });
  }
}

function rejectUnless(verdicts: Verdicts, outcome: boolean | Doubt, ...elements: Element[]): void {
  if (outcome === true) return;
  for (const element of elements) {
    verdicts.fail(
      headSite(element),
      typeof outcome === 'object' && outcome.difference && element === elements.at(-1) ? outcome : undefined,
    );
  }
}

function affectsOtherCode(context: Context, { before, after, moved, identical }: ElementPair): boolean {
  if (identical) return moved;
  const renamed = before.name !== after.name && before.header.form !== 'constructor';
  return (
    moved ||
    renamed ||
    context.orders.has(after) ||
    visibilityOf(before) !== visibilityOf(after) ||
    is(before, 'static') !== is(after, 'static')
  );
}

function leavesOtherCode(context: Context, { before, after, moved }: ElementPair): boolean | Doubt {
  if (moved && (startsItsClass(context.before, before) || startsItsClass(context.after, after))) return false;
  const privacyChanged = (visibilityOf(before) === 'private') !== (visibilityOf(after) === 'private');
  if (privacyChanged && after.kind !== 'class' && !is(after, 'static') && isUsedByInnerHeir(context.after, after))
    return false;
  const bindings = keepsBindings(context, before, after);
  if (bindings !== true) return bindings;
  if (after.kind !== 'class') return after.kind === 'field' || keepsDispatch(context, before, after);
  // In another package, a method without an access modifier stops overriding, or starts to.
  const confined = after.members.filter(
    (each) => each.header.form === 'method' && visibilityOf(each) === 'package' && context.other(each),
  );
  return (
    before.file.packageName === after.file.packageName ||
    confined.every((method) => keepsDispatch(context, context.other(method), method))
  );
}

/** Whether a method that only one version has can come or go without any other code noticing. */
function isUnobserved(context: Context, { direction, helper, host }: Extraction): boolean | Doubt {
  if (
    helper.owner !== host.before.owner &&
    helper.owner !== host.after.owner &&
    startsItsClass(context.programOf(helper), helper)
  )
    return false;
  const [before, after] = direction === 'extract' ? [null, helper] : [helper, null];
  return keepsDispatch(context, before, after) && keepsBindings(context, before, after);
}

/** Static fields that became one, or one that became several, are no longer the same state. */
function rejectSharedState({ matching }: Context, verdicts: Verdicts): void {
  const moved = matching.pairs.filter(({ after, moved }) => moved && after.kind === 'field' && is(after, 'static'));
  for (const pairs of [
    ...groupBy(moved, ({ before }) => before).values(),
    ...groupBy(moved, ({ after }) => after).values(),
  ]) {
    const mutable = pairs.some(
      ({ after }) => !is(after, 'final') || after.tokens.includes('new') || after.tokens.includes('{'),
    );
    if (pairs.length > 1 && mutable)
      for (const { before, after } of pairs) rejectUnless(verdicts, false, before, after);
  }
}
