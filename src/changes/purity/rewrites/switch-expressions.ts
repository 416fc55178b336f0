import {
  assignmentIn,
  bodyTerm,
  isInferred,
  made,
  type Node,
  type NormalForm,
  type Term,
  walk,
} from '../normal-form/normal-form.ts';
import { rewriteTerms } from '../normal-form/places.ts';
import { deliveryOf } from './conditionals.ts';
import { below, tailsOf } from './flow.ts';
import { hasDefault } from './switches.ts';

/**
 * Writes a `switch` whose value is returned or assigned as a statement that does so in each arm. The compiler converts
 * each arm to the type that is wanted, just as a `return` or an assignment there would.
 */
export function expandSwitchExpressions({ root }: NormalForm): void {
  function visit(parent: Node): void {
    parent.children = parent.children.map(asStatement);
    for (const child of parent.children) visit(child);
  }
  for (const node of walk(root)) rewriteTerms(node, (term) => withBlock(term, node));
  for (const node of walk(root)) if (node === root || node.kind === 'lambda' || node.kind === 'class') visit(node);
}

/** Writes `x -> switch …` with a block that returns it. */
function withBlock(term: Term, { sites }: Node): Term | null {
  const value = term.parts.at(-1);
  if (term.kind !== 'lambda' || value!.kind !== 'switchExpression') return null;
  const block = { ...bare('lambda'), children: [{ ...bare('return'), terms: [value!], sites }] };
  return { ...term, parts: term.parts.with(-1, bodyTerm(block)) };
}

function asStatement(node: Node): Node {
  const delivery = deliveryOf(node);
  if (delivery?.value.kind !== 'switchExpression' || isInferred(assignmentIn(node)?.[0].slot)) return node;
  const cases = delivery.value.body!;
  // It would matter whether an arm's value is unboxed inside the `try` or after it.
  if (below(cases, 'try', /^member$/).length > 0) return node;
  const yields = below(cases, 'yield', /^member$/);
  const tails = cases.children.flatMap(tailsOf).map(({ owner, index }) => owner.children[index]);
  // Anywhere else, an assignment would have to be followed by a jump out of the switch.
  if (node.kind !== 'return' && !yields.every((each) => tails.includes(each))) return node;
  for (const each of yields) Object.assign(each, { ...delivery.deliver(each.terms[0]!), sites: each.sites });
  for (const arm of node.kind === 'return' ? [] : cases.children) {
    const leaves = tailsOf(arm).filter(({ owner, index }) => yields.includes(owner.children[index]!));
    for (const { owner, index } of leaves) owner.children.splice(index + 1, 0, bare('break'));
  }
  // Without a default, an expression throws for a value that no case takes, and a statement may not.
  const unmatched = { ...bare('case'), terms: [made('token', '->'), made('list', '', made('token', 'unmatched'))] };
  const children = hasDefault(cases)
    ? cases.children
    : [...cases.children, { ...unmatched, children: [bare('throw')], sites: node.sites }];
  return { kind: 'switch', terms: [...delivery.value.parts], children, sites: [...node.sites, ...cases.sites] };
}

function bare(kind: Node['kind']): Node {
  return { kind, terms: [], children: [], sites: [] };
}
