import { bind } from '../../../../java/binding.ts';
import { is } from '../../../../java/elements.ts';
import { type Scope, scopesAt } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { argumentsAt, partner, type Range } from '../../../../java/tokens.ts';
import { receiverOf, type Type, typeOf } from '../../../../java/typing.ts';
import { isCapturedBy, namesPrivateMember, scopesBetween } from '../../bindings/inner-classes.ts';
import { onlyRunsItsBody } from '../../declarations/annotations.ts';
import { natureOf } from '../../evaluation/effects.ts';
import { type Frame, keysOf, type Term } from '../../normal-form/normal-form.ts';

/** A call to a helper whose body can stand in its place. */
export interface Call {
  helper: Element;
  /** Where the helper's name is written. */
  frame: Frame;
  token: number;
  /** The terms of the whole call, its receiver included. */
  range: Range;
  receiver: Term[] | null;
  /** The inner classes that stand between the member under proof and the helper's object. */
  between: readonly Scope[];
  values: Term[][];
  typeOfValue: (index: number) => Type | null;
}

export function callAt(
  terms: readonly Term[],
  at: number,
  helpers: ReadonlySet<Element>,
  passed: readonly Scope[],
): Call | null {
  const [frame, token] = [terms[at]!.frame!, terms[at]!.token];
  const { program, element } = frame;
  const keys = keysOf(terms).map((key) => key || 'local');
  if (keys[at + 1] !== '(' || keys[at - 1] === '>' || keys[at - 2] === 'super') return null;
  const binding = bind(program, element, token);
  const helper = binding.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null;
  if (!helper || !helpers.has(helper) || !onlyRunsItsBody(helper)) return null;
  const start = keys[at - 1] === '.' ? receiverOf(keys, at - 1).start : at;
  if (start < at - 2) return null;
  const receiver = start < at && keys[start] !== 'this' ? [terms[start]!] : null;
  if (receiver && (is(helper, 'static') || frame.resolve !== 'deep' || natureOf(receiver) !== 'constant')) return null;
  const anonymous = [...scopesAt(program, element, token)].filter(({ self }) => !self);
  const onSelf = !receiver && !is(helper, 'static');
  const between = [...passed, ...anonymous, ...(onSelf ? scopesBetween(program, element, token, helper) : [])];
  if (isCapturedBy(between, helper, { start: helper.header.end, end: helper.tokens.length })) return null;
  const inherited = onSelf && between.length === 0 && helper.owner !== element.owner;
  if (inherited && helper.file === element.file && namesPrivateMember(helper)) return null;
  const written = argumentsAt(element.tokens, token + 1);
  return {
    helper,
    frame,
    token,
    range: { start, end: partner(keys, at + 1) + 1 },
    receiver,
    between,
    values: argumentsAt(keysOf(terms), at + 1).map((range) => terms.slice(range.start, range.end)),
    typeOfValue: (index) => typeOf(program, element, written[index]!),
  };
}
