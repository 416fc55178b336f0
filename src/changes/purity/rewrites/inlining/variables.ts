import { STRING } from '../../../../java/jdk.ts';
import { words } from '../../../../java/tokens.ts';
import { isPrimitive, type Type } from '../../../../java/typing.ts';
import { isVirtual } from '../../../../references/hierarchy.ts';
import { overloadOf } from '../../bindings/overloads.ts';
import { isFinal, mayBeHidden } from '../../comparison/variable-types.ts';
import { fitsUnconverted, isInferredAnew, mayTakeTargetType, movedType } from '../../evaluation/conversions.ts';
import { comesFirst, earlierTerms, failureOf, isAssignment, type Nature, natureOf } from '../../evaluation/effects.ts';
import { mayBeConstant, noticesConstants } from '../../evaluation/folding.ts';
import { bindingOf, isReassigned } from '../../evaluation/stability.ts';
import { converts, joins, mayBeBoxed, mayFold } from '../../evaluation/values.ts';
import {
  absorb,
  assignmentIn,
  declaredSlot,
  definedSlot,
  isInferred,
  matches,
  mentions,
  NONE,
  type Node,
  type NormalForm,
  type Slot,
  slotsOf,
  subterms,
  type Term,
  typeOfSlot,
  walk,
  walkAll,
} from '../../normal-form/normal-form.ts';
import { calleeOf, type Place, rewriteTerms, usesIn } from '../../normal-form/places.ts';

/** Statements that evaluate their expression once, before anything else. */
export const EVALUATED_ONCE = words('simple return throw yield if switch synchronized forEach');

/** Values built from other values could otherwise double in size at every step. */
const MOST_TERMS = 200;

/** Replaces each variable that only one version has by its value, where that evaluates the same things in the same order. */
export function inlineSurplusVariables(...forms: NormalForm[]): void {
  const names = forms.map((form) => new Set(slotsOf(form).map(({ local }) => local.name)));
  for (const [side, { root, dropped }] of forms.entries()) {
    for (const { children } of walk(root).reverse()) {
      for (let at = children.length - 1; at >= 0; at--) {
        const local = definedSlot(children[at]!)?.local;
        if (!local?.initialiser || local.annotations.length > 0 || names[1 - side]!.has(local.name)) continue;
        // A later `case` can see a variable without running its definition.
        const { parent } = local.statement;
        if (parent?.kind !== 'case' || local.uses.at(-1)! < parent.end) inlineDefinition(children, at, dropped);
      }
    }
  }
}

/** Inlines the definition at `at` into the nodes after it, if it can. */
export function inlineDefinition(nodes: Node[], at: number, dropped: Set<Slot>): void {
  const definition = nodes[at]!;
  const slot = definedSlot(definition)!;
  const value = assignmentIn(definition)![1];
  if (isReassigned(slot) || value.kind === 'array' || subterms([value]).length > MOST_TERMS) return;
  const later = walkAll(nodes.slice(at + 1));
  const users = later.filter((node) => mentions(node, slot));
  const { frame, local } = slot;
  const folded = isFinal(slot) && local.role !== 'parameter' && mayBeConstant(frame.element, local);
  const folds = !folded && mayFold(value);
  if (mayBeHidden(slot) || (folds && noticesConstants(frame.program, frame.element, local.uses))) return;
  if (dependsOnItsClass(value) && isUsedInInnerClass(later, slot)) return;
  const type = typeOfSlot(slot);
  const nature = natureOf(value, type);
  if (users.length === 0 && local.role === 'variable' && isCallOnly(value, type)) {
    definition.terms = [value];
    dropped.add(slot);
    return;
  }
  const droppable = nature === 'constant' && local.role === 'parameter';
  if (users.length === 0 ? !droppable : !isTimely(nodes, at, users, nature)) return;
  const uses = users.flatMap((user) => usesIn(user, slot));
  const swells = users.some((user) => usesIn(user, slot).length > 1 && subterms(user.terms).length > MOST_TERMS);
  if (swells || losesIdentity(slot, value, uses) || uses.some((use) => isInferredAnew(value, use))) return;
  const keepsType = isInferred(slot) && value.kind !== 'switchExpression';
  const misfits = keepsType ? [] : uses.filter((use) => !fitsUnconverted(type, movedType(value), use));
  if (!misfits.every((use) => onlyChoosesOverload(type, value, use))) return;
  const pinned = new Set(misfits.map((use) => calleeOf(use)!.source));
  for (const user of users) {
    rewriteTerms(user, (term) => {
      if (term.slot === slot) return value;
      const rewritten = withoutThis(term, value);
      return pinned.has(term.source) ? { ...(rewritten ?? term), pinned: true } : rewritten;
    });
    absorb(user, definition.sites);
  }
  nodes.splice(at, 1);
  dropped.add(slot);
}

/** Whether the value's type can matter only to the choice of an overload, which the comparison can check. */
function onlyChoosesOverload(declared: Type | null, value: Term, use: Place): boolean {
  const [actual, callee] = [movedType(value), calleeOf(use)];
  if (!declared || !actual || converts(declared) || converts(actual) || mayTakeTargetType(value)) return false;
  return callee !== null && overloadOf(callee) !== null;
}

/** A call on a variable that stood for `this`, as it is written without the variable. */
function withoutThis(term: Term, value: Term): Term | null {
  if (term.kind !== 'call' || term.parts[0] !== value || value.source?.kind !== 'this' || value.source.qualifier)
    return null;
  // A private method is not inherited, so its simple name may mean the enclosing object's.
  const binding = bindingOf(term);
  const isInherited = binding?.kind === 'members' && binding.members.every((each) => isVirtual(each));
  return isInherited ? { ...term, parts: term.parts.with(0, NONE) } : null;
}

/** Whether a value that nothing reads is a statement that does the same, since the variable did not unbox it. */
function isCallOnly(value: Term, type: Type | null): boolean {
  if (value.kind !== 'call' && (value.kind !== 'new' || value.key.includes('<'))) return false;
  return !mayTakeTargetType(value) && !!type && (!isPrimitive(type) || !mayBeBoxed(value));
}

/** `this` and a member's simple name can mean something else inside an anonymous class. */
function dependsOnItsClass(value: Term): boolean {
  return subterms([value]).some(
    (term) => term.kind === 'this' || term === NONE || (term.kind === 'name' && bindingOf(term)?.kind !== 'type'),
  );
}

function isUsedInInnerClass(nodes: readonly Node[], slot: Slot): boolean {
  return walkAll(nodes.filter(({ kind }) => kind === 'class')).some((node) => mentions(node, slot));
}

/** A string that is joined twice is two objects, which `==` tells apart. */
function losesIdentity(slot: Slot, value: Term, uses: readonly Place[]): boolean {
  if (slot.local.uses.length < 2 || !joins(value) || typeOfSlot(slot)?.name !== STRING) return false;
  return uses.some(({ parent }) => matches(parent?.term, 'binary', '==', '!='));
}

function isTimely(nodes: readonly Node[], at: number, users: readonly Node[], nature: Nature): boolean {
  if (nature === 'constant') return true;
  const slot = definedSlot(nodes[at]!)!;
  const value = assignmentIn(nodes[at])![1];
  const [user] = users as [Node];
  const passed = nodes.slice(at + 1, nodes.indexOf(user));
  if (users.length > 1 || !nodes.includes(user) || !EVALUATED_ONCE.has(user.kind) || !passed.every(declaresConstant))
    return false;
  const uses = usesIn(user, slot);
  if (nature === 'effect' && (uses.length > 1 || readsAssigned(earlierTerms(uses[0]!), [value]))) return false;
  const failure = failureOf(value, typeOfSlot(slot));
  return uses.every((use) => comesFirst(use, nature, failure));
}

/** Whether the terms read a variable that one of the values may assign. */
export function readsAssigned(terms: readonly Term[], values: readonly Term[]): boolean {
  const inside = subterms(values);
  const nested = inside.flatMap(({ body }) => (body ? walk(body).flatMap((node) => subterms(node.terms)) : []));
  const written = [...inside, ...nested].flatMap((term) => (isAssignment(term) ? term.parts[0]! : []));
  return subterms(terms).some(({ slot }) => slot && written.some((term) => term.slot === slot));
}

/** Nothing can tell when a new variable got a value that never changes. */
function declaresConstant(node: Node): boolean {
  const slot = definedSlot(node);
  const fresh = slot?.local.role === 'parameter' ? slot.place === null : declaredSlot(node) !== null;
  return fresh && natureOf(assignmentIn(node)![1], typeOfSlot(slot!)) === 'constant';
}
