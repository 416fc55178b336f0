import { bind } from '../../../java/binding.ts';
import { is } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { argumentsAt, partner, type Range } from '../../../java/tokens.ts';
import { receiverOf, type Type, typeOf } from '../../../java/typing.ts';
import { onlyRunsItsBody } from '../annotations.ts';
import { natureOf } from '../effects.ts';
import { isCapturedAt, usesItsObject } from '../inner-classes.ts';
import { type Frame, keysOf, type Term } from '../normal-form.ts';

/** A call to a helper whose body can stand in its place. */
export interface Call {
  helper: Element;
  /** Where the helper's name is written. */
  frame: Frame;
  token: number;
  /** The terms of the whole call, its receiver included. */
  range: Range;
  receiver: Term[] | null;
  values: Term[][];
  typeOfValue: (index: number) => Type | null;
}

export function callAt(terms: readonly Term[], at: number, helpers: ReadonlySet<Element>): Call | null {
  const [frame, token] = [terms[at]!.frame!, terms[at]!.token];
  const { program, element } = frame;
  const keys = keysOf(terms).map((key) => key || 'local');
  if (keys[at + 1] !== '(' || keys[at - 1] === '>' || keys[at - 2] === 'super') return null;
  const binding = bind(program, element, token);
  const helper = binding.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null;
  if (!helper || !helpers.has(helper) || !onlyRunsItsBody(helper)) return null;
  if (isCapturedAt(frame, token, helper, { start: helper.header.end, end: helper.tokens.length })) return null;
  const start = keys[at - 1] === '.' ? receiverOf(keys, at - 1).start : at;
  if (start < at - 2) return null;
  const receiver = start < at && keys[start] !== 'this' ? [terms[start]!] : null;
  if (receiver && (is(helper, 'static') || frame.resolve !== 'deep' || natureOf(receiver) !== 'constant')) return null;
  const onOuterObject = !receiver && element.owner && !program.hierarchy(element.owner).known.includes(helper.owner!);
  if (onOuterObject && usesItsObject(helper)) return null;
  const written = argumentsAt(element.tokens, token + 1);
  return {
    helper,
    frame,
    token,
    range: { start, end: partner(keys, at + 1) + 1 },
    receiver,
    values: argumentsAt(keysOf(terms), at + 1).map((range) => terms.slice(range.start, range.end)),
    typeOfValue: (index) => typeOf(program, element, written[index]!),
  };
}
