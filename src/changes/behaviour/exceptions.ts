// The method throws where it did not, throws something else, or no longer throws.
import { groupBy } from '../../collections.ts';
import { is, supertypeNames } from '../../java/elements.ts';
import { descendants } from '../../java/tree.ts';
import { parameterLocals } from '../purity/context.ts';
import { comparedWithNull, conditionKey, isDereferenced } from './conditions.ts';
import { CHECKING, type Exit, exitsOf } from './exits.ts';
import { beside, type Flow, placeOfGone } from './flow.ts';
import { callsMore } from './kept-code.ts';
import { fieldOf, parameterOf, sourceOf, spelling } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

/** Code throws these without saying so, so a new `throw` of one may change only the message. */
const IMPLICIT = /IndexOutOfBounds|^(ClassCast|NoSuchElement)Exception$|Error$/;
/** Calls that throw when they have no value to give, unlike assertions. */
const CONVERTING = /^orElse|Exact$/;
/** The case of the exits that no test leads to. */
const OTHERWISE = '';

export function exceptions(flows: Flows): Difference[] {
  const { before, after } = flows;
  if (![before, after].some((flow) => exitsOf(flow).some(({ exception }) => exception))) return [];
  const [old, current] = [before, after].map((flow) => groupBy(exitsOf(flow), (exit) => caseOf(flow, exit)));
  return [...new Set([...current!.keys(), ...old!.keys()])].flatMap((key) => {
    const [was, now] = [old!, current!].map((exits) => exits.get(key) ?? []);
    if (was!.length > 1 || now!.length > 1) return [];
    if (!was![0] || !now![0]) return (now![0] ? added(flows, now![0]) : removed(flows, was![0]!)) ?? [];
    // What is left over is the same case only if the other cases are.
    const isSameCase =
      key !== OTHERWISE || (old!.size === current!.size && [...old!.keys()].every((each) => current!.has(each)));
    return (isSameCase && replaced(flows, was![0], now![0])) || [];
  });
}

/** Exits with the same key are taken in the same situation. */
function caseOf(flow: Flow, { at, when, exception }: Exit): string {
  const { node } = at;
  // `orElse(null)` and `orElseThrow()` are two answers to one case.
  if (node.kind === 'call' && node.receiver && /^orElse(Throw|Get)?$/.test(node.name))
    return `empty ${spelling(flow, beside(at, node.receiver))}`;
  if (when) return conditionKey(flow, when);
  return node.kind === 'call' && exception !== null
    ? `check ${spelling(flow, beside(at, node.arguments[0] ?? node))}`
    : OTHERWISE;
}

function replaced({ before, after }: Flows, was: Exit, { at, exception, when }: Exit): Difference | null {
  const old = was.exception && before.nameOf(was.exception);
  if (old === exception || old === '' || exception === '') return null;
  if (old && exception)
    return extendsClass(after, exception, old) ? null : { kind: 'throws-another', at, exception, old, when };
  // A result that is computed may have thrown as well, or may carry the exception, as `Mono.error` does.
  if (!isPlain(old ? at : was.at)) return null;
  return old
    ? { kind: 'no-longer-throws', at, exception: old, when, was: was.at, returns: at }
    : { kind: 'throws', at, exception: exception!, when, was: was.at, parameter: null };
}

function extendsClass({ program, method }: Flow, name: string, supertype: string): boolean {
  if (supertype === 'Exception' || supertype === 'RuntimeException') return true;
  const { element } = program.type(name, method);
  return !!element && program.hierarchy(element).known.some((each) => supertypeNames(each).includes(supertype));
}

function isPlain({ node }: Step): boolean {
  if (node.kind === 'call')
    return node.name === 'orElse' || (/^(empty\w*|of)$/.test(node.name) && node.arguments.length === 0);
  return descendants(node, 'call', 'new').length === 0;
}

function added({ before, after }: Flows, exit: Exit): Difference | null {
  const { at, exception, when } = exit;
  if (!exception || IMPLICIT.test(exception) || !concernsInput(after, exit)) return null;
  if (throws(before, exception) || before.reaches(exception, after)) return null;
  if (at.node.kind === 'call' && exception !== 'ArithmeticException' && before.reaches(CHECKING, after)) return null;
  const rejected = rejectedIfNull(exit);
  const key = rejected && spelling(after, rejected);
  // It failed on null before, only less clearly.
  if (key && before.all('name').some((use) => isDereferenced(use.node) && spelling(before, use) === key)) return null;
  return { kind: 'throws', at, exception, when, was: null, parameter: rejected && parameterOf(after, rejected) };
}

function removed({ before, after }: Flows, exit: Exit): Difference | null {
  const { at, when } = exit;
  const exception = exit.exception && before.nameOf(exit.exception);
  if (!exception || IMPLICIT.test(exception) || /^NullPointer/.test(exception) || !concernsInput(before, exit))
    return null;
  if (throws(after, exception) || callsMore(after, before) || after.reaches(exception, before)) return null;
  if (at.node.kind === 'call' && after.reaches(at.node.name, before)) return null;
  if (after.versions.turnsUpElsewhere(at.node.kind === 'call' ? at.node.name : exception)) return null;
  return { kind: 'no-longer-throws', at: placeOfGone(before, at), exception, when, was: at, returns: null };
}

/** Whether it turns on a parameter or field of both versions, rather than on new input or what cannot happen. */
function concernsInput(flow: Flow, { at, when }: Exit): boolean {
  const test = at.node.kind === 'call' ? at : when?.test;
  // A new helper's assertions are about its own use.
  if (at.via && at.node.kind === 'call' && !CONVERTING.test(at.node.name)) return false;
  if (!test || test.node.kind === 'catch' || test.node.kind === 'case') return false;
  const subject =
    test === at && at.node.kind === 'call' && !CONVERTING.test(at.node.name) ? at.node.arguments[0] : test.node;
  const paired = new Set([...flow.pair.variables].flat());
  const parameters = parameterLocals(flow.method);
  return descendants(subject ?? test.node, 'name').some((node) => {
    const source = sourceOf(beside(test, node));
    const inputs = descendants(source.node, 'name').map((name) => beside(source, name));
    if (inputs.some((name) => paired.has(parameters[parameterOf(flow, name) ?? -1]!))) return true;
    const fields = at.node.kind === 'throw' && !at.via ? inputs.flatMap((name) => fieldOf(flow, name) ?? []) : [];
    return fields.some((field) => !is(field, 'static') && flow.versions.context.other(field));
  });
}

function throws(flow: Flow, name: string): boolean {
  return exitsOf(flow).some(({ exception }) => exception === '' || (exception && flow.nameOf(exception) === name));
}

function rejectedIfNull({ at, when }: Exit): Step | null {
  const { node } = at;
  if (node.kind === 'call')
    return /Null|Empty|Text|Length/.test(node.name) && node.arguments[0] ? beside(at, node.arguments[0]) : null;
  const test = when?.test.node;
  const operand = test?.kind === 'binary' && when!.holds === (test.operator === '==') && comparedWithNull(test);
  return operand ? beside(when!.test, operand) : null;
}
