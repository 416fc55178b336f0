// Fields that are null where new code uses them. Look-ups may throw `Pending`.
import { isNull } from '../../changes/behaviour/conditions.ts';
import { fieldOf } from '../../changes/behaviour/spelling.ts';
import { bodyOf } from '../../java/body.ts';
import { is, titleOf } from '../../java/elements.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, initialiserOf, type Node, treeOf } from '../../java/tree.ts';
import { quoted } from '../../words.ts';
import type { WarningFinding } from '../types.ts';
import {
  type ChangedMethod,
  type Code,
  calleeOf,
  clears,
  contains,
  isOnThis,
  methodsOf,
  ownField,
  placeOf,
  quote,
  reachedFrom,
  textOf,
  type Write,
  whole,
  writesIn,
} from './code.ts';
import { isLazy } from './guards.ts';
import { failureOf } from './null-uses.ts';

/** Another object's field that is made on demand. A class mostly knows when it has made its own. */
export function lazyFields(program: Program, { before, method, isNew }: ChangedMethod): WarningFinding[] {
  const names = descendants(treeOf(method), 'access').filter(({ receiver }) => receiver.kind !== 'this');
  return names.flatMap((node) => {
    const use = { element: method, node };
    if (!isNew(node) || failureOf(use) !== 'dereferences') return [];
    const field = fieldOf({ program }, { ...use, via: null });
    const made = field && madeOnDemand(program, field);
    if (!made) return [];
    const isSame = (other: Code): boolean => textOf(other) === textOf(use);
    const earlier = before ? descendants(treeOf(before), 'name', 'access') : [];
    if (earlier.some((each) => isSame({ element: before!, node: each }))) return [];
    // Any other use may be a test or an assignment.
    if (names.some((each) => isSame({ element: method, node: each }) && !failureOf({ element: method, node: each })))
      return [];
    if (mayBeMade(use)) return [];
    return {
      type: 'warning',
      key: `${titleOf(method)}:${field.name}:lazy`,
      message: `${quoted(titleOf(method))} dereferences ${quote(use)}, which is null until ${quoted(titleOf(made.element))} makes it.`,
      nextStep: 'Test it for null, unless it is always made first.',
      places: [placeOf(use), placeOf(made)],
    } satisfies WarningFinding;
  });
}

function madeOnDemand(program: Program, field: Element): Write | null {
  if (field.header.form !== 'field' || is(field, 'final') || !field.owner) return null;
  const initialiser = initialiserOf(field);
  if (initialiser && !isNull(initialiser)) return null;
  const users = methodsOf(field.owner).filter(({ tokens }) => tokens.includes(field.name));
  const writes = users
    .flatMap((each) => writesIn(program, each))
    .filter((each) => each.field === field && !clears(each));
  if (writes.length === 0 || !writes.every((write) => isLazy(write) && write.element.header.form === 'method'))
    return null;
  const starting = methodsOf(field.owner).filter(({ header }) => header.form !== 'method');
  const early = starting.flatMap((each) => reachedFrom(program, whole(each)));
  return writes.some(({ element }) => early.includes(element)) ? null : writes[0]!;
}

/** Whether an earlier call on the same object may have made it. */
function mayBeMade({ element, node }: Code<'access'>): boolean {
  const receiver = textOf({ element, node: node.receiver });
  const calls = descendants(treeOf(element), 'call').filter(({ start }) => start < node.start);
  return calls.some((call) => call.receiver && textOf({ element, node: call.receiver }) === receiver);
}

/** A field that is used after a call that sets it to null. */
export function clearedFields(program: Program, { method, isNew }: ChangedMethod): WarningFinding[] {
  const tree = treeOf(method);
  const calls = descendants(tree, 'call').filter(
    (call) => isOnThis(call) && call.parent?.kind === 'expressionStatement',
  );
  const uses = descendants(tree, 'name', 'access').filter((node) => !bodyOf(method).localAt[node.token]);
  if (!uses.some((node) => failureOf({ element: method, node }))) return [];
  return calls.flatMap((call, at) => {
    if (!method.owner?.members.some(({ name, tokens }) => name === call.name && tokens.includes('null'))) return [];
    const callee = calleeOf(program, method, call);
    const writes = callee ? writesIn(program, callee) : [];
    const cleared = writes.filter(({ field }) => writes.every((each) => each.field !== field || clears(each)));
    return cleared.flatMap((write) => {
      const node = uses.find(({ name, start }) => name === write.field.name && start > call.end);
      const use = node && { element: method, node };
      if (!use || !failureOf(use) || ownField(program, use) !== write.field || !(isNew(node) || isNew(call))) return [];
      // The next call may set it again.
      if ((calls[at + 1]?.start ?? Infinity) < node.start || !alwaysPrecedes(call, node)) return [];
      return {
        type: 'warning',
        key: `${titleOf(method)}:${write.field.name}:cleared`,
        message: `${quoted(titleOf(method))} uses ${quoted(textOf(use))} after calling ${quoted(call.name)}, which sets it to null.`,
        nextStep: 'Keep it in a local variable before the call.',
        places: [placeOf(isNew(node) ? use : { element: method, node: call }), placeOf(write)],
      } satisfies WarningFinding;
    });
  });
}

function alwaysPrecedes(call: Node, use: Node): boolean {
  const block = call.parent!.parent!;
  const outer = block.parent;
  if (block.kind !== 'block') return false;
  return contains(block, use) || (outer?.kind === 'try' && !!outer.finaliser && contains(outer.finaliser, use));
}
