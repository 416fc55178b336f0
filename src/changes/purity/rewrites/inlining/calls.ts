import type { Scope } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { comesFirst, isAssignment, natureOf } from '../../evaluation/effects.ts';
import { isNeverNull } from '../../evaluation/nullness.ts';
import { mayBeBoxed } from '../../evaluation/values.ts';
import {
  bodiesIn,
  type Frame,
  isBareReturn,
  type Node,
  type NormalForm,
  spelling,
  subterms,
  type Term,
  walk,
} from '../../normal-form/normal-form.ts';
import { memberOf, placesIn } from '../../normal-form/places.ts';
import { lower } from '../../normal-form/statements.ts';
import { withoutEarlyReturns } from '../branches.ts';
import { type Call, callAt } from './call-sites.ts';
import { expand } from './expansion.ts';
import { EVALUATED_ONCE } from './variables.ts';

/** More calls than this in one member stay calls. */
const MOST_CALLS = 40;

/** Replaces calls to the helpers, which only this version has, by their bodies. */
export function inlineCalls(form: NormalForm, helpers: ReadonlySet<Element>): void {
  const { frames } = form;
  const host = frames[0]!;
  const names = new Set([...helpers].map(({ name }) => name));
  const calledFrom = new Map<Frame, Frame>();
  const between = new Map<Frame, readonly Scope[]>();

  function callers(frame: Frame | undefined): Element[] {
    return frame ? [frame.element, ...callers(calledFrom.get(frame))] : [];
  }

  function visitBodies({ terms }: Node): void {
    for (const body of bodiesIn(terms)) visit(body, false);
  }

  function visit(parent: Node, endsMember: boolean): void {
    const nodes = parent.children;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at]!;
      const next = nodes[at + 1];
      const last = isBareReturn(next) || (endsMember && (!next || next.kind === 'else'));
      const replacement = expandFirstCall(node, last);
      if (replacement) nodes.splice(at--, 1, ...replacement);
      else {
        visitBodies(node);
        visit(node, last && (node.kind === 'if' || node.kind === 'else'));
      }
    }
  }

  function expandFirstCall(node: Node, last: boolean): Node[] | null {
    for (const place of placesIn(node, (term) => term.kind === 'call' && names.has(spelling(term)))) {
      const frame = place.term.frame!;
      const call = frames.length <= MOST_CALLS && callAt(place, helpers, between.get(frame) ?? []);
      if (!call || callers(frame).includes(call.helper)) continue;
      const callee: Frame = {
        ...host,
        element: call.helper,
        receiver: call.receiver ?? frame.receiver,
        slots: new Map(),
      };
      const { root, idle } = lower(callee, 'tree');
      if (!keepsReceiver(call, root)) continue;
      const replacement = expand(form, call, callee, last ? root.children : withoutEarlyReturns(root.children), last);
      if (!replacement) continue;
      frames.push(callee);
      calledFrom.set(callee, frame);
      between.set(callee, call.between);
      form.idle.push(...idle);
      return replacement;
    }
    return null;
  }

  if (host.element.kind === 'field') form.root.terms = expandFirstCall(form.root, false)?.[0]?.terms ?? form.root.terms;
  visitBodies(form.root);
  visit(form.root, true);
}

/** Whether the receiver can be written wherever the helper's body uses its own object. */
function keepsReceiver({ receiver, values }: Call, body: Node): boolean {
  if (!receiver) return true;
  // A call on null throws before its body does anything.
  if (natureOf(receiver) === 'constant') return isSafe(receiver) || startsByUsing(body.children[0], receiver);
  // Any other receiver was evaluated once, before the arguments.
  const uses = walk(body).flatMap((node) => placesIn(node, (term) => term === receiver));
  return (
    uses.length === 1 &&
    subterms([receiver]).every((term) => !isAssignment(term) && !term.body) &&
    values.every((value) => natureOf(value) === 'constant' && !mayBeBoxed(value)) &&
    startsByUsing(body.children[0], receiver)
  );
}

function isSafe({ frame, source }: Term): boolean {
  return !!frame && !!source && isNeverNull(frame.program, frame.element, source);
}

/** Whether the first thing that the node does is to use a member of the object. */
function startsByUsing(node: Node | undefined, object: Term): boolean {
  const [place] = node && EVALUATED_ONCE.has(node.kind) ? placesIn(node, (term) => term === object) : [];
  const member = place && memberOf(place);
  if (!member || !comesFirst(place, 'effect')) return false;
  // A call's arguments and an assignment's value are evaluated before the object is checked.
  const { parent, index } = place.parent!;
  const value =
    index === 0 && parent?.term.kind === 'assignment' && parent.term.key === '=' ? parent.term.parts.slice(1) : [];
  return [...member.parts.slice(1), ...value].every((term) => natureOf(term) === 'constant');
}
