import { isCreated } from './names.ts';

// These need no syntax tree, so they suit questions that are asked of every edited statement in a history.

/** Whether the name at `at` is followed by its arguments or parameters. */
export function hasArguments(tokens: readonly string[], at: number): boolean {
  return tokens[at + 1] === '(';
}

/** Whether the name at `at` is that of a method: called, declared or referred to. */
export function namesMethod(tokens: readonly string[], at: number): boolean {
  return isReferredTo(tokens, at) || (hasArguments(tokens, at) && !isCreated(tokens, at));
}

/** Whether the name at `at` is that of a method reference. */
export function isReferredTo(tokens: readonly string[], at: number): boolean {
  return tokens[at - 1] === '::';
}
