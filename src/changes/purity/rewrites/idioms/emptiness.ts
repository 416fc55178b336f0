import { isCollection } from '../../../../java/jdk.ts';
import type { Program } from '../../../../java/program.ts';
import { scopesAt } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { descendants, type NodeOf, treeOf } from '../../../../java/tree.ts';
import { calls, made, type Term, typeOfTerm } from '../../normal-form/normal-form.ts';
import { splitsAt } from './comparisons.ts';

/** Writes `size() == 0`, `length() == 0` and `!isPresent()` as `isEmpty()`, for the JDK's types. */
export function asIsEmpty(term: Term): Term | null {
  const side = calls(term, 'isPresent') ? 'above' : splitsAt(term, 1);
  const call = term.kind === 'call' ? term : term.parts[0];
  const name = ['size', 'length', 'isPresent'].find((each) => calls(call, each));
  const type = side && name && (name === 'isPresent') === (call === term) ? typeOfTerm(call!.parts[0]!) : null;
  if (!type || type.dimensions > 0 || !call!.frame) return null;
  const isFinal = /^java\.(lang\.String(Builder|Buffer)?|util\.Optional(Int|Long|Double)?)$/.test(type.name);
  if (!isFinal && !(isCollection(type.name) && name === 'size' && sizesAgree(call!.frame.program))) return null;
  const isEmpty = made('call', 'isEmpty', call!.parts[0]!);
  return side === 'below' ? isEmpty : made('unary', '!', isEmpty);
}

const DECLARES = /\b(boolean\s+isEmpty|int\s+size)\s*\(/;

const AGREE = new WeakMap<Program, boolean>();

/** Whether the repository has no collection of its own whose `isEmpty` may say another thing than its `size`. */
function sizesAgree(program: Program): boolean {
  if (!AGREE.has(program)) {
    const found = ['isEmpty', 'size'].map((name) => program.sources.mentioning(name));
    const files = [...new Set(found.flatMap((each) => each ?? []))].filter(({ source }) =>
      DECLARES.test(source.toString('latin1')),
    );
    const members = files.flatMap(({ elements }) => elements);
    AGREE.set(program, !found.includes(null) && !members.some((member) => mayDisagree(program, member)));
  }
  return AGREE.get(program)!;
}

function mayDisagree(program: Program, member: Element): boolean {
  const { kind, tokens } = member;
  if (kind === 'class' || !(tokens.includes('isEmpty') || tokens.includes('size'))) return false;
  return descendants(treeOf(member), 'method').some((method) => {
    const { name } = method.header;
    if ((name !== 'isEmpty' && name !== 'size') || method.parameters.length > 0 || !method.body) return false;
    const [scope] = scopesAt(program, member, method.body.start);
    const supertypes = scope!.hierarchy.foreign.filter(isCollection);
    if (name === 'isEmpty') return supertypes.length > 0 && !asksForSize(method);
    // An abstract collection's `isEmpty` asks `size`. A complete one's does not.
    return (
      supertypes.some((type) => !/\.(Abstract\w+|Collection|List|Set|Map|Queue|Deque)$/.test(type)) &&
      !asksForSize(method)
    );
  });
}

/** Whether all that the method does is to ask another collection the same, or to compare a size with 0. */
function asksForSize({ header, body }: NodeOf<'method'>): boolean {
  const [only, another] = body!.statements;
  const value = only?.kind === 'return' && !another ? only.value : null;
  if (value?.kind === 'call')
    return value.name === header.name && (header.name === 'isEmpty' || value.receiver?.kind === 'super');
  const counted =
    value?.kind === 'binary' && value.operator === '==' && value.right.kind === 'literal' && value.right.text === '0';
  return counted && 'name' in value.left && value.left.name === 'size';
}
