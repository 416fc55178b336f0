// A call that is still made has lost the `catch` that kept its exception from the callers.
import { descendants } from '../../java/tree.ts';
import { catchesAround, caughtBy } from './exits.ts';
import { isDeferred } from './flow.ts';
import { keptCalls, LOGGING } from './kept-code.ts';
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

/** The reverse: a new `catch` ends an exception that reached the callers. */
export function swallowed(flows: Flows): Difference[] {
  const { before, after } = flows;
  if (after.all('catch').length <= before.all('catch').length || before.reaches(HANDLING, after)) return [];
  for (const { was, now } of keptCalls(flows)) {
    const at = catchesAround(now).find(({ node }) => descendants(node, 'throw').length === 0);
    if (!at || isDeferred(now) || isDeferred(was)) continue;
    // One that is passed on, other than to a log, may be thrown there.
    const isPassedOn = descendants(at.node.body, 'call', 'new', 'assignment').some(
      (node) =>
        node.kind !== 'call' || (!/^(get\w+|toString|is\w+Enabled)$/.test(node.name) && !LOGGING.test(node.name)),
    );
    if (!isPassedOn) return [{ kind: 'swallows', at, exception: caughtBy(at)[0]! }];
  }
  return [];
}

const UNCHECKED =
  /^(Throwable|(Runtime|Illegal\w+|NumberFormat|NullPointer|ClassCast|\w*IndexOutOfBounds|Arithmetic|Security|UnsupportedOperation|DateTime\w*)?Exception)$/;
