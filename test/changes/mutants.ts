import { bodyOf } from '../../src/java/body.ts';
import { hasBody, is, lineOf, withMembers } from '../../src/java/elements.ts';
import { typeTokens } from '../../src/java/header.ts';
import { isWritten, type Local } from '../../src/java/locals.ts';
import { Scanner } from '../../src/java/scanner.ts';
import { type Element, readSourceFile } from '../../src/java/source-file.ts';
import type { Statement } from '../../src/java/statements.ts';
import { isNumber, isString, type Range, skipAnnotation } from '../../src/java/tokens.ts';

export const MUTATIONS = ['operator', 'literal', 'name', 'modifier', 'order', 'nesting'];

export interface Mutant {
  kind: string;
  lines: number[];
  source: () => Buffer;
}

const OPERATORS: Record<string, string> = {
  '+': '-',
  '-': '+',
  '==': '!=',
  '!=': '==',
  '<=': '<',
  '>=': '>',
  '&&': '||',
  '||': '&&',
  '++': '--',
};

/**
 * Every change of behaviour of the six kinds that fits the chosen members of a file. A mutant has the lines that hold
 * its change, and a function that gives its source.
 */
export function mutantsOf(source: Buffer, chosen: (element: Element) => boolean = () => true): Mutant[] {
  const file = readSourceFile('', source);
  const text = source.toString('latin1');
  const members = file.members.flatMap(withMembers).filter((each) => each.kind !== 'class' && chosen(each));
  return members.flatMap((element) => {
    const spans = spansOf(source, element);
    const { tokens, header } = element;
    const found: Mutant[] = [];

    /** Replaces the tokens from `first` to `last`. */
    function mutate(kind: string, first: number, last: number, replacement: string, marked = replacement): void {
      const [start, end] = [spans[first]![0], spans[last]![1]];
      const line = lineOf(element, first) + lineFeeds(replacement.slice(0, replacement.lastIndexOf(marked)));
      const lines = Array.from({ length: lineFeeds(marked) + 1 }, (_, i) => line + i);
      const code = lines.filter((_, i) => i === 0 || /^\s*[^\s/*]/.test(marked.split('\n')[i]!));
      found.push({
        kind,
        lines: kind === 'order' ? [lines[0]!, lines.at(-1)!] : code,
        source: () => Buffer.from(text.slice(0, start) + replacement + text.slice(end), 'latin1'),
      });
    }
    const written = ({ start, end }: Range): string => text.slice(spans[start]![0], spans[end - 1]![1]);
    const between = (first: number, second: number): string => text.slice(spans[first]![1], spans[second]![0]);

    const { statements, locals, localAt } = bodyOf(element);
    for (let at = header.end; at < tokens.length; at = Math.max(at + 1, skipAnnotation(tokens, at))) {
      const token = tokens[at]!;
      if (Object.hasOwn(OPERATORS, token)) mutate('operator', at, at, OPERATORS[token]!);
      else if (isNumber(token)) mutate('literal', at, at, token === '7' ? '8' : '7');
      else if (isString(token) && !token.startsWith('"""')) mutate('literal', at, at, `" ${token.slice(1)}`);
      else if (token === 'true' || token === 'false') mutate('literal', at, at, String(token === 'false'));
      const local = localAt[at];
      if (!local?.type || local.token === at || isWritten(tokens, at)) continue;
      const typeOf = (each: Local): string => typeTokens(tokens, each).join();
      const fits = (each: Local): boolean =>
        each.name !== token && typeOf(each) === typeOf(local) && each.statement.start < at && at < each.scope.end;
      const other = locals.find((each) => fits(each) && each.token < at && !(at < (each.initialiser?.end ?? 0)));
      if (other) mutate('name', at, at, other.name);
    }

    const modifier = header.form === 'method' ? 'synchronized' : 'volatile';
    const position = tokens.slice(0, header.token).indexOf(modifier);
    if (position >= 0) mutate('modifier', position, position + 1, tokens[position + 1]!);
    else if (header.form === 'method' ? hasBody(element) : header.form === 'field' && !is(element, 'final')) {
      const at = header.typeParameters.length > 0 ? header.typeParameters[0]!.start - 1 : header.type!.start;
      mutate('modifier', at, at, `${modifier} ${tokens[at]}`);
    }

    const acts = (statement: Statement | undefined): statement is Statement =>
      statement?.kind === 'simple' && statement.children.length === 0 && /\w \(/.test(statement.text);
    for (const { kind, children, braces } of statements) {
      for (const [i, first] of children.entries()) {
        const second = children[i + 1];
        if (!acts(first) || !acts(second) || first.text === second.text) continue;
        mutate(
          'order',
          first.start,
          second.end - 1,
          written(second) + between(first.end - 1, second.start) + written(first),
        );
      }
      const last = children.at(-1);
      if (
        !/^(if|for|while|synchronized)$/.test(kind) ||
        braces.length < 2 ||
        !acts(last) ||
        tokens[braces[1]! + 1] === 'else'
      )
        continue;
      mutate('nesting', last.start, braces[1]!, `}${between(last.end - 1, braces[1]!)}${written(last)}`, written(last));
    }
    return found;
  });
}

function spansOf(source: Buffer, { chunk, tokens }: Element): [number, number][] {
  const scanner = new Scanner(source.subarray(chunk.start, chunk.end));
  return tokens.map(() => {
    scanner.next();
    return [chunk.start + scanner.tokenStart, chunk.start + scanner.position];
  });
}

function lineFeeds(text: string): number {
  return text.split('\n').length - 1;
}
