import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { inverse } from '../matching/pairing.ts';
import type { ElementPair, Extraction } from '../matching/types.ts';
import { Comparison } from './comparison/comparison.ts';
import { unprovenDeclarations } from './comparison/local-variables.ts';
import { mayBeRewritten } from './comparison/prospects.ts';
import { parameterLocals, type Version } from './context.ts';
import { type Frame, type Node, type NormalForm, slotOf, slotsOf, walk } from './normal-form/normal-form.ts';
import { copyOf } from './normal-form/places.ts';
import { isParsed, lower } from './normal-form/statements.ts';
import { inlineAccessors } from './rewrites/inlining/accessors.ts';
import { inlineCalls } from './rewrites/inlining/calls.ts';
import { simplifyLoops } from './rewrites/loops.ts';
import { type Forms, finalRewrites, optionalRewrites } from './rewrites/rewrites.ts';
import type { Proof } from './verdicts.ts';

/**
 * Compares two bodies as they are written and then, where that may prove more, as trees under each series of rewrites.
 * The attempt that fails the fewest statements counts.
 */
export function compareBodies(
  frames: Record<Version, Frame>,
  pair: ElementPair,
  extractions: readonly Extraction[],
): Proof {
  const guesses = guessesOf(pair, extractions);
  placeParameters(frames.before);
  placeParameters(frames.after);
  const written: Forms = [lower(frames.before, 'written'), lower(frames.after, 'written')];
  const { proof: plain, comparison } = compare(written, guesses);
  const hasHelpers = extractions.length > 0;
  if (!hasHelpers && (plain.failed.length === 0 || !mayBeRewritten(written, comparison))) return plain;
  if (!isParsed(pair.before) || !isParsed(pair.after)) return plain;

  const trees = [
    treeForm(frames.before, helpersOf(extractions, 'inline')),
    treeForm(frames.after, helpersOf(extractions, 'extract')),
  ];
  let best: Proof | undefined;
  for (const series of [[], ...optionalRewrites(pair, hasHelpers)]) {
    const forms = trees.map(copyOf) as unknown as Forms;
    for (const rewrite of [...series, ...finalRewrites(forms)]) rewrite(...forms);
    const { proof } = compare(forms, guesses);
    if (!best || failuresOf(proof) < failuresOf(best)) best = proof;
    if (best.failed.length === 0) break;
  }
  return !hasHelpers && failuresOf(plain) < failuresOf(best!) ? plain : best!;
}

function failuresOf({ failed }: Proof): number {
  return new Set(failed.map(({ site }) => site.statement)).size;
}

function placeParameters(frame: Frame): void {
  const order = frame.context.orders.get(frame.element);
  parameterLocals(frame.element).forEach((local, i) => {
    const place = order?.[i] ?? i;
    if (place >= 0) slotOf(frame, local).place = place;
  });
}

function treeForm(frame: Frame, helpers: ReadonlySet<Element>): NormalForm {
  const form = lower(frame, 'tree');
  if (frame.context.accessors.size > 0) inlineAccessors(frame.context, form.root);
  if (helpers.size > 0) inlineCalls(form, helpers);
  simplifyLoops(form);
  return form;
}

function helpersOf(extractions: readonly Extraction[], direction: Extraction['direction']): Set<Element> {
  return new Set(extractions.filter((each) => each.direction === direction).map(({ helper }) => helper));
}

function guessesOf({ statements }: ElementPair, extractions: readonly Extraction[]): Map<Statement, Statement> {
  if (extractions.length === 0) return statements;
  const moved = extractions.flatMap((each) => [
    ...(each.direction === 'extract' ? inverse(each.statements) : each.statements),
  ]);
  return new Map([...statements, ...moved]);
}

function compare(forms: Forms, guesses: ReadonlyMap<Statement, Statement>): { proof: Proof; comparison: Comparison } {
  const { 0: before, 1: after } = forms;
  const comparison = new Comparison(slotsOf(before), slotsOf(after), guesses);
  comparison.compare(before.root, after.root);
  const proof: Proof = { kept: [], failed: [] };
  for (const { root, idle, calls } of forms) {
    for (const site of idle) proof.kept.push({ site, twin: null });
    for (const node of walk(root)) {
      const twin = comparison.kept.get(node);
      for (const site of node.sites) {
        if (twin) proof.kept.push({ site, twin: twin.sites[0] ?? null });
        else proof.failed.push({ site });
      }
    }
    for (const { helper, sites } of calls) {
      const holds = (node: Node): boolean =>
        comparison.kept.has(node) && node.sites.some(({ element }) => element === helper);
      const kept = comparison.doubts.length === 0 && walk(root).find(holds);
      if (kept) proof.kept.push(...sites.map((site) => ({ site, twin: comparison.kept.get(kept)!.sites[0] ?? null })));
      else proof.failed.push(...sites.map((site) => ({ site })));
    }
  }
  proof.failed.push(...unprovenDeclarations(before, after, comparison), ...comparison.doubts);
  return { proof, comparison };
}
