import { groupBy } from '../../../collections.ts';
import { isCapitalised, isLiteral, isName, isString, words } from '../../../java/tokens.ts';
import { usesAccessors } from '../declarations/encapsulation.ts';
import { isUnequalled } from '../normal-form/names.ts';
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
  contains format formatted 0L 0D 0F "" equals valueOf toString isNull nonNull isInstance cast booleanValue
  byteValue charValue shortValue intValue longValue floatValue doubleValue`);

/** Statements that come or go with no other changing. A lambda's block has no text. */
const IDLE = /^(|else|break ;|continue ;|return ;|default (:|->))$/;

/**
 * Whether rewrites might prove any of the statements that differ as they are written. Rewrites keep the names and the
 * literals of code, so a statement that has one which the other version lacks is an edit. Most edits end here, unparsed.
 */
export function mayBeRewritten(forms: readonly NormalForm[], { kept, doubts }: Comparison): boolean {
  const slots = forms.map(allSlots);
  const [oldInferred, newInferred] = slots.map((each) => each.filter(isInferred).length);
  const { context, element } = forms[1]!.frames[0]!;
  if (doubts.length > 0 || usesAccessors(context.accessors, element) || oldInferred !== newInferred) return true;
  const failed = forms.map(({ root }) => walk(root).filter((node) => !kept.has(node)));
  const texts = failed.map((nodes) => nodes.map(textOf));
  if (context.orders.size > 0 && texts.flat().some(isUnequalled)) return true;
  const sets = texts.map((each) => new Set(each));
  const differing = failed.map((nodes, side) => nodes.filter((_, i) => !sets[1 - side]!.has(texts[side]![i]!)));
  const [olds, news] = differing.map((nodes) =>
    nodes.filter(({ sites }) => !IDLE.test(sites[0]?.statement.text ?? '')),
  );
  if (olds!.length + news!.length === 0) return differing.flat().length > 0;
  if (olds!.length === 0 || news!.length === 0) return false;

  const [oldNames, newNames] = slots.map((each) => groupBy(each, ({ local }) => local.name));
  const lasting = new Set(
    [...oldNames!.keys()].filter((name) => oldNames!.get(name)!.length === newNames!.get(name)?.length),
  );
  const joinsStrings = differing.flat().some(hasJoinedStrings);
  const essence = (node: Node): string[] => essenceOf(node, lasting, joinsStrings);
  // What one statement has may come from any other that differs, or that was only moved.
  const shared = failed[0]!.filter((_, i) => sets[1]!.has(texts[0]![i]!)).flatMap(essence);
  let [old, current] = [olds!.map(essence), news!.map(essence)];
  for (let round = 0; round < ROUNDS && old.length > 0 && current.length > 0; round++) {
    old = coveredBy(old, [...current.flat(), ...shared]);
    current = coveredBy(current, [...old.flat(), ...shared]);
  }
  return old.length > 0 && current.length > 0;
}

const ROUNDS = 3;

function textOf({ kind, terms }: Node): string {
  let text: string = kind;
  for (const { key, slot } of subterms(terms)) text += ` ${slot?.local.name ?? key}`;
  return text;
}

/** Rewrites add and drop types, and variables but for the `lasting` ones, which both versions declare as often. */
function essenceOf({ terms }: Node, lasting: ReadonlySet<string>, withoutStrings: boolean): string[] {
  const essence: string[] = [];
  for (const { key, slot } of subterms(terms)) {
    if (slot && lasting.has(slot.local.name)) essence.push(slot.local.name);
    if (!key || EXCHANGED.has(key) || key.startsWith('this@')) continue;
    const isMember = isName(key) && (!isCapitalised(key) || /^[A-Z\d]+_\w+$/.test(key));
    if (isMember || (isLiteral(key) && !(withoutStrings && isString(key)))) essence.push(key);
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
