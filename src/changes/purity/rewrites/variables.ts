import { partner } from '../../../java/tokens.ts';
import { type Type, typeOf, variableType } from '../../../java/typing.ts';
import { isFinal, mayBeHidden, wouldFoldVisibly } from '../declarations.ts';
import { comesFirst, isReassigned, type Nature, natureOf } from '../effects.ts';
import { absorb, definedSlot, keysOf, type Node, parenthesised, type Slot, type Term, walk } from '../normal-form.ts';
import { fitsUnconverted } from './conversions.ts';

/** Statements that evaluate their expression once, before anything else. */
const EVALUATED_ONCE = new Set(['simple', 'if', 'switch', 'synchronized']);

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
  const users = nodes
    .slice(at + 1)
    .flatMap((node) => walk(node).filter(({ terms }) => terms.some((term) => term.slot === slot)));
  if (mayBeHidden(slot) || (!isFinal(slot) && wouldFoldVisibly(slot))) return false;
  const nature = natureOf(value);
  if (
    users.length === 0 ? nature !== 'constant' || slot.local.role !== 'parameter' : !isTimely(nodes, at, users, nature)
  ) {
    return false;
  }
  const { program, element } = slot.frame;
  const inferred = slot.local.type && element.tokens[slot.local.type.start] === 'var';
  const fits = ({ terms }: Node): boolean =>
    usesOf(terms, slot).every((use) =>
      fitsUnconverted(variableType(program, element, slot.local), valueType(), terms, use, use + 1),
    );
  const swells = users.some(({ terms }) => usesOf(terms, slot).length > 1 && terms.length > LONGEST_VALUE);
  if (swells || (!inferred && !users.every(fits))) return false;
  for (const user of users) {
    user.terms = user.terms.flatMap((term) => (term.slot === slot ? parenthesised(value) : term));
    absorb(user, definition.sites);
  }
  nodes.splice(at, 1);
  slot.frame.slots.delete(slot.local);
  return true;
}

function isTimely(nodes: readonly Node[], at: number, users: readonly Node[], nature: Nature): boolean {
  if (nature === 'constant') return true;
  const slot = definedSlot(nodes[at]!)!;
  const value = nodes[at]!.terms.slice(2, -1);
  const [user] = users as [Node];
  const passed = nodes.slice(at + 1, nodes.indexOf(user));
  if (users.length > 1 || !nodes.includes(user) || !passed.every((node) => staysOutOfTheWay(node, value))) return false;
  const uses = usesOf(user.terms, slot);
  const keys = keysOf(user.terms);
  const iterable = user.kind === 'for' && !keys.includes(';') && partner(keys, 1) > uses.at(-1)!;
  // A variable that the value assigns could be read on either side of it.
  const assigned =
    nature === 'effect' &&
    value.some(
      (term) =>
        term.slot &&
        isReassigned(term.slot) &&
        user.terms.some((each, i) => each.slot === term.slot && i < uses[0]! && keys[i + 1] !== '='),
    );
  if (assigned || (nature === 'effect' && uses.length > 1) || !(EVALUATED_ONCE.has(user.kind) || iterable))
    return false;
  return comesFirst(user.terms, uses.at(-1)!, nature);
}

function staysOutOfTheWay(node: Node, value: readonly Term[]): boolean {
  const slot = definedSlot(node);
  return slot !== null && !value.some((term) => term.slot === slot) && natureOf(node.terms.slice(2, -1)) === 'constant';
}

function usesOf(terms: readonly Term[], slot: Slot): number[] {
  return terms.flatMap((term, at) => (term.slot === slot ? at : []));
}
