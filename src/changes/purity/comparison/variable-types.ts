import { findMembers } from '../../../java/binding.ts';
import type { Variable } from '../../../java/header.ts';
import { isCollection } from '../../../java/jdk.ts';
import { innerClassesAt, scopesAt } from '../../../java/scopes.ts';
import type { Element } from '../../../java/source-file.ts';
import { PRIMITIVES, partner, words } from '../../../java/tokens.ts';
import { receiverOf, sameType, variableType } from '../../../java/typing.ts';
import { mayInherit } from '../bindings/inner-classes.ts';
import { mayBeConstant, noticesConstants } from '../evaluation/folding.ts';
import { type Frame, type Slot, typeOfSlot } from '../normal-form/normal-form.ts';
import { textOf } from '../normal-form/terms.ts';

/** A variable's type and annotations in normal form. */
export function declarationText(frame: Frame, variable: Variable): string {
  const annotations = variable.annotations.map((range) => textOf(frame, range)).filter(Boolean);
  return [...annotations.sort(), textOf(frame, variable.type) + ' [ ]'.repeat(variable.dimensions)].join(' ');
}

/** Whether two local variables that are used alike are also declared alike. */
export function declaredAlike(before: Slot, after: Slot): boolean {
  if (before.local.name !== after.local.name && [before, after].some(mayBeHidden)) return false;
  if ([before, after].some((slot, i) => slot.inferred && ![after, before][i]!.local.type)) return true;
  if (isFinal(before) !== isFinal(after) && [before, after].some(wouldFoldVisibly)) return false;
  const [old, current] = [before, after].map(({ frame, local }) => declarationText(frame, local)) as [string, string];
  if (old === current) return true;
  if (old === 'var' || current === 'var') {
    const [a, b] = [before, after].map(typeOfSlot);
    return sameType(a!, b!) && (a!.held() ? sameType(a!.held(), b!.held()) : !`${old}${current}`.includes('<'));
  }
  const blind = ({ frame, local }: Slot): boolean => local.uses.every((use) => ignoresElementType(frame.element, use));
  return differsInTypeArguments(before.frame, before.local, old, current) && blind(before) && blind(after);
}

/** Whether one side is a raw collection of the JDK, and the other the same with type arguments. */
export function differsInTypeArguments(frame: Frame, variable: Variable, old: string, current: string): boolean {
  const [raw, generic] = old.length < current.length ? [old, current] : [current, old];
  if (!generic.startsWith(`${raw} <`) || !generic.endsWith('>')) return false;
  return isCollection(variableType(frame.program, frame.element, variable)?.name ?? '');
}

const BLIND_METHODS = words(
  'add addAll addElement putAll clear size isEmpty contains containsKey containsValue hasNext',
);

/** Type arguments add casts and can pick other overloads, but only where an element is taken out and given no type. */
export function ignoresElementType({ tokens }: Element, use: number): boolean {
  const [next, method] = [tokens[use + 1]!, tokens[use + 2]!];
  if (next === ')') return tokens[use - 1] === ':' && isTypedLoop(tokens, partner(tokens, use + 1));
  if (next !== '.')
    return next === '=' || next === '==' || next === '!=' || (tokens[use - 1] === 'return' && next === ';');
  if (BLIND_METHODS.has(method)) return true;
  const { start } = receiverOf(tokens, use + 1);
  const end = tokens[use + 3] === '(' ? partner(tokens, use + 3) + 1 : use + 3;
  const cast = tokens[start - 1] === ')' && !PRIMITIVES.has(tokens[start - 2]!) && tokens[end] !== '.';
  const assigned = tokens[start - 1] === '=' && tokens[start - 3] !== 'var';
  return cast || (tokens[end] === ';' && (assigned || ';{}'.includes(tokens[start - 1]!)));
}

function isTypedLoop(tokens: readonly string[], open: number): boolean {
  return tokens[open - 1] === 'for' && !tokens.slice(open, open + 3).includes('var');
}

/** Whether a field could hide the variable: one that an inner class inherits, or any for a pattern's variable. */
export function mayBeHidden({ local, frame: { program, element } }: Slot): boolean {
  const use = { name: local.name, kind: 'field', arity: null } as const;
  const outside = innerClassesAt(element, local.token).length;
  return local.uses.some((at) => {
    const between = innerClassesAt(element, at).length - outside;
    if (between <= 0 && local.role !== 'pattern') return false;
    const scopes = [...scopesAt(program, element, at)];
    return scopes.some(({ hierarchy, self }, depth) => {
      if (depth >= between) return local.role === 'pattern' && findMembers(hierarchy, use, self).kind === 'members';
      return (
        findMembers(hierarchy, use, self).kind === 'members' ||
        hierarchy.foreign.some((type) => mayInherit(type, local.name, false))
      );
    });
  });
}

/** Whether some code can tell if the variable is a constant, as it is when it is `final` or inlined. */
export function wouldFoldVisibly({ local, frame: { program, element } }: Slot): boolean {
  return mayBeConstant(element, local) && noticesConstants(program, element, local.uses);
}

export function isFinal({ local }: Slot): boolean {
  return local.modifiers.includes('final');
}
