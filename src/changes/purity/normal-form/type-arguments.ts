import { declaredType } from '../../../java/elements.ts';
import { isCapitalised, skipTypeArguments } from '../../../java/tokens.ts';
import type { Frame } from './normal-form.ts';

/** Whether the type arguments at `open` are bare wildcards, and the raw type means the same. The run ends at `limit`. */
export function areIdleWildcards({ program, element }: Frame, open: number, limit: number): boolean {
  const { tokens } = element;
  if (tokens[open + 1] !== '?' || !isCapitalised(tokens[open - 1] ?? '')) return false;
  const end = skipTypeArguments(tokens, open);
  if (end === open || !tokens.slice(open + 1, end - 1).every((token) => token === '?' || token === ',')) return false;
  const isCast = end < limit && tokens[end] === ')';
  // A raw type erases the types of all its members, even those that do not mention its variables.
  const members = program.type(tokens[open - 1]!, element).element?.members ?? [];
  return !isCast && !members.some((member) => hasFixedArguments(declaredType(member)));
}

function hasFixedArguments(type: readonly string[]): boolean {
  return (
    type.includes('<') &&
    type.slice(type.indexOf('<')).some((token) => /[a-z]/.test(token) && token !== 'extends' && token !== 'super')
  );
}
