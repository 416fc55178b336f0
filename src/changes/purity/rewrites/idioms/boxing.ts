import { UNBOXED } from '../../../../java/jdk.ts';
import { bindingOf } from '../../evaluation/stability.ts';
import { isNamed } from '../../evaluation/values.ts';
import { calls, isInferred, made, matches, spelling, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import { type Place, targetOf } from '../../normal-form/places.ts';
import { resultTypeOf } from '../flow.ts';
import { ownerOf } from './static-calls.ts';

/** Drops `Integer.valueOf(n)`, `n.intValue()` and their like where an assignment or a `return` does the same. */
export function withoutBoxing(term: Term, place: Place): Term | null {
  const name = spelling(term);
  if (!/^(valueOf|\w+Value|TRUE|FALSE)$/.test(name)) return null;
  const wanted = wantedType(place);
  if (term.kind !== 'call') {
    const binding = term.parts.every((part) => bindingOf(part)?.kind === 'type') ? bindingOf(term) : null;
    const isConstant = binding?.kind === 'foreign' && binding.owner === 'java.lang.Boolean' && /^[TF]/.test(name);
    return isConstant && /^([bB]oolean|Object)$/.test(wanted) ? made('literal', name.toLowerCase()) : null;
  }
  const operand = term.parts.at(-1)!;
  if (name === 'valueOf') {
    const box = term.parts.length === 2 ? ownerOf(term) : null;
    const boxes = !!box && (wanted === 'Object' || box === `java.lang.${wanted}`);
    return boxes && isNamed(typeOfTerm(operand), UNBOXED.get(box) ?? '') && operand.kind !== 'switchExpression'
      ? operand
      : null;
  }
  const type = calls(term, name) ? typeOfTerm(operand) : null;
  const primitive = type?.dimensions === 0 ? UNBOXED.get(type.name) : undefined;
  const isOperand = matches(place.parent?.term, 'binary', '-', '*', '/', '%', '<', '>', '<=', '>=', '&&', '||');
  return name === `${primitive}Value` && (wanted === primitive || isOperand) ? operand : null;
}

/** The simple name of the type that the value is converted to; empty if there is none. */
function wantedType(place: Place): string {
  const target = targetOf(place);
  if (!target) return (!place.parent && place.node.kind === 'return' && resultTypeOf(place.node)) || '';
  const type = isInferred(target.slot) ? null : typeOfTerm(target);
  return type?.dimensions === 0 ? type.name.replace('java.lang.', '') : '';
}
