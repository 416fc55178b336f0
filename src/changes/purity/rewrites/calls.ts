import type { Element } from '../../../java/source-file.ts';
import { lower } from '../nodes.ts';
import { type Frame, isBareReturn, type Node, type NormalForm, walk } from '../normal-form.ts';
import { withoutEarlyReturns } from './branches.ts';
import { callAt } from './call-sites.ts';
import { expand } from './expansion.ts';

/** More calls than this in one member stay calls. */
const MOST_CALLS = 40;

/** Replaces calls to the helpers, which only this version has, by their bodies. */
export function inlineCalls(form: NormalForm, helpers: ReadonlySet<Element>): void {
  const { frames } = form;
  const host = frames[0]!;
  const names = new Set([...helpers].map(({ name }) => name));
  const calledFrom = new Map<Frame, Frame>();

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
      const call = frame && names.has(frame.element.tokens[token]!) && callAt(node.terms, at, helpers);
      if (!call || callers(frame).includes(call.helper)) continue;
      const callee: Frame = {
        ...host,
        element: call.helper,
        receiver: call.receiver ?? frame.receiver,
        slots: new Map(),
      };
      const { root, idle } = lower(callee);
      // A call on null throws, which a body that ignores its object would not.
      if (call.receiver && !walk(root).some(({ terms }) => terms.includes(call.receiver![0]!))) continue;
      const replacement = expand(node, call, callee, last ? root.children : withoutEarlyReturns(root.children), last);
      if (!replacement) continue;
      frames.push(callee);
      calledFrom.set(callee, frame);
      form.idle.push(...idle);
      return replacement;
    }
    return null;
  }

  if (host.element.kind === 'field') form.root.terms = expandFirstCall(form.root, false)?.[0]?.terms ?? form.root.terms;
  visitBodies(form.root);
  visit(form.root, true);
}
