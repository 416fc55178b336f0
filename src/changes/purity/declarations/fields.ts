import { is, visibilityOf } from '../../../java/elements.ts';
import { hasArguments } from '../../../java/invocations.ts';
import { isCollection } from '../../../java/jdk.ts';
import type { Element } from '../../../java/source-file.ts';
import { isLiteral, isName, PRIMITIVES } from '../../../java/tokens.ts';
import { initialiserOf } from '../../../java/tree.ts';
import { typeOf } from '../../../java/typing.ts';
import type { ElementPair } from '../../matching/types.ts';
import { mayBeConstant, noticesConstantField } from '../evaluation/folding.ts';
import type { Frame } from '../normal-form/normal-form.ts';

/** Whether a field with another name, place or modifier still has the same value at the same times. */
export function keepsField({ before, after, moved }: ElementPair, current: Frame): boolean {
  const constant =
    is(before, 'final') && is(after, 'final') && isSelfContained(current) && !after.tokens.includes('new');
  if (is(before, 'static') !== is(after, 'static') && !constant) return false;
  if (moved && !isSelfContained(current)) return false;
  // A superclass's constructor runs after its own initialisers and before a subclass's.
  const ancestor = current.self === after.owner ? before.owner : after.owner;
  const initialised = !!after.variable?.initialiser && !is(after, 'static') && !constant;
  if (moved && initialised && ancestor && callsItselfWhileBuilt(ancestor)) return false;
  if (is(before, 'final') === is(after, 'final')) return true;
  // Without `final`, another thread may see the field unset.
  if (is(before, 'final')) return false;
  if (noticesConstantField(current.program, after)) return false;
  return !after.variable || !mayBeConstant(after, after.variable) || !mayBeReadEarly(after);
}

function callsItselfWhileBuilt({ members }: Element): boolean {
  const isMethod = ({ header }: Element): boolean => header.form === 'method';
  const names = new Set(members.filter((each) => isMethod(each) && !is(each, 'static')).map(({ name }) => name));
  return members.some(
    (each) => !isMethod(each) && each.tokens.some((token, at) => names.has(token) && hasArguments(each.tokens, at)),
  );
}

/** A constant is folded into its readers, so it has its value even before its initialiser would have run. */
export function mayBeReadEarly(field: Element): boolean {
  const { members } = field.owner ?? field.file;
  const earlier = members.slice(0, members.indexOf(field)).filter((each) => is(each, 'static') === is(field, 'static'));
  const runs = (each: Element): boolean =>
    each.header.form === 'initialiser' || (each.kind === 'field' && each.tokens.includes('('));
  if (earlier.some(runs)) return true;
  if (is(field, 'static')) return visibilityOf(field) !== 'private' && members.some((each) => each.name === '<clinit>');
  return (field.owner?.header.extended.length ?? 0) > 0;
}

/** Whether a field's initialiser gives the same value whenever it runs: literals, or an empty collection. */
export function isSelfContained({ element, program }: Pick<Frame, 'element' | 'program'>): boolean {
  const { variable, tokens } = element;
  if (!variable?.initialiser) return variable !== null;
  const value = tokens.slice(variable.initialiser.start, variable.initialiser.end);
  if (value[0] !== 'new')
    return value.every((token) => isLiteral(token) || PRIMITIVES.has(token) || (!isName(token) && token !== 'this'));
  const creation = initialiserOf(element);
  if (creation?.kind !== 'new' || creation.arguments.length > 0 || creation.body) return false;
  const created = typeOf(program, element, creation)?.name ?? '';
  return isCollection(created) || created === 'java.lang.Object';
}
