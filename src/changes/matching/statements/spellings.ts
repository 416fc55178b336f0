import { bodyOf } from '../../../java/body.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Statement } from '../../../java/statements.ts';
import { indexesOf, spellOut } from '../differences.ts';
import type { Side } from './statement-similarity.ts';

/** Longer values and functions are not spelled out where they are used. */
const LONGEST_VALUE = 60;
const LONGEST_FUNCTION = 120;

/**
 * An element's statements, spelled to be compared with its other version. A variable whose name that version lacks
 * was perhaps renamed, so one spelling hides the name; or extracted or inlined, so the second has its value.
 */
export function sideOf(element: Element, other: Element): Side {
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
    const all = kind !== 'member' && children.some(isFunction) && end - start <= LONGEST_FUNCTION;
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
