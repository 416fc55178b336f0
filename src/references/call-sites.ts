import { bodyOf } from '../java/body.ts';
import type { Element } from '../java/source-file.ts';
import type { Statement } from '../java/statements.ts';
import { argumentsAt, type Range } from '../java/tokens.ts';

/** A call or a method reference, known by its name alone. */
export interface CallSite {
  /** For `this(…)`, the constructor's. */
  name: string;
  /** The index of the name. */
  token: number;
  statement: Statement;
  /** It has a receiver other than `this`. */
  qualified: boolean;
  /** Null for a method reference. */
  arguments: Range[] | null;
}

/**
 * The calls of some names in a member. The matching asks before there is a program to bind them in, and for every
 * commit of a history, so this needs neither the binder nor the parser.
 */
export function callSitesIn(caller: Element, names: { has(name: string): boolean }): CallSite[] {
  const { tokens } = caller;
  const sites: CallSite[] = [];
  for (const statement of bodyOf(caller).statements) {
    for (const token of statement.own) {
      const before = tokens[token - 1];
      const refers = before === '::';
      if ((!refers && tokens[token + 1] !== '(') || token === statement.header?.token || before === 'new') continue;
      const name = tokens[token] === 'this' ? caller.name : tokens[token]!;
      if (!names.has(name)) continue;
      const qualified = (before === '.' || refers) && tokens[token - 2] !== 'this';
      sites.push({ name, token, statement, qualified, arguments: refers ? null : argumentsAt(tokens, token + 1) });
    }
  }
  return sites;
}
