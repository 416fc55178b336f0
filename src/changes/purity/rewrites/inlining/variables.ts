import { STRING } from '../../../../java/jdk.ts';
import { assigns, isName, partner } from '../../../../java/tokens.ts';
import { type Type, typeOf } from '../../../../java/typing.ts';
import { isFinal, mayBeHidden } from '../../comparison/variable-types.ts';
import { fitsUnconverted, isInferredAnew } from '../../evaluation/conversions.ts';
import { comesFirst, failureOf, isThis, type Nature, natureOf } from '../../evaluation/effects.ts';
import { mayBeConstant, mayFold, noticesConstants } from '../../evaluation/folding.ts';
import { isReassigned } from '../../evaluation/stability.ts';
import {
  absorb,
  declaredSlot,
  definedSlot,
  isInferred,
  keysOf,
  mentions,
  type Node,
  parenthesised,
  type Slot,
  spelling,
  type Term,
  typeOfSlot,
  walk,
  walkAll,
} from '../../normal-form/normal-form.ts';

/** Statements that evaluate their expression once, before anything else. */
export const EVALUATED_ONCE = new Set(['simple', 'if', 'switch', 'synchronized']);

/** Values built from other values could otherwise double in length at every step. */
const LONGEST_VALUE = 300;

/** Replaces each chosen variable by its value, wherever that provably evaluates the same things in the same order. */
export function inlineVariables(root: Node, chosen: (slot: Slot) => boolean): void {
  for (const { children } of walk(root).reverse()) {
    for (let at = children.length - 1; at >= 0; at--) {
      const slot = definedSlot(children[at]!);
      const { initialiser, annotations } = slot?.local ?? {};
      if (!slot || !initialiser || annotations!.length > 0 || !chosen(slot)) continue;
      // A later `case` can see a variable without running its definition.
      if (slot.local.statement.parent?.kind === 'case' && slot.local.uses.at(-1)! >= slot.local.statement.parent.end)
        continue;
      inlineDefinition(children, at, () => typeOf(slot.frame.program, slot.frame.element, initialiser));
    }
  }
}

/** Inlines the definition at `at` into the nodes after it, and says whether it could. */
export function inlineDefinition(nodes: Node[], at: number, valueType: () => Type | null): boolean {
  const definition = nodes[at]!;
  const slot = definedSlot(definition)!;
  const value = definition.terms.slice(2, -1);
  if (isReassigned(slot) || value[0]?.key === '{' || value.length > LONGEST_VALUE) return false;
  const later = walkAll(nodes.slice(at + 1));
  const users = later.filter((node) => mentions(node, slot));
  const { frame, local } = slot;
  const folded = isFinal(slot) && local.role !== 'parameter' && mayBeConstant(frame.element, local);
  const folds = !folded && mayFold(value.map(spelling));
  if (mayBeHidden(slot) || (folds && noticesConstants(frame.program, frame.element, local.uses))) return false;
  if (dependsOnItsClass(value) && isUsedInInnerClass(later, slot)) return false;
  const nature = natureOf(value, typeOfSlot(slot));
  const droppable = nature === 'constant' && slot.local.role === 'parameter';
  if (users.length === 0 ? !droppable : !isTimely(nodes, at, users, nature)) return false;
  const fits = ({ terms }: Node): boolean =>
    usesOf(terms, slot).every((use) => fitsUnconverted(typeOfSlot(slot), valueType(), terms, use, use + 1));
  const swells = users.some(({ terms }) => usesOf(terms, slot).length > 1 && terms.length > LONGEST_VALUE);
  if (swells || losesIdentity(slot, value, users) || (!isInferred(slot) && !users.every(fits))) return false;
  const reinferred = ({ terms }: Node): boolean =>
    usesOf(terms, slot).some((use) => isInferredAnew(value, terms, use, use + 1));
  if (users.some(reinferred) && !valueType()) return false;
  for (const user of users) {
    user.terms = user.terms.flatMap((term) => (term.slot === slot ? parenthesised(value) : term));
    absorb(user, definition.sites);
  }
  nodes.splice(at, 1);
  slot.frame.slots.delete(slot.local);
  return true;
}

/** `this` and a field's simple name can mean something else inside an anonymous class. */
function dependsOnItsClass(value: readonly Term[]): boolean {
  return value.some(
    (term, at) => isThis(term) || (isName(term.key) && value[at - 1]?.key !== '.' && value[at + 1]?.key !== '.'),
  );
}

function isUsedInInnerClass(nodes: readonly Node[], slot: Slot): boolean {
  return walkAll(nodes.filter(({ kind }) => kind === 'class')).some((node) => mentions(node, slot));
}

/** A string that is joined twice is two objects, which `==` tells apart. */
function losesIdentity(slot: Slot, value: readonly Term[], users: readonly Node[]): boolean {
  if (slot.local.uses.length < 2 || !value.some(({ key }) => key === '+') || typeOfSlot(slot)?.name !== STRING)
    return false;
  return users.some(({ terms }) =>
    usesOf(terms, slot).some((use) => [terms[use - 1], terms[use + 1]].some((term) => /^[=!]=$/.test(term?.key ?? ''))),
  );
}

function isTimely(nodes: readonly Node[], at: number, users: readonly Node[], nature: Nature): boolean {
  if (nature === 'constant') return true;
  const slot = definedSlot(nodes[at]!)!;
  const value = nodes[at]!.terms.slice(2, -1);
  const [user] = users as [Node];
  const passed = nodes.slice(at + 1, nodes.indexOf(user));
  if (users.length > 1 || !nodes.includes(user) || !passed.every(declaresConstant)) return false;
  const uses = usesOf(user.terms, slot);
  const keys = keysOf(user.terms);
  const iterable = user.kind === 'for' && !keys.includes(';') && partner(keys, 1) > uses.at(-1)!;
  if (!EVALUATED_ONCE.has(user.kind) && !iterable) return false;
  if (nature === 'effect' && (uses.length > 1 || readsAssigned(user.terms.slice(0, uses[0]), value))) return false;
  return comesFirst(user.terms, uses.at(-1)!, nature, failureOf(value, typeOfSlot(slot)));
}

/** Whether the terms read a variable that the value may assign. */
export function readsAssigned(terms: readonly Term[], value: readonly Term[]): boolean {
  const keys = keysOf(value);
  if (!keys.some((_, at) => assigns(keys, at))) return false;
  return terms.some(({ slot }, at) => slot && terms[at + 1]?.key !== '=' && value.some((term) => term.slot === slot));
}

/** Nothing can tell when a new variable got a value that never changes. */
function declaresConstant(node: Node): boolean {
  const slot = definedSlot(node);
  const fresh = slot?.local.role === 'parameter' ? slot.place === null : declaredSlot(node) !== null;
  return fresh && natureOf(node.terms.slice(2, -1), typeOfSlot(slot!)) === 'constant';
}

function usesOf(terms: readonly Term[], slot: Slot): number[] {
  return terms.flatMap((term, at) => (term.slot === slot ? at : []));
}
