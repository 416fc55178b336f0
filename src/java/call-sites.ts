import { bodyOf } from './body.ts';
import { declaredType, membersNamed } from './elements.ts';
import { erasure, typeTokens } from './header.ts';
import { namesMethod } from './invocations.ts';
import type { Element } from './source-file.ts';
import type { Statement } from './statements.ts';
import { argumentsAt, isCapitalised, isName, partner, type Range, skipType } from './tokens.ts';

/** A call or a method reference, known by its name alone. */
export interface CallSite {
  /** For `this(…)`, the constructor's. */
  name: string;
  /** The index of the name. */
  token: number;
  statement: Statement;
  /** `this` stands for no receiver too. */
  receiver: 'this' | 'super' | 'other';
  /** The simple name of another receiver's class, where the caller's own file says it. */
  receiverType: string | null;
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
      const name = tokens[token] === 'this' ? caller.name : tokens[token]!;
      if (!names.has(name) || !namesMethod(tokens, token) || token === statement.header?.token) continue;
      const refers = tokens[token - 1] === '::';
      const word = refers || tokens[token - 1] === '.' ? tokens[token - 2] : 'this';
      const receiver = word === 'this' || word === 'super' ? word : 'other';
      sites.push({
        name,
        token,
        statement,
        receiver,
        receiverType: receiver === 'other' ? classOf(caller, token - 2) : null,
        arguments: refers ? null : argumentsAt(tokens, token + 1),
      });
    }
  }
  return sites;
}

/** The class that the name at `at` is, or that its variable or field is declared with. */
function classOf(element: Element, at: number): string | null {
  const { tokens } = element;
  const name = tokens[at]!;
  if (!isName(name)) return null;
  const local = bodyOf(element).localAt[at];
  if (local) {
    const written = erasure(typeTokens(tokens, local));
    if (written !== 'var') return asClass(written);
    const { start = 0 } = local.initialiser ?? {};
    const end = tokens[start] === 'new' ? skipType(tokens, start + 1) : start;
    const isWhole = tokens[end] === '(' && partner(tokens, end) + 1 === local.initialiser?.end;
    return isWhole ? asClass(erasure(tokens.slice(start + 1, end))) : null;
  }
  const isOwn = tokens[at - 1] !== '.' || tokens[at - 2] === 'this';
  for (let owner = isOwn ? element.owner : null; owner; owner = owner.owner) {
    const field = membersNamed(owner, name).find(({ kind }) => kind === 'field');
    if (field) return asClass(erasure(declaredType(field)));
  }
  return asClass(name);
}

/** By convention, a name without small letters is a type variable or a constant. */
function asClass(name: string): string | null {
  return isCapitalised(name) && name !== name.toUpperCase() ? name : null;
}
