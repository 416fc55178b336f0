import type { Scope } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { partner } from '../../../../java/tokens.ts';
import { comesFirst, natureOf } from '../../evaluation/effects.ts';
import { hasReceiver } from '../../evaluation/nullness.ts';
import {
  type Frame,
  isBareReturn,
  keysOf,
  type Node,
  type NormalForm,
  type Term,
} from '../../normal-form/normal-form.ts';
import { lower } from '../../normal-form/statements.ts';
import { withoutEarlyReturns } from '../branches.ts';
import { callAt } from './call-sites.ts';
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
    for (const { body } of terms) if (body) visit(body, false);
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
    for (let at = 0; at < node.terms.length && frames.length <= MOST_CALLS; at++) {
      const { frame, token } = node.terms[at]!;
      const call =
        frame && names.has(frame.element.tokens[token]!) && callAt(node.terms, at, helpers, between.get(frame) ?? []);
      if (!call || callers(frame).includes(call.helper)) continue;
      const callee: Frame = {
        ...host,
        element: call.helper,
        receiver: call.receiver ?? frame.receiver,
        slots: new Map(),
      };
      const { root, idle } = lower(callee);
      // A call on null throws before its body does anything.
      const safe = !call.receiver || hasReceiver(frame.program, frame.element, token - 1);
      if (!safe && !startsByUsing(root.children[0], call.receiver![0]!)) continue;
      const replacement = expand(node, call, callee, last ? root.children : withoutEarlyReturns(root.children), last);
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

/** Whether the first thing that the node does is to use a member of the object. */
function startsByUsing(node: Node | undefined, object: Term): boolean {
  if (!node || !EVALUATED_ONCE.has(node.kind)) return false;
  const { terms } = node;
  const keys = keysOf(terms);
  const at = terms.indexOf(object);
  if (at < 0 || keys[at + 1] !== '.' || !comesFirst(terms, at, 'effect')) return false;
  // A call's arguments and an assignment's value are evaluated before the object is checked.
  const end = keys[at + 3] === '(' ? partner(keys, at + 3) : keys[at + 3] === '=' ? keys.length - 1 : at;
  return natureOf(terms.slice(at + 4, end)) === 'constant';
}
