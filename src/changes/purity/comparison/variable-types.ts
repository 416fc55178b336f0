import { findMembers } from '../../../java/binding.ts';
import type { Variable } from '../../../java/header.ts';
import { isCollection } from '../../../java/jdk.ts';
import { innerClassesAt, scopesAt } from '../../../java/scopes.ts';
import type { Element } from '../../../java/source-file.ts';
import { PRIMITIVES, spell, words } from '../../../java/tokens.ts';
import { type NodeOf, nodeAt, withoutParentheses } from '../../../java/tree.ts';
import { typeOf, variableType } from '../../../java/typing.ts';
import { mayInherit } from '../bindings/inner-classes.ts';
import { choosesOverload, fitsUnconverted, isIdentical, mayTakeTargetType } from '../evaluation/conversions.ts';
import { mayBeConstant, noticesConstants } from '../evaluation/folding.ts';
import { converts } from '../evaluation/values.ts';
import { type Frame, type NormalForm, type Slot, typeOfSlot, walk } from '../normal-form/normal-form.ts';
import { usesIn } from '../normal-form/places.ts';
import { textOf } from '../normal-form/terms.ts';

/** A variable's type and annotations in normal form. */
export function declarationText(frame: Frame, variable: Variable): string {
  const annotations = variable.annotations.map((range) => textOf(frame, range)).filter(Boolean);
  return [...annotations.sort(), textOf(frame, variable.type) + ' [ ]'.repeat(variable.dimensions)].join(' ');
}

/** Whether two local variables that are used alike are also declared alike. `forms` are their normal forms. */
export function declaredAlike(before: Slot, after: Slot, forms: readonly [NormalForm, NormalForm]): boolean {
  const slots = [before, after];
  if (before.local.name !== after.local.name && slots.some(mayBeHidden)) return false;
  if (slots.some((slot, i) => forms[i]!.untyped.has(slot) && !slots[1 - i]!.local.type)) return true;
  if (isFinal(before) !== isFinal(after) && slots.some(wouldFoldVisibly)) return false;
  const [old, current] = slots.map(({ frame, local }) => declarationText(frame, local)) as [string, string];
  if (old === 'var' && current === 'var') return createdText(before) === createdText(after);
  if (old === current) return true;
  if (old === 'var') return !!after.local.type && infersAlike(before, after, current, forms[1]);
  if (current === 'var') return !!before.local.type && infersAlike(after, before, old, forms[0]);
  const blind = ({ frame, local }: Slot): boolean => local.uses.every((use) => ignoresElementType(frame.element, use));
  return differsInTypeArguments(before.frame, before.local, old, current) && blind(before) && blind(after);
}

/** The type after the `new` that initialises a variable, whose arguments the normal form may leave out. */
function createdText({ frame, local }: Slot): string {
  const variable = local.initialiser && nodeAt(frame.element, local.token);
  const value = variable?.kind === 'variable' && variable.initialiser && withoutParentheses(variable.initialiser);
  return value && value.kind === 'new' && !value.body ? textOf(frame, value.type) : '';
}

/** Whether `var` gives the variable the type that the other has, or one that none of its uses can tell from it. */
function infersAlike(inferred: Slot, typed: Slot, text: string, { root }: NormalForm): boolean {
  const { frame, local } = inferred;
  if (typed.local.annotations.length > 0 || local.role === 'lambda') return false;
  if (createdText(inferred) === text) return true;
  const declared = typeOfSlot(typed);
  const actual = local.initialiser
    ? typeOfSlot(inferred)
    : typeOf(frame.program, frame.element, { start: local.token, end: local.token + 1 });
  if (isIdentical(declared, actual)) return true;
  if (!declared || converts(declared) || (actual && converts(actual)) || declared.dimensions > 0) return false;
  const [definition, ...others] = walk(root).flatMap((node) => usesIn(node, typed));
  const value = definition?.parent?.term.parts[1];
  if (value?.kind === 'run' || value?.kind === 'token') return false;
  // With no type to aim for, the compiler may pick another constructor, or another class for an array of varargs.
  if (value && (value.kind === 'new' ? value.parts.length > 1 && !actual?.held() : mayTakeTargetType(value)))
    return false;
  const [wanted, given] = [declared.arguments(), actual?.arguments()];
  const widened = wanted.length !== given?.length || !wanted.every((each, i) => isIdentical(each, given[i]!));
  // Other type arguments reach whatever is inferred from a use, such as another `var`.
  if (widened && (wanted.length > 0 || isCollection(declared.name))) return false;
  return others.every((use) => fitsUnconverted(declared, actual, use) && !(widened && choosesOverload(use, true)));
}

/** Whether one side is a raw collection of the JDK, and the other the same with type arguments. */
export function differsInTypeArguments(frame: Frame, variable: Variable, old: string, current: string): boolean {
  const [raw, generic] = old.length < current.length ? [old, current] : [current, old];
  if (!generic.startsWith(`${raw} <`) || !generic.endsWith('>')) return false;
  return isCollection(variableType(frame.program, frame.element, variable)?.name ?? '');
}

const BLIND_METHODS = words(
  'add addAll addElement putAll clear size isEmpty contains containsKey containsValue hasNext',
);

/** Type arguments add casts and can pick other overloads, but only where an element is taken out and given no type. */
export function ignoresElementType(element: Element, use: number): boolean {
  const node = nodeAt(element, use);
  const { parent } = node;
  const isTyped = ({ type }: NodeOf<'variable'>): boolean => !!type && element.tokens[type.start] !== 'var';
  if (node.kind !== 'name' && node.kind !== 'access') return node.kind === 'variable';
  if (parent?.kind === 'forEach') return isTyped(parent.variable);
  if (parent?.kind === 'assignment') return parent.target === node;
  if (parent?.kind === 'binary') return parent.operator === '==' || parent.operator === '!=';
  if (parent?.kind !== 'call' || parent.receiver !== node) return parent?.kind === 'return';
  const around = parent.parent!;
  if (BLIND_METHODS.has(parent.name) || around.kind === 'expressionStatement') return true;
  if (around.kind === 'cast') return !PRIMITIVES.has(spell(element.tokens, around.type));
  return around.kind === 'variable' ? isTyped(around) : around.kind === 'assignment' && around.operator === '=';
}

/** Whether a field could hide the variable: one that an inner class inherits, or any for a pattern's variable. */
export function mayBeHidden({ local, frame: { program, element } }: Slot): boolean {
  const use = { name: local.name, kind: 'field', arity: null } as const;
  const outside = innerClassesAt(element, local.token).length;
  return local.uses.some((at) => {
    const between = innerClassesAt(element, at).length - outside;
    if (between <= 0 && local.role !== 'pattern') return false;
    const scopes = [...scopesAt(program, element, at)];
    return scopes.some(({ hierarchy, self }, depth) => {
      if (depth >= between) return local.role === 'pattern' && findMembers(hierarchy, use, self).kind === 'members';
      return (
        findMembers(hierarchy, use, self).kind === 'members' ||
        hierarchy.foreign.some((type) => mayInherit(type, local.name, false))
      );
    });
  });
}

/** Whether some code can tell if the variable is a constant, as it is when it is `final` or inlined. */
function wouldFoldVisibly({ local, frame: { program, element } }: Slot): boolean {
  return mayBeConstant(element, local) && noticesConstants(program, element, local.uses);
}

export function isFinal({ local }: Slot): boolean {
  return local.modifiers.includes('final');
}
