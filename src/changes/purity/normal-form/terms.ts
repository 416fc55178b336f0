import { isInert } from '../../../conventions/annotations.ts';
import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is } from '../../../java/elements.ts';
import { qualifierDot } from '../../../java/names.ts';
import { isName, isNumber, type Range, skipAnnotation, skipTypeArguments } from '../../../java/tokens.ts';
import { callAround, calleesOf } from '../bindings/overloads.ts';
import { mayBeConstant, noticesConstants } from '../evaluation/folding.ts';
import { followParameters } from './arguments.ts';
import { BODY, type Frame, made, type Node, slotOf, type Term } from './normal-form.ts';
import { boundAt, isOnSelf, literalKey } from './symbols.ts';
import { shortenedArguments } from './type-arguments.ts';

/** The normal form of a run of tokens. `bodies` are the nodes for its nested bodies, by their opening brace. */
export function termsOf(
  frame: Frame,
  { start, end }: Range,
  bodies?: ReadonlyMap<number, Node & { end: number }>,
): Term[] {
  const { tokens, file } = frame.element;
  const { localAt } = bodyOf(frame.element);
  const terms: Term[] = [];
  let reordered = false;
  for (let at = start; at < end; at++) {
    const token = tokens[at]!;
    const local = localAt[at];
    const term: Term = { key: token, slot: null, body: null, frame, token: at };
    if (local && local.role !== 'field') {
      term.key = '';
      term.slot = slotOf(frame, local);
    } else if (token === 'final' && !mayMakeConstant(frame, at)) continue;
    else if (token === '@' && isInert(tokens[at + 1]!, file)) {
      at = Math.max(at, skipAnnotation(tokens, at) - 1);
      continue;
    } else if (token === '<' && shortenedArguments(frame, at)) {
      terms.push(...shortenedArguments(frame, at)!.map(made));
      at = skipTypeArguments(tokens, at) - 1;
      continue;
    } else if (token === 'this' && tokens[at - 1] !== '.') {
      if (tokens[at + 1] === '.' && isName(tokens[at + 2]) && !needsThis(frame, at + 2)) at++;
      else terms.push(...selfTerms(frame, term));
      continue;
    } else if (token === '{' && bodies?.has(at)) {
      term.key = BODY;
      term.body = bodies.get(at)!;
      at = bodies.get(at)!.end - 1;
    } else if (isNumber(token)) term.key = literalKey(token);
    else if (!local && needsBinding(frame, at)) reordered = resolve(frame, term, terms) || reordered;
    terms.push(term);
  }
  return reordered ? followParameters(terms) : terms;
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

/** Whether the token is a name that may be bound differently in the two versions. */
function needsBinding({ element: { tokens }, names, context, resolve }: Frame, at: number): boolean {
  const token = tokens[at];
  if (!token || (resolve === 'changed' && names.size + context.changedNames.size + context.constants.size === 0))
    return false;
  if (!isName(token)) return false;
  if (names.has(token) || context.changedNames.has(token) || context.constants.has(token)) return true;
  if (resolve === 'changed') return false;
  // After a variable or a call, a name follows its receiver, and the receiver is compared in its own right.
  const dot = qualifierDot(tokens, at);
  return (
    resolve === 'deep' ||
    dot < 0 ||
    isName(tokens[dot - 1]) ||
    tokens[dot - 1] === 'this' ||
    tokens[dot - 1] === 'super'
  );
}

/** Gives the term its binding, and says whether it calls a method whose parameters changed. */
function resolve(frame: Frame, term: Term, terms: Term[]): boolean {
  const { tokens } = frame.element;
  const at = term.token;
  const { key, absolute, members } = boundAt(frame, at);
  term.key = key;
  const followsReceiver = key.startsWith('M:') && !isOnSelf(tokens, at) && tokens[at - 2] !== 'super';
  const changed = frame.resolve === 'deep' || frame.context.changedNames.has(tokens[at]!);
  if (absolute) dropQualifier(frame, terms);
  else if (followsReceiver && !changed) term.key = tokens[at]!;
  else if (isOnSelf(tokens, at)) {
    if (frame.receiver) {
      terms.push(...frame.receiver, made('.'));
      if (members.length === 0) term.key = tokens[at]!;
    } else if (frame.strange && key.endsWith('@java.lang.Object'))
      term.key += frame.context.identity(frame.element.owner!);
  }
  return members.some((member) => frame.context.orders.has(member));
}

/** Takes off the packages and classes before a name that is complete without them. A variable stays: it is evaluated. */
function dropQualifier(frame: Frame, terms: Term[]): void {
  while (terms.at(-1)?.key === '.' && terms.at(-2)?.frame === frame && !terms.at(-2)!.slot) {
    const { token } = terms.at(-2)!;
    if (!isName(frame.element.tokens[token]) || !/^[TP]:/.test(boundAt(frame, token).key)) return;
    terms.length -= 2;
  }
}

function selfTerms(frame: Frame, term: Term): Term[] {
  if (frame.receiver) return frame.receiver;
  const { owner, tokens } = frame.element;
  // Up or down a hierarchy `this` is the same object, but its type may pick another overload.
  const callee = frame.self ? callAround(tokens, term.token, term.token + 1) : -1;
  const callees = callee < 0 ? 'one' : calleesOf({ frame, token: callee });
  if (owner && (frame.strange || callees === 'several')) term.key = `this@${frame.context.identity(owner)}`;
  // A library's overloads can tell our classes apart only by their supertypes from outside the repository.
  else if (owner && callees === 'unknown') term.key = `this@${frame.program.hierarchy(owner).foreign.toSorted()}`;
  return [term];
}

/** An inner class's constant has its value before its initialiser would have run. */
function mayMakeConstant({ element }: Frame, modifier: number): boolean {
  return bodyOf(element).locals.some(
    (local) =>
      local.role === 'field' && local.start <= modifier && modifier < local.token && mayBeConstant(element, local),
  );
}

/** Where a pattern variable is in scope depends on the flow of control. And `this.X` is never a constant, as `X` may be. */
function needsThis({ program, element }: Frame, name: number): boolean {
  const { tokens } = element;
  if (bodyOf(element).locals.some((local) => local.role === 'pattern' && local.name === tokens[name])) return true;
  const chooses = program.remember(element, 'chooses', () => tokens.some((token) => /^(\?|[=!]=|switch)$/.test(token)));
  const binding = chooses && tokens[name + 1] !== '(' ? bind(program, element, name) : null;
  const field = binding?.kind === 'members' ? binding.members[0] : null;
  const constant = !!field?.variable && is(field, 'final') && mayBeConstant(field, field.variable);
  return constant && noticesConstants(program, element, [name]);
}

/** A range's normal form as one string, for types and annotations. */
export function textOf(frame: Frame, range: Range | null): string {
  if (!range) return '';
  return termsOf(frame, range)
    .map(({ key, slot }) => slot?.local.name ?? key)
    .join(' ');
}
