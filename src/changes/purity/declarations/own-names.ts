import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { isCapitalised, words } from '../../../java/tokens.ts';
import { descendants, treeOf } from '../../../java/tree.ts';

const READS_STACK = words('getStackTrace StackWalker getCallerClass');

/** Whether the code can tell which method it stands in: it reads the stack, or has a lambda that is stored by that name. */
export function showsItsMethod(program: Program, method: Element): boolean {
  const { tokens } = method;
  if (tokens.some((token) => READS_STACK.has(token))) return true;
  return tokens.includes('->') && [...new Set(tokens)].some((token) => isSerialisableFunction(program, method, token));
}

function isSerialisableFunction(program: Program, context: Element, name: string): boolean {
  if (!isCapitalised(name) || !/[a-z]/.test(name)) return false;
  const type = name.startsWith('Serializable') ? null : program.type(name, context).element;
  if (!type) return name.startsWith('Serializable');
  return type.header.form === 'interface' && program.hierarchy(type).foreign.includes('java.io.Serializable');
}

/** Whether a class asks for the text that `Object` makes from its name. */
export function printsItsName({ header, members }: Element): boolean {
  const asks = (member: Element): boolean =>
    member.tokens.includes('toString') &&
    member.tokens.includes('super') &&
    descendants(treeOf(member), 'call').some(({ name, receiver }) => name === 'toString' && receiver?.kind === 'super');
  return header.form === 'class' && header.extended.length === 0 && members.some(asks);
}
