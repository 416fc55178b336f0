import { bodyOf } from '../../java/body.ts';
import { hasBody, parameterNames } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { isWellNested, parses } from '../../java/syntax.ts';
import { inverse } from '../matching/pairing.ts';
import { headSite } from '../matching/sites.ts';
import type { ElementPair, Extraction, Site } from '../matching/types.ts';
import { Comparison } from './comparison/comparison.ts';
import { unprovenDeclarations } from './comparison/local-variables.ts';
import { type Context, parameterLocals, type Version } from './context.ts';
import { compareHeaders } from './declarations/headers.ts';
import { framesFor } from './normal-form/frames.ts';
import { type Frame, type Node, type NormalForm, slotOf, slotsOf, walk } from './normal-form/normal-form.ts';
import { lower } from './normal-form/statements.ts';
import { readsAlike } from './normal-form/terms.ts';
import { simplifyAnonymousClasses } from './rewrites/anonymous-classes.ts';
import { dropCasts } from './rewrites/casts.ts';
import { foldConstants } from './rewrites/constants.ts';
import { inlineAccessors } from './rewrites/inlining/accessors.ts';
import { inlineCalls } from './rewrites/inlining/calls.ts';
import { simplifyLambdas } from './rewrites/lambdas.ts';
import { simplifyLoops } from './rewrites/loops.ts';
import { optionalRewrites, type Rewrite } from './rewrites/optional.ts';
import { dropParentheses } from './rewrites/parentheses.ts';
import type { Failure } from './verdicts.ts';

/** The outcome of proving one pair. Sites in a helper count if any of its hosts keeps them. */
export interface Proof {
  kept: { site: Site; twin: Site | null }[];
  failed: Failure[];
}

/** Proves which statements of a pair behave as before. May throw `Pending`, and has no effects. */
export function provePair(context: Context, pair: ElementPair, extractions: readonly Extraction[]): Proof {
  let proof = attempt(context, pair, extractions, []);
  for (const rewrites of proof.failed.length > 0 ? optionalRewrites(pair, extractions.length > 0) : []) {
    const other = proof.failed.length > 0 ? attempt(context, pair, extractions, rewrites) : proof;
    if (other.failed.length < proof.failed.length) proof = other;
  }
  let oldTexts: Set<string> | undefined;
  const written = [pair.after, ...extractions.map(({ helper }) => helper)];
  // Parsing costs more than all the rest, and a statement that is written as before has no new syntax error.
  const valid =
    written.every(isWellNested) &&
    proof.kept.every(({ site: { element, statement }, twin }) => {
      if (element === pair.before || twin?.statement.text === statement.text) return true;
      oldTexts ??= new Set(bodyOf(pair.before).statements.map(withoutModifiers));
      return oldTexts.has(withoutModifiers(statement)) || parses(element, statement);
    });
  return valid ? proof : { kept: [], failed: [...proof.failed, ...proof.kept.map(({ site }) => ({ site }))] };
}

/** Neither `final` nor a marker annotation can hide a syntax error. */
function withoutModifiers({ text }: Statement): string {
  return text.replace(/\bfinal |@ \w+ (?![(.])/g, '');
}

function attempt(
  context: Context,
  pair: ElementPair,
  extractions: readonly Extraction[],
  rewrites: readonly Rewrite[],
): Proof {
  const frames = framesFor(context, pair, extractions);
  const header = compareHeaders(pair, frames.before, frames.after);
  const heads = [headSite(pair.before), headSite(pair.after)] as const;
  const proof: Proof = { kept: [], failed: [] };
  if (header !== true) proof.failed.push({ site: heads[0] }, { site: heads[1], ...(header && { doubt: header }) });
  else if (pair.before.kind !== 'field')
    proof.kept.push({ site: heads[0], twin: heads[1] }, { site: heads[1], twin: heads[0] });
  if (pair.before.kind === 'class') return proof;
  if (hasBody(pair.before) !== hasBody(pair.after)) {
    // An abstract method is what pushing down leaves, or pulling up fills. The body is proven where it went.
    const concrete = hasBody(pair.before) ? pair.before : pair.after;
    const travelled = context.matching.pairs.some(
      (other) => other.moved && other !== pair && [other.before, other.after].includes(concrete),
    );
    return travelled ? proof : { kept: [], failed: heads.map((site) => ({ site })) };
  }

  if (extractions.length === 0 && hasSameBody(frames.before, frames.after)) keepBody(pair, proof);
  else compareBodies(frames, pair, extractions, rewrites, proof);
  if (proof.failed.length === 0) return proof;
  const failed = new Set<Statement>(proof.failed.map(({ site }) => site.statement));
  // Both versions of an unchanged member share their statements, and then fail together anyway.
  proof.kept = proof.kept.filter(({ site }) => !failed.has(site.statement));
  return proof;
}

/** Whether a method's body is written as before, with the same parameters and no name that may now mean another thing. */
function hasSameBody(old: Frame, current: Frame): boolean {
  const { element: before, context } = old;
  const { tokens, header } = current.element;
  if (!hasBody(before) || context.accessors.size > 0 || parameterNames(before) !== parameterNames(current.element))
    return false;
  return (
    before.tokens.length - before.header.end === tokens.length - header.end &&
    readsAlike(old, current, header.end, tokens.length) &&
    bodyOf(before).statements.length === bodyOf(current.element).statements.length
  );
}

function keepBody({ before, after }: ElementPair, { kept }: Proof): void {
  const olds = bodyOf(before).statements;
  const news = bodyOf(after).statements;
  for (let i = 1; i < olds.length; i++) {
    const old = { element: before, statement: olds[i]! };
    const current = { element: after, statement: news[i]! };
    kept.push({ site: old, twin: current }, { site: current, twin: old });
  }
}

function compareBodies(
  frames: Record<Version, Frame>,
  pair: ElementPair,
  extractions: readonly Extraction[],
  rewrites: readonly Rewrite[],
  proof: Proof,
): void {
  const before = normalForm(frames.before, helpersOf(extractions, 'before'));
  const after = normalForm(frames.after, helpersOf(extractions, 'after'));
  for (const rewrite of rewrites) rewrite(before, after);
  for (const { root } of [before, after]) {
    dropParentheses(root);
    dropCasts(root);
    if (extractions.length > 0) foldConstants(root);
  }
  if (before.frames.some(hasFunction) || after.frames.some(hasFunction)) {
    simplifyAnonymousClasses(before.root, after.root);
    simplifyLambdas(before.root, after.root);
  }
  const comparison = new Comparison(slotsOf(before), slotsOf(after), guessesOf(pair, extractions));
  comparison.compare(before.root, after.root);
  record(before, comparison, proof);
  record(after, comparison, proof);
  proof.failed.push(...unprovenDeclarations(before, after, comparison), ...comparison.doubts);
}

function hasFunction({ element }: Frame): boolean {
  return element.tokens.includes('->') || bodyOf(element).statements.some(({ kind }) => kind === 'class');
}

function guessesOf({ statements }: ElementPair, extractions: readonly Extraction[]): Map<Statement, Statement> {
  if (extractions.length === 0) return statements;
  const moved = extractions.flatMap((each) => [
    ...(each.direction === 'extract' ? inverse(each.statements) : each.statements),
  ]);
  return new Map([...statements, ...moved]);
}

function helpersOf(extractions: readonly Extraction[], version: Version): Set<Element> {
  const direction = version === 'after' ? 'extract' : 'inline';
  return new Set(extractions.filter((each) => each.direction === direction).map(({ helper }) => helper));
}

function normalForm(frame: Frame, helpers: ReadonlySet<Element>): NormalForm {
  const order = frame.context.orders.get(frame.element);
  parameterLocals(frame.element).forEach((local, i) => {
    const place = order?.[i] ?? i;
    if (place >= 0) slotOf(frame, local).place = place;
  });
  const form = lower(frame);
  if (frame.context.accessors.size > 0) inlineAccessors(frame.context, form.root);
  if (helpers.size > 0) inlineCalls(form, helpers);
  if (form.frames.some(({ element }) => element.tokens.includes('for'))) simplifyLoops(form.root);
  return form;
}

function record({ root, idle }: NormalForm, comparison: Comparison, proof: Proof): void {
  for (const site of idle) proof.kept.push({ site, twin: null });
  for (const node of walk(root)) {
    const twin: Node | undefined = comparison.kept.get(node);
    for (const site of node.sites) {
      if (twin) proof.kept.push({ site, twin: twin.sites[0] ?? null });
      else proof.failed.push({ site });
    }
  }
}
