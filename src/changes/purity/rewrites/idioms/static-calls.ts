import { bindingOf } from '../../evaluation/stability.ts';
import { made, NONE, spelling, type Term } from '../../normal-form/normal-form.ts';

/** The library's class whose static method a call or a method reference names; null if it has a receiver to evaluate. */
export function ownerOf(term: Term): string | null {
  const receiver = term.parts[0]!;
  const binding = bindingOf(receiver === NONE ? term : receiver);
  if (receiver === NONE) return binding?.kind === 'foreign' ? binding.owner : null;
  return binding?.kind === 'type' && !binding.type.element ? binding.type.name : null;
}

/** The function that compares its argument with null. */
export function nullTest(operator: string): Term {
  return made('methodReference', `${operator} null`, NONE);
}

/** Writes `Objects.isNull(x)` as `x == null`, and `Objects::isNull` as the function that does so. */
export function asNullTest(term: Term): Term | null {
  const name = spelling(term);
  if ((name !== 'isNull' && name !== 'nonNull') || !/^(call|methodReference)$/.test(term.kind)) return null;
  const operator = name === 'isNull' ? '==' : '!=';
  if (ownerOf(term) !== 'java.util.Objects') return null;
  return term.kind === 'call' ? made('binary', operator, term.parts[1]!, made('literal', 'null')) : nullTest(operator);
}
