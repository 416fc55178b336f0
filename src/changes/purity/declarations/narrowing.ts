import { declaredType, parametersOf } from '../../../java/elements.ts';
import { erasure, typeTokens } from '../../../java/header.ts';
import type { Element } from '../../../java/source-file.ts';
import { readable } from '../../../java/tokens.ts';
import { quoted } from '../../../words.ts';
import type { Doubt } from '../verdicts.ts';

const NARROWEST_FIRST = ['byte', 'short', 'int', 'long', 'float', 'double'];

/** A doubt if the type is a narrower number than it was. */
export function narrowed(name: string, old: string, current: string): Doubt | undefined {
  const [from, to] = [old, current].map((type) => NARROWEST_FIRST.indexOf(type)) as [number, number];
  if (to < 0 || to >= from) return undefined;
  return {
    kind: 'type',
    difference: `${quoted(readable(name))} is now ${quoted(current)}, which holds less than ${quoted(old)}`,
  };
}

/** A doubt if a member's type, or one of its parameters', is narrower than it was. */
export function narrowing(before: Element, after: Element): Doubt | undefined {
  const parameters = parametersOf(after).map((parameter) => {
    const old = parametersOf(before).find(({ name }) => name === parameter.name);
    return (
      old && narrowed(old.name, erasure(typeTokens(before.tokens, old)), erasure(typeTokens(after.tokens, parameter)))
    );
  });
  return narrowed(after.name, erasure(declaredType(before)), erasure(declaredType(after))) ?? parameters.find(Boolean);
}
