import { bodyOf } from '../../../java/body.ts';
import type { Element } from '../../../java/source-file.ts';
import { sameTokens, words } from '../../../java/tokens.ts';
import type { ElementPair } from '../../matching/types.ts';
import { type NormalForm, slotsOf } from '../normal-form/normal-form.ts';
import { simplifyBranches } from './branches.ts';
import { expandConditionals } from './conditionals.ts';
import { inlineVariables } from './inlining/variables.ts';
import { dropParentheses } from './parentheses.ts';

export type Rewrite = (before: NormalForm, after: NormalForm) => void;

/**
 * The series of rewrites worth trying on a pair. They tie statements together, so that an edit to one spoils the
 * others, and so a series stays only if it proves more.
 */
export function optionalRewrites(pair: ElementPair, hasHelpers: boolean): Rewrite[][] {
  const series: Rewrite[][] = [];
  if (hasHelpers || localNames(pair.before) !== localNames(pair.after)) series.push([inlineSurplusVariables]);
  if (hasHelpers || onlyBranchesDiffer(pair)) series.push([inlineSurplusVariables, simplifyBothBranches]);
  if (exchangesIfForConditional(pair)) series.push([expandBothConditionals, simplifyBothBranches]);
  return series;
}

function localNames(element: Element): string {
  return bodyOf(element)
    .locals.map(({ name }) => name)
    .sort()
    .join();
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
