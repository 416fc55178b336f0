import { bind } from '../../../java/binding.ts';
import { declaredType, isVarargs, membersNamed, takes } from '../../../java/elements.ts';
import { typeTokens } from '../../../java/header.ts';
import { isCollection } from '../../../java/jdk.ts';
import { innerClassesAt } from '../../../java/scopes.ts';
import { argumentsAt, isCapitalised, isName, partner, skipName, skipTypeArguments } from '../../../java/tokens.ts';
import type { Frame } from './normal-form.ts';

/** Unlike a diamond, this does not equal one that stands where nothing supplies the arguments. */
const AS_TARGET = ['<', 'target', '>'];

/** These keep the comparator of a sorted argument only if its static type says so. */
const SORTED = /Tree|Priority|SkipList|Enum/;

/**
 * What the type arguments at `open` can be written as. Nothing, if even the raw type means the same; a mark, if the
 * variable or the method's result supplies the same ones; null if they must stay.
 */
export function shortenedArguments(frame: Frame, open: number): string[] | null {
  const { program, element } = frame;
  const { tokens } = element;
  const end = skipTypeArguments(tokens, open);
  if (end === open || !isCapitalised(tokens[open - 1] ?? '')) return null;
  if (tokens[open + 1] === '?' && tokens.slice(open + 1, end - 1).every((token) => token === '?' || token === ',')) {
    // A raw type erases the types of all its members, even those that do not mention its variables.
    const members = program.type(tokens[open - 1]!, element).element?.members ?? [];
    return tokens[end] === ')' || members.some((member) => hasFixedArguments(declaredType(member))) ? null : [];
  }
  const created = tokens.lastIndexOf('new', open);
  if (tokens[end] !== '(' || created < 0 || skipName(tokens, created + 1) !== open) return null;
  const targeted = tokens[created - 1] === 'return' || (tokens[created - 1] === '=' && tokens[created - 3] !== 'var');
  if (!targeted || tokens[partner(tokens, end) + 1] !== ';') return null;
  if (hasOneConstructor(frame, created, open, argumentsAt(tokens, end).length)) return [];
  const target = targetType(frame, created - 1);
  const supplied = target.includes('<') ? target.slice(target.indexOf('<')) : [];
  const diamond = end === open + 2 && supplied.length > 0 && !supplied.includes('?');
  return diamond || supplied.join() === tokens.slice(open, end).join() ? AS_TARGET : null;
}

function hasFixedArguments(type: readonly string[]): boolean {
  return (
    type.includes('<') &&
    type.slice(type.indexOf('<')).some((token) => /[a-z]/.test(token) && token !== 'extends' && token !== 'super')
  );
}

/** Whether type arguments can neither pick another constructor nor change the class of an array of varargs. */
function hasOneConstructor({ program, element }: Frame, created: number, open: number, arity: number): boolean {
  const { name, element: declaration } = program.typeAt(element, { start: created + 1, end: open });
  if (!declaration) return arity === 0 || (isCollection(name) && !SORTED.test(name));
  const constructors = membersNamed(declaration, declaration.name).filter((each) => takes(each, arity));
  return constructors.length <= 1 && !constructors.some(isVarargs);
}

/** The type of what the `=` assigns, or of what the `return` returns; empty if unknown. */
function targetType({ program, element }: Frame, operator: number): string[] {
  const { tokens, variable } = element;
  if (tokens[operator] === 'return') {
    const nested = innerClassesAt(element, operator).length > 0 || tokens.lastIndexOf('->', operator) >= 0;
    return nested ? [] : declaredType(element);
  }
  if (variable?.token === operator - 1) return declaredType(element);
  const binding = isName(tokens[operator - 1]) ? bind(program, element, operator - 1) : null;
  if (binding?.kind === 'local') return typeTokens(tokens, binding.local);
  return binding?.kind === 'members' && binding.members[0] ? declaredType(binding.members[0]) : [];
}
