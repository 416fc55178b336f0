import { UNBOXED } from '../../../../java/jdk.ts';
import { isNumber } from '../../../../java/tokens.ts';
import { matches, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';

const MIRRORED: Record<string, string> = { '==': '==', '!=': '!=', '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

/** Writes `null == x` as `x == null`, `0 < n` as `n > 0`, and `2 * n` as `n * 2`. */
export function withLiteralLast(term: Term): Term | null {
  const [left, right] = term.parts as [Term, Term];
  if (term.kind !== 'binary' || left.kind !== 'literal' || right.kind === 'literal') return null;
  const commutes = term.key === '*' || (term.key === '+' && isNumber(left.key) && isIntegral(right));
  const key = commutes ? term.key : MIRRORED[term.key];
  return key ? { ...term, key, parts: [right, left] } : null;
}

const OPPOSITE: Record<string, string> = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };

/** The comparison that holds when this one does not. `<` and `>=` are not opposites where a number may be NaN. */
export function opposite(term: Term): Term | null {
  if (term.kind !== 'binary' || !(term.key in OPPOSITE)) return null;
  return matches(term, 'binary', '==', '!=') || term.parts.every(isIntegral)
    ? { ...term, key: OPPOSITE[term.key]! }
    : null;
}

function isIntegral(term: Term): boolean {
  const name = typeOfTerm(term)?.name ?? '';
  return /^(int|long|short|byte|char)$/.test(UNBOXED.get(name) ?? name);
}

/** For a comparison of an `int` with a literal: whether it holds for all values from `least` up, or for all below. */
export function splitsAt(term: Term, least: number): 'above' | 'below' | null {
  const right = term.kind === 'binary' ? term.parts[1]! : null;
  const negative = matches(right ?? undefined, 'unary', '-');
  const literal = negative ? right!.parts[0]! : right;
  if (!matches(literal ?? undefined, 'literal', '0', '1')) return null;
  const value = Number(literal!.key) * (negative ? -1 : 1);
  // The value is never below `least - 1`.
  if (value === least - 1) return /^(>|!=)$/.test(term.key) ? 'above' : /^(<=|==)$/.test(term.key) ? 'below' : null;
  return value !== least ? null : term.key === '>=' ? 'above' : term.key === '<' ? 'below' : null;
}
