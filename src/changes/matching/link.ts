import { headOf } from '../../java/body.ts';
import type { Element } from '../../java/source-file.ts';
import { sameTokens } from '../../java/tokens.ts';
import { sideOf } from './statements/spellings.ts';
import { pairStatements } from './statements/statements.ts';
import { pairVariables } from './statements/variables.ts';
import type { ElementPair, Matching } from './types.ts';

/** Lists two elements as a pair, and matches their insides. */
export function link(matching: Matching, before: Element, after: Element): void {
  matching.partners.add(before, after);
  // The fields of `int a, b;` have one declaration, which is matched once.
  const latest = matching.pairs.at(-1);
  const sibling = latest?.before.chunk === before.chunk && latest.after.chunk === after.chunk ? latest : null;
  const pair: ElementPair = {
    before,
    after,
    identical: sibling?.identical ?? sameTokens(before.tokens, after.tokens),
    moved:
      before.owner || after.owner
        ? !before.owner || matching.partners.get(before.owner) !== after.owner
        : before.file.packageName !== after.file.packageName,
    statements: sibling?.statements ?? new Map(),
    variables: sibling?.variables ?? new Map(),
  };
  if (!pair.identical && !sibling) {
    pair.statements.set(headOf(before), headOf(after));
    pairStatements(sideOf(before, after), sideOf(after, before), pair.statements);
    pair.variables = pairVariables(before, after, pair.statements);
  }
  matching.pairs.push(pair);
}

export function unmatched({ partners }: Matching, elements: readonly Element[]): Element[] {
  return elements.filter((element) => !partners.has(element));
}
