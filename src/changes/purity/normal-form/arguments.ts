import { argumentsAt, partner } from '../../../java/tokens.ts';
import { type Type, variableType } from '../../../java/typing.ts';
import { parameterLocals } from '../context.ts';
import { differ, failureOf, natureOf } from '../evaluation/effects.ts';
import { keysOf, made, type Term } from './normal-form.ts';
import { boundAt } from './symbols.ts';

/**
 * Puts the arguments of calls to methods whose parameters changed into the order that both versions share. A call for
 * which that could change what is evaluated gets a key of its own, and so equals nothing.
 */
export function followParameters(terms: Term[]): Term[] {
  for (let at = terms.length - 1; at >= 0; at--) {
    const term = terms[at]!;
    if (!term.frame || !term.key.startsWith('M:')) continue;
    const { context } = term.frame;
    const { members } = boundAt(term.frame, term.token);
    const order = members.map((member) => context.orders.get(member)).find(Boolean);
    if (!order) continue;
    const keys = keysOf(terms);
    const given =
      keys[at + 1] === '(' ? argumentsAt(keys, at + 1).map(({ start, end }) => terms.slice(start, end)) : null;
    const parameters = parameterLocals(members[0]!);
    const isOld = term.frame.program === context.before;
    const shuffled = !order.filter((place) => place >= 0).every((place, i, kept) => place > (kept[i - 1] ?? -1));
    const typeOf = (i: number): Type | null =>
      parameters[i] ? variableType(term.frame!.program, members[0]!, parameters[i]) : null;
    const failures = shuffled ? (given ?? []).map((argument, i) => failureOf(argument, typeOf(i))) : [];
    const movable = given?.every((argument, i) => {
      const nature = natureOf(argument, typeOf(i));
      if (failures.some((other, j) => j !== i && differ(other, failures[i]!))) return false;
      // A new argument is a new decision, even while nothing reads it.
      if (order[i] === -1) return isOld && nature === 'constant' && parameters[i]?.uses.length === 0;
      return nature !== 'effect' || !shuffled;
    });
    if (members.length > 1 || !movable || given!.length !== order.length) {
      term.key += isOld ? ' as before' : ' as after';
      continue;
    }
    const shared = given!
      .map((argument, i) => ({ argument, place: order[i]! }))
      .filter(({ place }) => place >= 0)
      .sort((a, b) => a.place - b.place);
    const list = shared.flatMap(({ argument }, i) => (i > 0 ? [made(','), ...argument] : argument));
    terms.splice(at + 2, partner(keys, at + 1) - at - 2, ...list);
  }
  return terms;
}
