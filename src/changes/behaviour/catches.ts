// A call that is still made has lost the `catch` that kept its exception from the callers.
import { descendants } from '../../java/tree.ts';
import { catchesAround, caughtBy } from './exits.ts';
import { isDeferred } from './flow.ts';
import { keptCalls } from './kept-code.ts';
import type { Difference, Flows } from './types.ts';

const HANDLING = /^(catch|onError\w*|exceptionally|recover\w*)$/;

export function catches(flows: Flows): Difference[] {
  const { before, after } = flows;
  if (before.all('catch').length === 0) return [];
  return keptCalls(flows)
    .flatMap(({ was, now }): Difference | [] => {
      const clause = catchesAround(was).find(({ node }) => descendants(node, 'throw').length === 0);
      if (!clause || isDeferred(was) || isDeferred(now) || after.reaches(HANDLING, before)) return [];
      const exception = caughtBy(clause)[0]!;
      // The compiler allows a checked exception's `catch` to go only if nothing throws it, or it is declared.
      const escapes = UNCHECKED.test(exception) || after.method.tokens.includes(exception);
      return escapes ? { kind: 'no-longer-catches', at: now, exception } : [];
    })
    .slice(0, 1);
}

const UNCHECKED =
  /^(Throwable|(Runtime|Illegal\w+|NumberFormat|NullPointer|ClassCast|\w*IndexOutOfBounds|Arithmetic|Security|UnsupportedOperation|DateTime\w*)?Exception)$/;
