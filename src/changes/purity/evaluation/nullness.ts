import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is } from '../../../java/elements.ts';
import { isWritten, type Local } from '../../../java/locals.ts';
import type { Program } from '../../../java/program.ts';
import type { Element } from '../../../java/source-file.ts';
import { isName, words } from '../../../java/tokens.ts';
import { receiverOf } from '../../../java/typing.ts';

const MAY_SKIP = words('&& || ? -> assert');

/** Whether what stands before the dot cannot be null: a class, `this`, a new object, or a variable already used. */
export function hasReceiver(program: Program, element: Element, dot: number): boolean {
  const { tokens } = element;
  const last = tokens[dot - 1];
  if (last === 'this' || last === 'super') return true;
  if (!isName(last)) {
    const { start } = receiverOf(tokens, dot);
    return tokens[start] === 'new' && tokens.indexOf('.', start) === dot;
  }
  const binding = bind(program, element, dot - 1);
  if (binding.kind === 'local') return isSet(element, binding.local, dot);
  if (binding.kind !== 'members') return binding.kind === 'type';
  return binding.members.every(
    (field) => is(field, 'final') && field.tokens[field.variable?.initialiser?.start ?? -1] === 'new',
  );
}

function isSet(element: Element, local: Local, at: number): boolean {
  const { tokens } = element;
  if (local.uses.some((use) => isWritten(tokens, use))) return false;
  if (tokens[local.initialiser?.start ?? -1] === 'new') return true;
  return bodyOf(element).statements.some(({ kind, own, end, parent }) => {
    const precedes = kind === 'simple' && end <= at && at < parent!.end && parent!.kind !== 'do';
    const certain = precedes && !own.some((token) => MAY_SKIP.has(tokens[token]!));
    return certain && local.uses.some((use) => own.includes(use) && tokens[use + 1] === '.');
  });
}
