import { takes } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { argumentsAt, type Range } from '../../java/tokens.ts';

/** A call, or a method reference, that may reach `callee`. */
export interface Call {
  callee: Element;
  statement: Statement;
  /** The index of the name. */
  token: number;
  /** Empty for a method reference. */
  arguments: Range[];
}

/** A name shared by more methods than this says too little about which one is called. */
const MOST_NAMESAKES = 12;

/** The calls in some of `caller`'s statements to methods of `byName`, judged by name and number of arguments. */
export function callsIn(caller: Element, statements: Iterable<Statement>, byName: Map<string, Element[]>): Call[] {
  const { tokens } = caller;
  const calls: Call[] = [];
  for (const statement of statements) {
    for (const token of statement.own) {
      const refers = tokens[token - 1] === '::';
      if ((!refers && tokens[token + 1] !== '(') || token === statement.header?.token) continue;
      const named = byName.get(tokens[token] === 'this' ? caller.name : tokens[token]!);
      if (!named) continue;
      const given = refers ? [] : argumentsAt(tokens, token + 1);
      const fitting = named
        .slice(0, 200)
        .filter((callee) => callee !== caller && (refers || takes(callee, given.length)));
      const near = fitting.filter(({ file }) => file === caller.file);
      const callees = near.length > 0 && tokens[token - 1] !== '.' ? near : fitting;
      for (const callee of callees.slice(0, MOST_NAMESAKES)) calls.push({ callee, statement, token, arguments: given });
    }
  }
  return calls;
}
