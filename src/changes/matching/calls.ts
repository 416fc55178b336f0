import { takes } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import type { Range } from '../../java/tokens.ts';
import { callSitesIn } from '../../references/call-sites.ts';
import type { Relations } from './relations.ts';
import { wordsIn } from './similarity.ts';

/** A call or a method reference, and the methods that it may reach. */
export interface Call {
  caller: Element;
  callees: Element[];
  statement: Statement;
  /** The index of the name. */
  token: number;
  /** Empty for a method reference. */
  arguments: Range[];
}

/** Of many methods with one name, only so many are looked at, and so many tried. */
const MOST_NAMESAKES = 200;
const MOST_CALLEES = 6;

/** The calls to methods of `byName`, judged by name, number of arguments, and what the caller's file knows. */
export function callsIn(caller: Element, byName: Map<string, Element[]>, relations: Relations): Call[] {
  const { owner } = caller;
  const calls: Call[] = [];

  function reachable(methods: Element[], qualified: boolean): Element[] {
    if (!owner) return methods.filter((method) => method.file === caller.file);
    const near = methods.filter((method) => method.owner === owner);
    if (!qualified && near.length > 0) return near;
    const known = methods.filter(
      (method) => method.owner && (relations.knows(owner, method.owner) || relations.inherits(owner, method.owner)),
    );
    if (known.length > 0) return known;
    // A superclass or a result's type may be named only in files that did not change. Short names abound in libraries.
    const distinctive = methods.length <= 3 && wordsIn(methods[0]?.name ?? '').length > 1;
    return distinctive && (qualified || owner.header.extended.length > 0) ? methods : [];
  }

  for (const { name, token, statement, qualified, arguments: given } of callSitesIn(caller, byName)) {
    const fitting = byName
      .get(name)!
      .slice(0, MOST_NAMESAKES)
      .filter((each) => each !== caller && (!given || takes(each, given.length)));
    const callees = reachable(fitting, qualified).slice(0, MOST_CALLEES);
    if (callees.length > 0) calls.push({ caller, callees, statement, token, arguments: given ?? [] });
  }
  return calls;
}
