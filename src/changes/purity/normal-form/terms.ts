import { isInert } from '../../../conventions/annotations.ts';
import { bodyOf } from '../../../java/body.ts';
import { isName, type Range, skipAnnotation, skipTypeArguments } from '../../../java/tokens.ts';
import { mayBeConstant } from '../evaluation/folding.ts';
import { literalKey } from './literals.ts';
import { isQualifier, meaningAt, needsBinding, selfKey, unequalled } from './names.ts';
import { bodyTerm, type Frame, made, type Node, slotOf, type Term } from './normal-form.ts';
import { areIdleWildcards } from './type-arguments.ts';

const NO_PARTS: readonly Term[] = [];

/**
 * A run of tokens with its names resolved: a type, a header, or a statement that is compared as it is written. `bodies`
 * are the nodes for its nested bodies, by their opening brace.
 */
export function runOf(frame: Frame, { start, end }: Range, bodies?: ReadonlyMap<number, Node>): Term {
  const { tokens, file } = frame.element;
  const { localAt } = bodyOf(frame.element);
  const parts: Term[] = [];
  for (let at = start; at < end; at++) {
    const token = tokens[at]!;
    const local = localAt[at];
    const slot = local && local.role !== 'field' ? slotOf(frame, local) : null;
    let key = '';
    if (token === 'final' && !mayMakeConstant(frame, at)) continue;
    if (token === '@' && isInert(tokens[at + 1]!, file)) {
      at = Math.max(at, skipAnnotation(tokens, at) - 1);
      continue;
    }
    if (token === '<' && areIdleWildcards(frame, at, end)) {
      at = skipTypeArguments(tokens, at) - 1;
      continue;
    }
    const body = token === '{' && bodies?.get(at);
    if (body) {
      parts.push(bodyTerm(body));
      at = body.sites[0]!.statement.end - 1;
      continue;
    }
    if (token === 'this') key = frame.receiver ? unequalled(frame, token) : selfKey(frame, at);
    else if (!slot) key = !local && needsBinding(frame, at) ? resolve(frame, at, parts) : literalKey(token);
    parts.push({ kind: 'token', key, parts: NO_PARTS, slot, body: null, frame, source: null, token: at });
  }
  return { ...made('run'), parts };
}

/** Also takes off the packages and classes before a name that is complete without them. */
function resolve(frame: Frame, at: number, earlier: Term[]): string {
  const { key, absolute, onReceiver, reordered } = meaningAt(frame, at);
  while (absolute && earlier.at(-1)?.key === '.' && earlier.length > 1) {
    const { token, slot } = earlier.at(-2)!;
    if (slot || !isName(frame.element.tokens[token]) || !isQualifier(frame, token)) break;
    earlier.length -= 2;
  }
  return onReceiver || reordered ? unequalled(frame, key) : key;
}

/** Whether a range of the new version repeats the old one's tokens, and none of them may be bound differently. */
export function readsAlike(old: Frame, current: Frame, start: number, end: number): boolean {
  if (old.resolve !== 'changed') return false;
  const olds = old.element.tokens;
  const { tokens, header } = current.element;
  const shift = old.element.header.end - header.end;
  for (let at = start; at < end; at++) if (tokens[at] !== olds[at + shift] || needsBinding(current, at)) return false;
  return true;
}

/** An inner class's constant has its value before its initialiser would have run. */
function mayMakeConstant({ element }: Frame, modifier: number): boolean {
  return bodyOf(element).locals.some(
    (local) =>
      local.role === 'field' && local.start <= modifier && modifier < local.token && mayBeConstant(element, local),
  );
}

/** A range's normal form as one string, for types and annotations. */
export function textOf(frame: Frame, range: Range | null): string {
  if (!range) return '';
  return runOf(frame, range)
    .parts.map(({ key, slot }) => slot?.local.name ?? key)
    .join(' ');
}
