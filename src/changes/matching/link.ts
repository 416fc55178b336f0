import { bodyOf, headOf } from '../../java/body.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { sameTokens } from '../../java/tokens.ts';
import { indexesOf, spellOut } from './differences.ts';
import { pairStatements, type Side } from './statements.ts';
import type { ElementPair, Matching } from './types.ts';
import { pairVariables } from './variables.ts';

const LONGEST_VALUE = 60;

/** Makes two elements partners, without listing them. */
export function marry({ partners }: Matching, before: Element, after: Element): void {
  if (!partners.has(before)) partners.set(before, after);
  if (!partners.has(after)) partners.set(after, before);
}

/** Lists two elements as a pair, and matches their insides. */
export function link(matching: Matching, before: Element, after: Element): ElementPair {
  marry(matching, before, after);
  const pair: ElementPair = {
    before,
    after,
    identical: sameTokens(before.tokens, after.tokens),
    moved:
      before.owner || after.owner
        ? !before.owner || matching.partners.get(before.owner) !== after.owner
        : before.file.packageName !== after.file.packageName,
    statements: new Map(),
    variables: new Map(),
  };
  if (!pair.identical) {
    pair.statements.set(headOf(before), headOf(after));
    pairStatements(sideOf(before, after), sideOf(after, before), pair.statements);
    pair.variables = pairVariables(before, after, pair.statements);
  }
  matching.pairs.push(pair);
  return pair;
}

export function unmatched({ partners }: Matching, elements: readonly Element[]): Element[] {
  return elements.filter((element) => !partners.has(element));
}

/** A variable whose name the other version lacks was perhaps renamed, or perhaps extracted or inlined. */
function sideOf(element: Element, other: Element): Side {
  const { tokens } = element;
  const { statements, localAt } = bodyOf(element);
  let kept: Set<string> | undefined;

  function isNew(at: number): boolean {
    kept ??= new Set(bodyOf(other).locals.map(({ name }) => name));
    return !!localAt[at] && !kept.has(tokens[at]!);
  }

  function inlined(at: number, depth: number): string[] {
    const value = isNew(at) && localAt[at]!.token !== at && localAt[at]!.initialiser;
    if (!value || depth > 1 || value.end - value.start > LONGEST_VALUE) return [tokens[at]!];
    return indexesOf(value).flatMap((inner) => inlined(inner, depth + 1));
  }

  function spellings({ own, start, end, kind, children }: Statement): string[][] {
    // A function is known by its body, however it is written.
    const all = kind !== 'member' && children.some(isFunction) && end - start <= LONGEST_VALUE * 2;
    if (!all && !own.some(isNew)) return [spellOut(element, own)];
    return [
      own.map((at) => (isNew(at) ? '$' : tokens[at]!)),
      (all ? indexesOf({ start, end }) : own).flatMap((at) => inlined(at, 0)),
    ];
  }

  return { statements: statements.slice(1), spellings };
}

function isFunction({ kind }: Statement): boolean {
  return kind === 'lambda' || kind === 'class';
}
