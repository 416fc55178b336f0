import { bodyOf, headOf } from '../../java/body.ts';
import { hasBody } from '../../java/elements.ts';
import { erasure, typeTokens } from '../../java/header.ts';
import { parses } from '../../java/parser.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { sameTokens, words } from '../../java/tokens.ts';
import { inverse } from '../matching/pairing.ts';
import type { ElementPair, Extraction, Site } from '../matching/types.ts';
import { Comparison } from './comparison.ts';
import { type Context, parameterLocals, type Version } from './context.ts';
import { declaredAlike } from './declarations.ts';
import { framesFor } from './frames.ts';
import { compareHeaders, narrowed } from './headers.ts';
import { type Lowered, lower } from './nodes.ts';
import { type Frame, type Node, type Slot, slotOf, walk } from './normal-form.ts';
import { inlineAccessors } from './rewrites/accessors.ts';
import { simplifyAnonymousClasses } from './rewrites/anonymous-classes.ts';
import { simplifyBranches } from './rewrites/branches.ts';
import { inlineCalls } from './rewrites/calls.ts';
import { dropCasts } from './rewrites/casts.ts';
import { expandConditionals } from './rewrites/conditionals.ts';
import { foldConstants } from './rewrites/constants.ts';
import { simplifyLambdas } from './rewrites/lambdas.ts';
import { simplifyLoops } from './rewrites/loops.ts';
import { dropParentheses } from './rewrites/parentheses.ts';
import { inlineVariables } from './rewrites/variables.ts';
import type { Doubt } from './verdicts.ts';

/** The outcome of proving one pair. Sites in a helper count if any of its hosts keeps them. */
export interface Proof {
  kept: { site: Site; twin: Site | null }[];
  failed: { site: Site; doubt?: Doubt }[];
}

interface NormalForm extends Lowered {
  /** The member's own, then one for each call that was inlined. */
  frames: Frame[];
}

type Rewrite = (before: NormalForm, after: NormalForm) => void;

/** Proves which statements of a pair behave as before. May throw `Pending`, and has no effects. */
export function provePair(context: Context, pair: ElementPair, extractions: readonly Extraction[]): Proof {
  const plain = attempt(context, pair, extractions, []);
  const [old, current] = [pair.before, pair.after].map((element) =>
    bodyOf(element)
      .locals.map(({ name }) => name)
      .sort()
      .join(),
  );
  // These rewrites tie statements together, so that an edit to one spoils the others. They stay only if they prove more.
  const options = [
    ...(old !== current || extractions.length > 0 ? [[inlineSurplusVariables]] : []),
    ...(extractions.length > 0 || onlyBranchesDiffer(pair) ? [[inlineSurplusVariables, simplifyBothBranches]] : []),
    ...(exchangesIfForConditional(pair) ? [[expandBothConditionals, simplifyBothBranches]] : []),
  ];
  let proof = plain;
  for (const rewrites of options) {
    const other = proof.failed.length > 0 ? attempt(context, pair, extractions, rewrites) : proof;
    if (other.failed.length < proof.failed.length) proof = other;
  }
  let oldTexts: Set<string> | undefined;
  function isRewritten({ site: { element, statement }, twin }: Proof['kept'][number]): boolean {
    if (element === pair.before || twin?.statement.text === statement.text) return false;
    oldTexts ??= new Set(bodyOf(pair.before).statements.map(({ text }) => withoutModifiers(text)));
    return !oldTexts.has(withoutModifiers(statement.text));
  }
  // Parsing costs more than all the rest, and neither `final` nor a marker annotation can hide a syntax error.
  const rewritten = proof.kept.some(isRewritten);
  const members = [pair.after, ...extractions.map(({ helper }) => helper)];
  if (!rewritten || members.every(parses)) return proof;
  return { kept: [], failed: [...proof.failed, ...proof.kept.map(({ site }) => ({ site }))] };
}

function withoutModifiers(text: string): string {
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
  const heads = [pair.before, pair.after].map((element) => ({ element, statement: headOf(element) })) as [Site, Site];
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

  const before = normalForm(frames.before, helpersOf(extractions, 'before'));
  const after = normalForm(frames.after, helpersOf(extractions, 'after'));
  for (const rewrite of rewrites) rewrite(before, after);
  for (const { root } of [before, after]) {
    dropParentheses(root);
    dropCasts(root);
    if (extractions.length > 0) foldConstants(root);
  }
  simplifyAnonymousClasses(before.root, after.root);
  simplifyLambdas(before.root, after.root);
  const comparison = new Comparison(slotsOf(before), slotsOf(after), guessesOf(pair, extractions));
  comparison.compare(before.root, after.root);
  for (const form of [before, after]) record(form, comparison, proof);
  checkDeclarations(before, after, comparison, proof);
  for (const { site, doubt } of comparison.doubts) proof.failed.push({ site, doubt });
  const failed = new Set<Statement>(proof.failed.map(({ site }) => site.statement));
  // Both versions of an unchanged member share their statements, and then fail together anyway.
  proof.kept = proof.kept.filter(({ site }) => !failed.has(site.statement));
  return proof;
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
  for (const [i, local] of parameterLocals(frame.element).entries()) {
    const place = order?.[i] ?? i;
    if (place >= 0) slotOf(frame, local).place = place;
  }
  const lowered = lower(frame);
  if (frame.context.accessors.size > 0) inlineAccessors(frame.context, lowered.root);
  const inlined = helpers.size > 0 ? inlineCalls(lowered, frame, helpers) : [];
  simplifyLoops(lowered.root);
  return { ...lowered, frames: [frame, ...inlined] };
}

function slotsOf({ frames }: NormalForm): Slot[] {
  return frames.flatMap(({ slots }) => [...slots.values()]).filter(({ place }) => place === null);
}

function inlineSurplusVariables(before: NormalForm, after: NormalForm): void {
  const [old, current] = [before, after].map((form) => new Set(slotsOf(form).map(({ local }) => local.name)));
  inlineVariables(before.root, ({ local }) => !current!.has(local.name));
  inlineVariables(after.root, ({ local }) => !old!.has(local.name));
}

function simplifyBothBranches(...forms: NormalForm[]): void {
  for (const { root } of forms) {
    dropParentheses(root);
    simplifyBranches(root);
  }
}

function expandBothConditionals(...forms: NormalForm[]): void {
  for (const { root } of forms) expandConditionals(root);
}

function exchangesIfForConditional({ before, after }: ElementPair): boolean {
  const count = ({ tokens }: Element, token: string): number => tokens.filter((each) => each === token).length;
  const gained = (token: string): number => count(after, token) - count(before, token);
  return gained('?') !== 0 && gained('?') === -gained('if');
}

const BRANCHING = words('if else return ! && == != ( ) { } ; final');

function onlyBranchesDiffer({ before, after }: ElementPair): boolean {
  const [old, current] = [before, after].map(({ tokens }) => tokens.filter((token) => !BRANCHING.has(token)));
  return old!.length === current!.length && sameTokens(old!.sort(), current!.sort());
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

/** A variable's declaration is proven only if it has a partner that is declared alike. */
function checkDeclarations(before: NormalForm, after: NormalForm, comparison: Comparison, proof: Proof): void {
  const old = new Set(before.frames);
  for (const slot of [before, after].flatMap(({ frames }) => frames.flatMap(({ slots }) => [...slots.values()]))) {
    const { local, frame } = slot;
    const site = { element: frame.element, statement: local.statement };
    const unused = local.uses.length === 0 && !local.initialiser;
    const others = old.has(frame) ? after : before;
    const partner =
      comparison.partners.get(slot) ??
      (unused ? slotsOf(others).find((each) => each.local.name === local.name) : undefined);
    if (comparison.captors.has(slot) || (!partner && local.statement.kind === 'simple' && local.role === 'variable')) {
      proof.failed.push({ site });
    } else if (
      partner &&
      old.has(frame) &&
      !(slot.place !== null && local.name === partner.local.name) &&
      !declaredAlike(slot, partner)
    ) {
      const [from, to] = [slot, partner].map((each) => erasure(typeTokens(each.frame.element.tokens, each.local)));
      const doubt = narrowed(partner.local.name, from!, to!);
      proof.failed.push(
        { site },
        { site: { element: partner.frame.element, statement: partner.local.statement }, ...(doubt && { doubt }) },
      );
    }
  }
}
