import { is } from '../../../../java/elements.ts';
import { type Scope, scopesAt } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { isCapturedBy, namesPrivateMember, scopesBetween } from '../../bindings/inner-classes.ts';
import { onlyRunsItsBody } from '../../declarations/annotations.ts';
import { showsItsMethod } from '../../declarations/own-names.ts';
import { bindingOf } from '../../evaluation/stability.ts';
import { type Frame, NONE, type Term } from '../../normal-form/normal-form.ts';
import type { Place } from '../../normal-form/places.ts';
import { isParsed } from '../../normal-form/statements.ts';

/** A call to a helper whose body can stand in its place. */
export interface Call {
  helper: Element;
  place: Place;
  /** Where the helper's name is written. */
  frame: Frame;
  token: number;
  receiver: Term | null;
  /** The inner classes that stand between the member under proof and the helper's object. */
  between: readonly Scope[];
  values: Term[];
}

export function callAt(place: Place, helpers: ReadonlySet<Element>, passed: readonly Scope[]): Call | null {
  const { term } = place;
  const { token, source } = term;
  const frame = term.frame!;
  const { program, element } = frame;
  const [object, ...values] = term.parts as [Term, ...Term[]];
  if (source?.kind !== 'call' || source.typeArguments.length > 0 || object.kind === 'super' || object.kind === 'this')
    return null;
  const binding = bindingOf(term);
  const helper = binding?.kind === 'members' && binding.members.length === 1 ? binding.members[0]! : null;
  if (!helper || !helpers.has(helper) || !onlyRunsItsBody(helper) || !isParsed(helper)) return null;
  if (showsItsMethod(program, helper)) return null;
  const receiver = object === NONE ? null : object;
  if (receiver && (is(helper, 'static') || frame.resolve !== 'deep')) return null;
  const anonymous = [...scopesAt(program, element, token)].filter(({ self }) => !self);
  const onSelf = !receiver && !is(helper, 'static');
  const between = [...passed, ...anonymous, ...(onSelf ? scopesBetween(program, element, token, helper) : [])];
  if (isCapturedBy(between, helper, { start: helper.header.end, end: helper.tokens.length })) return null;
  const inherited = onSelf && between.length === 0 && helper.owner !== element.owner;
  if (inherited && helper.file === element.file && namesPrivateMember(helper)) return null;
  return { helper, place, frame, token, receiver, between, values };
}
