import { hasBody, membersNamed } from '../../../../java/elements.ts';
import { isCollection } from '../../../../java/jdk.ts';
import type { Program } from '../../../../java/program.ts';
import { type Scope, scopesAt } from '../../../../java/scopes.ts';
import type { Element } from '../../../../java/source-file.ts';
import { spell } from '../../../../java/tokens.ts';
import { descendants, type Member, treeOf } from '../../../../java/tree.ts';
import { withSubclasses } from '../../../../references/hierarchy.ts';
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
    const { self, hierarchy } = scope!;
    const result = resultOf(member, method);
    if (name === 'isEmpty') return !followsSize(result, self) && isOrBecomesCollection(program, scope!);
    if (result === 'super.size()' || (self && membersNamed(self, 'isEmpty').length > 0)) return false;
    // An abstract collection's `isEmpty` asks `size`. A complete one's does not.
    const inherits = hierarchy.known.some((each) => membersNamed(each, 'isEmpty').some(hasBody));
    return hierarchy.foreign.some((type) => isCollection(type) && (inherits || !ABSTRACT.test(type)));
  });
}

const ABSTRACT = /\.(Abstract\w+|Collection|List|Set|Map|Queue|Deque)$/;

/** The expression of a method that only returns one, without `this.`; otherwise empty. */
function resultOf({ tokens }: Element, method: Member): string {
  const [only, another] = method.kind === 'method' ? (method.body?.statements ?? []) : [];
  return only?.kind === 'return' && !another ? spell(tokens, only.value).replace(/^this\./, '') : '';
}

/** Whether an `isEmpty` with this result compares the class's size with 0, or asks the collection that `size` asks. */
function followsSize(result: string, owner: Element | null): boolean {
  const size = owner && membersNamed(owner, 'size').find(({ signature }) => signature === 'size()');
  const counted = size ? resultOf(size, treeOf(size)) : '';
  if (result === 'size()==0') return true;
  return (
    /^[\w.]+(\(\))?$/.test(counted) &&
    [`${counted}==0`, counted.replace(/\.size\(\)$/, '.isEmpty()')].includes(result) &&
    result !== counted
  );
}

function isOrBecomesCollection(program: Program, { self, hierarchy }: Scope): boolean {
  if (hierarchy.foreign.some(isCollection)) return true;
  const heirs = self ? withSubclasses(program, self) : [];
  return heirs?.some((heir) => program.hierarchy(heir).foreign.some(isCollection)) ?? true;
}
