// Which callers a difference matters to. All of it may throw `Pending`.
import { fileKind } from '../../builds/file-kinds.ts';
import { comparedWithNull, isDereferenced, isNull } from '../../changes/behaviour/conditions.ts';
import { catchesAround, caughtBy } from '../../changes/behaviour/exits.ts';
import { givesNull } from '../../changes/behaviour/null-results.ts';
import type { Difference, Step } from '../../changes/behaviour/types.ts';
import type { Context } from '../../changes/purity/context.ts';
import { groupBy } from '../../collections.ts';
import { hasBody } from '../../java/elements.ts';
import { isWritten } from '../../java/locals.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, nodeAt, treeOf } from '../../java/tree.ts';
import { overriddenBy, overridersOf } from '../../references/hierarchy.ts';
import { usersOf } from '../../references/users.ts';
import { quoted } from '../../words.ts';

/** What a caller does that counts on the old behaviour. */
interface Habit {
  /** For one caller, and for several. */
  verbs: [string, string];
  isShownBy(call: Step): boolean;
}

export interface Callers {
  /** One use in each production member that is known to use the element. */
  all: Step[];
  relying: Step[];
  /** Whether there are some, and each is ready for the difference. */
  areReady: boolean;
  verbs: [string, string] | null;
}

const MODIFYING = /^(add|addAll|put|putAll|putIfAbsent|remove|removeAll|removeIf|retainAll|clear|set|sort)$/;

export function callersAffected(context: Context, element: Element, difference: Difference): Callers {
  const program = context.after;
  const uses = [element, ...declarationsOf(program, element)]
    .flatMap((each) => usersOf(program, each) ?? [])
    .filter(({ resolved, user }) => resolved && user !== element && fileKind(user.file.path) === 'production')
    .map(({ user, token }): Step => ({ element: user, node: nodeAt(user, token), via: null }));
  const habit = habitOf(difference);
  const onePerUser = (steps: Step[]): Step[] =>
    [...groupBy(steps, (step) => step.element).values()].map(([first]) => first!);
  return {
    all: onePerUser(uses),
    areReady: uses.length > 0 && uses.every((use) => isReady(context, use, difference)),
    relying: habit ? onePerUser(uses.filter(habit.isShownBy)) : [],
    verbs: habit?.verbs ?? null,
  };
}

/** The abstract methods that only this one implements. A call of any other may well run different code. */
function declarationsOf(program: Program, method: Element): Element[] {
  if (method.kind !== 'method') return [];
  return overriddenBy(program, method).filter((each) => !hasBody(each) && overridersOf(program, each)?.length === 1);
}

function isReady(context: Context, use: Step, difference: Difference): boolean {
  if (difference.kind === 'returns-null') return TESTS_FOR_NULL.isShownBy(use);
  // The test may have moved out to the caller.
  const isEdited = !context.other(use.element) || context.pairOf(use.element)?.identical === false;
  return (difference.kind === 'null-check' || difference.kind === 'unguarded') && isEdited;
}

function habitOf(difference: Difference): Habit | null {
  switch (difference.kind) {
    case 'throws':
      if (difference.was && givesNull(difference.was)) return TESTS_FOR_NULL;
      return passesNull(difference.parameter);
    case 'null-check':
    case 'dereferences':
      return passesNull(difference.parameter);
    case 'no-longer-null':
      return TESTS_FOR_NULL;
    case 'returns-null':
      return USES_UNCHECKED;
    case 'throws-another':
      return catches(difference.old, difference.exception);
    case 'no-longer-throws':
      return difference.returns && givesNull(difference.returns) ? USES_UNCHECKED : catches(difference.exception, null);
    case 'swallows':
      return catches(difference.exception, null);
    case 'unmodifiable':
      return MODIFIES;
    default:
      return null;
  }
}

const TESTS_FOR_NULL: Habit = {
  verbs: ['still tests for null', 'still test for null'],
  isShownBy: (call) => usesOfResult(call).some((use) => comparedWithNull(use.parent!)),
};

const USES_UNCHECKED: Habit = {
  verbs: ['uses the result without a test for null', 'use the result without a test for null'],
  isShownBy(call) {
    const uses = usesOfResult(call);
    const first = uses.length > 1 ? uses[1] : uses[0];
    return !!first && isDereferenced(first) && !isTestedBefore(call);
  },
};

const MODIFIES: Habit = {
  verbs: ['modifies the result', 'modify the result'],
  isShownBy: (call) =>
    usesOfResult(call).some(
      (use) => use.parent?.kind === 'call' && use.parent.receiver === use && MODIFYING.test(use.parent.name),
    ),
};

function passesNull(parameter: number | null): Habit | null {
  if (parameter === null) return null;
  return {
    verbs: ['passes null', 'pass null'],
    isShownBy: ({ node }) => 'arguments' in node && !!node.arguments[parameter] && isNull(node.arguments[parameter]),
  };
}

function catches(old: string, current: string | null): Habit {
  return {
    verbs: [`still catches ${quoted(old)}`, `still catch ${quoted(old)}`],
    isShownBy(call) {
      const caught = catchesAround(call).flatMap(caughtBy);
      return caught.includes(old) && !BROAD.test(old) && !caught.some((name) => name === current);
    },
  };
}

/** So much else throws these that catching one says nothing about a given call. */
const BROAD = /^(Throwable|(Runtime|IO)?Exception)$/;

/** The call itself, and then the uses of the variable that holds its result. */
function usesOfResult(call: Step): Node[] {
  const { element, node } = call;
  if (node.kind !== 'call') return [];
  const local = node.parent?.kind === 'variable' ? node.parent.local : null;
  if (!local) return [node];
  const reassigned = local.uses.findIndex((use) => isWritten(element.tokens, use));
  return [node, ...local.uses.slice(0, reassigned < 0 ? undefined : reassigned).map((use) => nodeAt(element, use))];
}

/** As in `if (find() != null) find().run()`. */
function isTestedBefore({ element, node }: Step): boolean {
  return descendants(treeOf(element), 'binary').some((test) => {
    const operand = comparedWithNull(test);
    return operand?.kind === 'call' && node.kind === 'call' && operand.name === node.name;
  });
}
