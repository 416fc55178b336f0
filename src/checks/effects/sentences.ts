import { caughtBy } from '../../changes/behaviour/exits.ts';
import { beside } from '../../changes/behaviour/flow.ts';
import type { Condition, Difference, Step } from '../../changes/behaviour/types.ts';
import { quoteStatement } from '../../changes/quote.ts';
import { lineOf, titleOf, visibilityOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import { readable } from '../../java/tokens.ts';
import { list, number, quoted } from '../../words.ts';
import { quote } from '../slips/code.ts';
import type { Callers } from './callers.ts';

const MOST_NAMED = 3;

export function nameOf(element: Element): string {
  return quoted(element.header.form === 'constructor' ? `new ${readable(element.name)}` : titleOf(element));
}

/** What follows the element's name. */
export function describe(difference: Difference): string {
  const { at } = difference;
  switch (difference.kind) {
    case 'throws':
      return `${difference.when || difference.was ? 'now throws' : 'can now throw'} ${quoted(difference.exception)}${cause(at, difference.when)}${returned(difference.was, ', where it returned')}`;
    case 'throws-another':
      return `now throws ${quoted(difference.exception)} instead of ${quoted(difference.old)}${when(difference.when)}`;
    case 'no-longer-throws':
      return `no longer throws ${quoted(difference.exception)}${cause(difference.was, difference.when)}${returned(difference.returns, ', and returns')}`;
    case 'no-longer-catches':
      return `no longer catches ${quoted(difference.exception)} around ${quote(at)}, so it reaches the callers`;
    case 'returns-null':
      return `can now return null${when(difference.when)}`;
    case 'no-longer-null':
      return `now returns ${quote(at)} instead of null${when(difference.when)}`;
    case 'unmodifiable':
      return 'now returns a collection that cannot be modified';
    case 'null-check':
      return `no longer tests ${quote(at)} for null before using it`;
    case 'unguarded':
      return `now always calls ${quote(at)}, which it did only${when(difference.guard)}`;
    case 'skipped':
      return `now returns${when(difference.when)} without reaching ${quote(difference.call)} on line ${lineOf(difference.call.element, difference.call.node.start)}`;
    case 'shortcut':
      return `now returns ${result(at)}${when(difference.when)}${difference.work ? `, and then skips ${quote(difference.work)}` : ''}`;
    case 'narrowed':
      return `now runs ${quote(at)} only${when(difference.guard)}`;
    case 'dereferences':
      return `now dereferences ${quote(at)}${difference.wasAccepted ? ', which could be null before' : ''}`;
    case 'unused-parameter':
      return `now ignores its parameter ${quoted(difference.name)}`;
    case 'dropped-read':
      return `no longer reads the field ${quoted(difference.field)}`;
    case 'added-test':
      return `now also tests ${quote(at)}`;
    case 'swapped':
      return `now uses ${quote(at)} instead of ${quote(difference.was)}`;
    case 'swallows':
      return `now catches ${quoted(difference.exception)} and goes on, so its callers no longer see it`;
    case 'unlocked':
      return `now calls ${quote(at)} without the lock`;
    case 'unclosed':
      return `no longer closes ${quote(at)}`;
    case 'left-loop':
      return `no longer calls ${callee(at)} in a loop`;
    case 'dropped-call':
      return `no longer calls ${quote(difference.was)}`;
    case 'dropped-test':
      return `no longer tests ${quote(difference.was)}`;
    case 'dropped-write':
      return `no longer sets ${quoted(difference.field)}, as ${quote(difference.was)} did`;
    case 'order':
      return `now calls ${callee(at)} before ${callee(difference.other)} instead of after it, and both use ${quoted(difference.shared)}`;
    case 'value':
      return `now uses ${named(at, difference.value)} instead of ${named(difference.was, difference.old)} in ${quoteStatement({ element: at.element, statement: at.node.statement })}`;
    case 'boundary':
      return `now tests ${quote(at)} instead of ${quote(difference.was)}, which differs when both sides are equal`;
    case 'initial-value':
      return `is now ${quote(at)} instead of ${difference.was ? quote(difference.was) : "its type's default"}`;
  }
}

/** A sentence with a space before it, or nothing. */
export function describeCallers(element: Element, { all, relying, verbs }: Callers): string {
  // A private method's callers are in the file that the reviewer has open.
  if (all.length === 0 || (relying.length === 0 && element.kind === 'method' && visibilityOf(element) === 'private'))
    return '';
  if (relying.length === 0) return ` It is ${element.kind === 'field' ? 'used' : 'called'} by ${names(all)}.`;
  const verb = verbs![relying.length === 1 ? 0 : 1];
  if (all.length === 1) return ` Its caller ${names(relying)} ${verb}.`;
  if (relying.length === all.length) return ` Its ${number(all.length)} callers ${verb}: ${names(relying)}.`;
  return ` ${number(relying.length)} of its ${number(all.length)} callers ${verb}: ${names(relying)}.`;
}

function names(uses: Step[]): string {
  const titles = [...new Set(uses.map(({ element }) => nameOf(element)))];
  const rest = titles.length - MOST_NAMED;
  return list(rest > 0 ? [...titles.slice(0, MOST_NAMED), `${number(rest)} more`] : titles);
}

/** Why a `throw`, or a call that checks something, fails. */
function cause(exit: Step, condition: Condition | null): string {
  const { node } = exit;
  if (node.kind !== 'call') return when(condition);
  if (node.name === 'orElseThrow' && node.receiver) return ` when ${quote(beside(exit, node.receiver))} is empty`;
  const [checked] = node.arguments;
  return checked ? ` from ${callee(exit)} on ${quote(beside(exit, checked))}` : ` from ${quote(exit)}`;
}

function result(exit: Step): string {
  const { node } = exit;
  return node.kind === 'return' && node.value ? `${quote(beside(exit, node.value))} early` : 'early';
}

function returned(result: Step | null, lead: string): string {
  if (!result) return '';
  const { node } = result;
  if (node.kind === 'return') return `${lead} early`;
  return `${lead} ${quote(node.kind === 'call' && node.name === 'orElse' ? beside(result, node.arguments[0] ?? node) : result)}`;
}

function when(condition: Condition | null): string {
  if (!condition) return '';
  const { test, holds } = condition;
  const { node } = test;
  if (node.kind === 'catch') return ` after catching ${list(caughtBy(beside(test, node)).map(quoted), 'or')}`;
  if (node.kind === 'case')
    return node.labels[0] ? ` in case ${quote(beside(test, node.labels[0]))}` : ' in the default case';
  return ` when ${quote(test)}${holds ? '' : ' is false'}`;
}

function named(written: Step, value: Step): string {
  return written.node === value.node ? quote(written) : `${quote(written)} (${quote(value)})`;
}

function callee(call: Step): string {
  const { node } = call;
  if (node.kind !== 'call') return quote(call);
  return quoted(node.receiver?.kind === 'name' ? `${node.receiver.name}.${node.name}` : node.name);
}
