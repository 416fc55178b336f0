import { enclosing, nodeAt } from '../../../../java/tree.ts';
import { sameType } from '../../../../java/typing.ts';
import type { Site } from '../../../matching/types.ts';
import { parameterLocals } from '../../context.ts';
import { isReassigned } from '../../evaluation/stability.ts';
import {
  absorb,
  assigning,
  assignmentIn,
  type Frame,
  mentions,
  type Node,
  type Slot,
  slotOf,
  slotTerm,
  subterms,
  type Term,
  typeOfSlot,
  walkAll,
} from '../../normal-form/normal-form.ts';
import { rewriteTerms } from '../../normal-form/places.ts';
import type { Call } from './call-sites.ts';
import { inlineDefinition, readsAssigned } from './variables.ts';

/** A call that is being replaced by its helper's body. */
export interface Expansion {
  call: Call;
  callee: Frame;
  /** The call's statement and the helper's header, for the nodes that depend on them. */
  sites: Site[];
  /** The variable that is given the call's value. */
  target: Slot | null;
  /** The value of the helper's only `return`, if that ends it. */
  result: Term | null;
  dropped: Set<Slot>;
}

/** Defines each parameter before the body, then inlines those definitions where it can. */
export function passArguments(nodes: Node[], { call, callee, sites, target, result, dropped }: Expansion): void {
  /** The helper cannot change the caller's variable, so its own copy differs only if something changes either. */
  function isSameVariable(parameter: Slot, index: number): boolean {
    const value = call.values[index]!;
    const given = value.slot;
    if (!given || (given === target && !result) || !sameType(typeOfSlot(given), typeOfSlot(parameter))) return false;
    const others = call.values.toSpliced(index, 1);
    if (!isReassigned(parameter)) return !readsAssigned([value], others);
    if (subterms(others).some(({ slot }) => slot === given)) return false;
    const handedBack = given === target && result?.slot === parameter;
    return (handedBack && !survivesThrow(given, call)) || isLastUse(value);
  }

  const parameters = parameterLocals(call.helper).map((local) => slotOf(callee, local));
  for (let i = parameters.length - 1; i >= 0; i--) {
    const [parameter, value] = [parameters[i]!, call.values[i]!];
    if (isSameVariable(parameter, i)) {
      // A variable of another name may be the wrong one.
      if (value.slot!.local.name !== parameter.local.name)
        for (const node of walkAll(nodes)) if (mentions(node, parameter)) absorb(node, sites);
      replaceSlot(nodes, parameter, value.slot!, dropped);
    } else {
      nodes.unshift(assigning(slotTerm(parameter), value, sites));
      inlineDefinition(nodes, 0, dropped);
    }
  }
}

function isLastUse({ slot, frame, token, source }: Term): boolean {
  const { local } = slot!;
  if (slot!.frame !== frame || local.uses.at(-1) !== token || !source) return false;
  const loop = enclosing(source, 'for', 'forEach', 'while', 'do');
  const isInside = (body: { start: number; end: number }): boolean =>
    body.start <= local.token && local.token < body.end;
  return !loop || isInside(loop.body) || (loop.kind === 'forEach' && loop.variable.local === local);
}

/** Whether the variable may still be read after the call has thrown, when it must have its old value. */
export function survivesThrow({ local, frame }: Slot, call: Call): boolean {
  if (frame !== call.frame) return [frame, call.frame].some(({ element }) => element.tokens.includes('try'));
  return (enclosing(nodeAt(frame.element, call.token), 'try')?.start ?? -1) > local.token;
}

/** Where the helper builds its result in a variable of its own, that variable is the caller's. */
export function unify(nodes: Node[], { call, dropped }: Expansion, result: Slot, target: Slot): void {
  if (assignmentIn(nodes.at(-1))?.[1].slot !== target) {
    if (walkAll(nodes.slice(0, -1)).some((node) => mentions(node, target)) || survivesThrow(target, call)) return;
    if (dropped.has(result) || !sameType(typeOfSlot(result), typeOfSlot(target))) return;
    replaceSlot(nodes, result, target, dropped);
  }
  if (nodes.length > 1) absorb(nodes.at(-2)!, nodes.pop()!.sites);
}

function replaceSlot(nodes: readonly Node[], from: Slot, to: Slot, dropped: Set<Slot>): void {
  for (const node of walkAll(nodes)) rewriteTerms(node, (term) => (term.slot === from ? { ...term, slot: to } : null));
  if (isReassigned(from) || from.local.role === 'variable') to.reassigned = true;
  dropped.add(from);
}
