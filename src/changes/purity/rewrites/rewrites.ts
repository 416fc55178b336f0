import { bodyOf } from '../../../java/body.ts';
import { countOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { sameTokens, words } from '../../../java/tokens.ts';
import type { ElementPair } from '../../matching/types.ts';
import type { NormalForm } from '../normal-form/normal-form.ts';
import { simplifyAnonymousClasses } from './anonymous-classes.ts';
import { joinBooleanBranches } from './boolean-branches.ts';
import { simplifyBranches } from './branches.ts';
import { dropCasts } from './casts.ts';
import { expandConditionals } from './conditionals.ts';
import { foldBranches } from './constants.ts';
import { sinkDefaults } from './defaults.ts';
import { shortenCreations } from './diamonds.ts';
import { applyIdioms } from './idioms/idioms.ts';
import { dropDefaultValue } from './idioms/initialisers.ts';
import { inlineSurplusVariables } from './inlining/variables.ts';
import { simplifyLambdas } from './lambdas.ts';
import { expandPatterns } from './patterns.ts';
import { returnResults } from './results.ts';
import { expandSwitchExpressions } from './switch-expressions.ts';
import { simplifySwitches } from './switches.ts';

export type Forms = readonly [before: NormalForm, after: NormalForm];

export type Rewrite = (before: NormalForm, after: NormalForm) => void;

function onBoth(...rewrites: ((form: NormalForm) => void)[]): Rewrite {
  return (...forms) => {
    for (const form of forms) for (const rewrite of rewrites) rewrite(form);
  };
}

/** The rewrites that end every series. */
export function finalRewrites(forms: Forms): Rewrite[] {
  const hasHelpers = forms.some(({ frames }) => frames.length > 1);
  return [
    onBoth(dropCasts, dropDefaultValue),
    ...(hasHelpers ? [applyIdioms, onBoth(foldBranches)] : []),
    simplifyAnonymousClasses,
    simplifyLambdas,
    onBoth(shortenCreations),
    applyIdioms,
  ];
}

/**
 * The series of rewrites worth trying on a pair. They tie statements together, so that an edit to one spoils the
 * others, and so a series stays only if it proves more.
 */
export function optionalRewrites(pair: ElementPair, hasHelpers: boolean): Rewrite[][] {
  const gained = (word: string): number => countOf(pair.after, word) - countOf(pair.before, word);
  const modern: Rewrite[] = [];
  if (localNames(pair.before, 'pattern') !== localNames(pair.after, 'pattern')) modern.push(onBoth(expandPatterns));
  const switches = countOf(pair.before, 'switch') > 0 && ['->', 'yield', 'break', 'case', 'default'].some(gained);
  if (switches) modern.push(onBoth(expandSwitchExpressions, simplifySwitches));
  const variables = hasHelpers || localNames(pair.before) !== localNames(pair.after) ? [inlineSurplusVariables] : [];
  const branches = [applyIdioms, onBoth(simplifyBranches)];
  const results = onBoth(sinkDefaults, returnResults);
  const series: Rewrite[][] = modern.length > 0 ? [modern] : [];
  if (variables.length > 0) series.push([...modern, ...variables]);
  const regroups = gained('if') !== 0 && ['&&', '||'].some(gained);
  if (hasHelpers || regroups || gained('else') !== 0 || onlyBranchesDiffer(pair))
    series.push([...modern, ...variables, ...branches]);
  if (gained('?') !== 0 && gained('if') !== 0)
    series.push([...modern, onBoth(expandConditionals), results, ...variables, ...branches]);
  else if (switches || (variables.length > 0 && gained('return') !== 0))
    series.push([...modern, results, onBoth(simplifySwitches), ...variables, ...branches]);
  if (gained('if') !== 0 && ['true', 'false'].some(gained))
    series.push([...modern, results, ...branches, onBoth(joinBooleanBranches), ...variables]);
  return series;
}

function localNames(element: Element, role?: 'pattern'): string {
  return bodyOf(element)
    .locals.filter((local) => !role || local.role === role)
    .map(({ name }) => name)
    .sort()
    .join();
}

const BRANCHING = words('if else return continue ! && || == != < <= > >= ( ) { } ; final');

function onlyBranchesDiffer({ before, after }: ElementPair): boolean {
  const [old, current] = [before, after].map(({ tokens }) => tokens.filter((token) => !BRANCHING.has(token)));
  return old!.length === current!.length && sameTokens(old!.sort(), current!.sort());
}
