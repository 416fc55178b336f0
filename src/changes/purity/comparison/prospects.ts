import { isCapitalised, isLiteral, isName, isString, words } from '../../../java/tokens.ts';
import {
  allSlots,
  isInferred,
  type Node,
  type NormalForm,
  subterms,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import type { Comparison } from './comparison.ts';

/** The names and literals that some rewrite adds or takes away. */
const EXCHANGED = words(`true false 0 1 var yield when iterator hasNext next length size isEmpty isPresent indexOf
  contains format formatted`);

/** Statements that come or go with no other changing. */
const IDLE = /^(else|break ;|continue ;|return ;|default (:|->))$/;

/**
 * Whether rewrites might prove any of the statements that differ as they are written. Rewrites keep the names and the
 * literals of code, so a statement that has one which the other version lacks is an edit. Most edits end here, unparsed.
 */
export function mayBeRewritten(forms: readonly NormalForm[], { kept, doubts }: Comparison): boolean {
  const { accessors, orders } = forms[0]!.frames[0]!.context;
  const inferred = forms.map((form) => allSlots(form).filter(isInferred).length);
  if (doubts.length > 0 || accessors.size + orders.size > 0 || inferred[0] !== inferred[1]) return true;
  const failed = forms.map(({ root }) => walk(root).filter((node) => !kept.has(node)));
  // Only the type of a variable differs.
  if (failed.every((nodes) => nodes.length === 0)) return false;
  const texts = failed.map((nodes) => nodes.map(textOf));
  const sets = texts.map((each) => new Set(each));
  const differing = failed.map((nodes, side) => nodes.filter((_, i) => !sets[1 - side]!.has(texts[side]![i]!)));
  const joinsStrings = differing.some((nodes) => nodes.some(hasJoinedStrings));
  let [old, current] = differing.map((nodes) => nodes.map((node) => essenceOf(node, joinsStrings))) as [
    string[][],
    string[][],
  ];
  if (old.length === 0 || current.length === 0)
    return differing.flat().every(({ sites }) => IDLE.test(sites[0]?.statement.text ?? ''));
  // What one statement has may come from any other that differs, or that was only moved.
  const shared = failed[0]!
    .filter((_, i) => sets[1]!.has(texts[0]![i]!))
    .flatMap((node) => essenceOf(node, joinsStrings));
  for (let rounds = 0; rounds < ROUNDS && old.length > 0 && current.length > 0; rounds++) {
    old = coveredBy(old, [...current.flat(), ...shared]);
    current = coveredBy(current, [...old.flat(), ...shared]);
  }
  return old.length > 0 && current.length > 0;
}

const ROUNDS = 2;

function textOf({ kind, terms }: Node): string {
  let text: string = kind;
  for (const { key, slot } of subterms(terms)) text += ` ${slot?.local.name ?? key}`;
  return text;
}

/** Capitalised names are left out, since rewrites add and drop types. */
function essenceOf({ terms }: Node, withoutStrings: boolean): string[] {
  const essence: string[] = [];
  for (const { key } of subterms(terms)) {
    if (!key || EXCHANGED.has(key) || key.startsWith('this@')) continue;
    if (isLiteral(key) ? !(withoutStrings && isString(key)) : isName(key) && !isCapitalised(key)) essence.push(key);
  }
  return essence;
}

function hasJoinedStrings({ terms }: Node): boolean {
  const isJoin = ({ key }: Term, at: number, all: Term[]): boolean =>
    key === '+' && isString(all[at - 1]?.key ?? '') && isString(all[at + 1]?.key ?? '');
  return subterms(terms).some(isJoin);
}

function coveredBy(essences: string[][], available: string[]): string[][] {
  const set = new Set(available);
  return essences.filter((essence) => essence.every((key) => set.has(key)));
}
