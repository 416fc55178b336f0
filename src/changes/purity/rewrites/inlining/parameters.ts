import { sameType } from '../../../../java/typing.ts';
import type { Site } from '../../../matching/types.ts';
import { parameterLocals } from '../../context.ts';
import { isReassigned } from '../../evaluation/stability.ts';
import {
  absorb,
  definition,
  type Frame,
  mentions,
  type Node,
  type Slot,
  slotOf,
  type Term,
  typeOfSlot,
  walkAll,
} from '../../normal-form/normal-form.ts';
import type { Call } from './call-sites.ts';
import { inlineDefinition, readsAssigned } from './variables.ts';

/** Defines each parameter before the body, then inlines those definitions where it can. */
export function passArguments(
  nodes: Node[],
  call: Call,
  callee: Frame,
  sites: Site[],
  target: Slot | null,
  result: Term[] | null,
): void {
  /** The helper cannot change the caller's variable, so its own copy differs only if something changes either. */
  function isSameVariable(parameter: Slot, value: Term[]): boolean {
    const given = value.length === 1 ? value[0]!.slot : null;
    if (!given || (given === target && !result) || !sameType(typeOfSlot(given), typeOfSlot(parameter))) return false;
    const others = call.values.filter((other) => other !== value);
    if (!isReassigned(parameter)) return !others.some((other) => readsAssigned(value, other));
    if (others.flat().some(({ slot }) => slot === given)) return false;
    const handedBack = given === target && result?.length === 1 && result[0]!.slot === parameter;
    return (handedBack && !survivesThrow(given, call)) || isLastUse(value[0]!);
  }

  const parameters = parameterLocals(call.helper).map((local) => slotOf(callee, local));
  for (let i = parameters.length - 1; i >= 0; i--) {
    const [parameter, value] = [parameters[i]!, call.values[i]!];
    if (isSameVariable(parameter, value)) replaceSlot(nodes, parameter, value[0]!.slot!);
    else {
      nodes.unshift(definition(parameter, value, [...sites]));
      inlineDefinition(nodes, 0, () => call.typeOfValue(i));
    }
  }
}

function isLastUse({ slot, frame, token }: Term): boolean {
  const { local } = slot!;
  if (slot!.frame !== frame || local.uses.at(-1) !== token) return false;
  const counter = local.statement.kind === 'for' && local.initialiser !== null;
  return !counter && !frame.element.tokens.slice(local.token, token).some((each) => /^(for|while|do)$/.test(each));
}

/** Whether the variable may still be read after the call has thrown, when it must have its old value. */
export function survivesThrow({ local, frame }: Slot, call: Call): boolean {
  if (frame === call.frame) return frame.element.tokens.slice(local.token, call.token).includes('try');
  return [frame, call.frame].some(({ element }) => element.tokens.includes('try'));
}

/** Where the helper builds its result in a variable of its own, that variable is the caller's. */
export function unify(nodes: Node[], call: Call, result: Slot, target: Slot): void {
  if (nodes.at(-1)!.terms[2]?.slot !== target) {
    if (walkAll(nodes.slice(0, -1)).some((node) => mentions(node, target)) || survivesThrow(target, call)) return;
    if (!sameType(typeOfSlot(result), typeOfSlot(target))) return;
    replaceSlot(nodes, result, target);
  }
  if (nodes.length > 1) absorb(nodes.at(-2)!, nodes.pop()!.sites);
}

function replaceSlot(nodes: readonly Node[], from: Slot, to: Slot): void {
  for (const node of walkAll(nodes)) {
    node.terms = node.terms.map((term) => (term.slot === from ? { ...term, slot: to } : term));
  }
  if (isReassigned(from) || from.local.role === 'variable') to.reassigned = true;
  from.frame.slots.delete(from.local);
}
