import { variableType } from '../../../java/typing.ts';
import { parameterLocals } from '../context.ts';
import { differ, failureOf, natureOf } from '../evaluation/effects.ts';
import { unequalled } from './names.ts';
import type { Term } from './normal-form.ts';
import { boundAt } from './symbols.ts';

/**
 * Puts the arguments of a call to a method whose parameters changed into the order that both versions share. A call for
 * which that could change what is evaluated equals nothing.
 */
export function followParameters(call: Term): Term {
  const frame = call.frame!;
  const { context, program } = frame;
  const { members } = boundAt(frame, call.token);
  const order = context.orders.get(members[0]!);
  const [receiver, ...given] = call.parts as [Term, ...Term[]];
  const refused = { ...call, key: unequalled(frame, call.key) };
  if (members.length > 1 || given.length !== order?.length) return refused;
  const parameters = parameterLocals(members[0]!);
  const types = parameters.map((parameter) => variableType(program, members[0]!, parameter));
  const shuffled = !order.filter((place) => place >= 0).every((place, i, kept) => place > (kept[i - 1] ?? -1));
  const failures = shuffled ? given.map((argument, i) => failureOf(argument, types[i])) : [];
  const movable = given.every((argument, i) => {
    const nature = natureOf(argument, types[i]);
    if (failures.some((other, j) => j !== i && differ(other, failures[i]!))) return false;
    // A new argument is a new decision, even while nothing reads it.
    if (order[i] === -1) return program === context.before && nature === 'constant' && parameters[i]?.uses.length === 0;
    return nature !== 'effect' || !shuffled;
  });
  const shared = given
    .map((argument, i) => ({ argument, place: order[i]! }))
    .filter(({ place }) => place >= 0)
    .sort((a, b) => a.place - b.place);
  return movable ? { ...call, parts: [receiver, ...shared.map(({ argument }) => argument)] } : refused;
}
