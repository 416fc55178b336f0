import { bodyOf, headOf } from '../../java/body.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { sameTokens } from '../../java/tokens.ts';
import { pairStatements, type Side } from './statements.ts';
import type { ElementPair, Matching } from './types.ts';
import { pairVariables } from './variables.ts';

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

/** A variable whose name the other version lacks may have been renamed, so all such are spelled alike. */
function sideOf(element: Element, other: Element): Side {
  const { statements, localAt } = bodyOf(element);
  let kept: Set<string> | undefined;

  function wordsOf({ own }: Statement): string[] {
    kept ??= new Set(bodyOf(other).locals.map(({ name }) => name));
    return own.map((at) => (localAt[at] && !kept!.has(element.tokens[at]!) ? '$' : element.tokens[at]!));
  }

  return { element, statements: statements.slice(1), wordsOf };
}
