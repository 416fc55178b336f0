import { memoised } from '../../../collections.ts';
import { isManaged, reads } from '../../../conventions/annotations.ts';
import { type Binding, bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is, visibilityOf } from '../../../java/elements.ts';
import { isWritten } from '../../../java/locals.ts';
import { isOnSelf } from '../../../java/names.ts';
import type { Element } from '../../../java/source-file.ts';
import { isName } from '../../../java/tokens.ts';
import { callTaking, descendants, enclosing, nodeAt, treeOf } from '../../../java/tree.ts';
import type { Slot, Term } from '../normal-form/normal-form.ts';

export function isReassigned({ local, frame, reassigned }: Slot): boolean {
  if (reassigned) return true;
  const writes = local.uses.filter((use) => isWritten(frame.element.tokens, use)).length;
  const declaredEmpty = local.role === 'variable' && local.statement.kind === 'simple' && !local.initialiser;
  return writes > Number(declaredEmpty);
}

/** What the term's name is bound to; null if it has none, or is a local variable. */
export function bindingOf({ frame, token, slot }: Term): Binding | null {
  return frame && !slot && isName(frame.element.tokens[token]) ? bind(frame.program, frame.element, token) : null;
}

export function fieldOf(term: Term): Element | null {
  const binding = bindingOf(term);
  return binding?.kind === 'members' && binding.members[0]?.kind === 'field' ? binding.members[0] : null;
}

/** Whether a name is a package, a class, or a field that keeps its value. */
export function isStable(term: Term): boolean {
  const binding = bindingOf(term);
  if (!binding) return false;
  const { element } = term.frame!;
  if (binding.kind === 'type' || binding.kind === 'package') return true;
  if (binding.kind === 'members') {
    // While an object is being built, even its final fields are still changing.
    const building = element.header.form !== 'method';
    const changing = (field: Element): boolean =>
      (!is(field, 'static') && (building || (!is(field, 'final') && handsItselfOver(element)))) ||
      (setsUp(element) && writesOf(element, field).length > 0);
    return binding.members.every((member) => !changing(member) && keepsItsValue(member));
  }
  const constant = /^[A-Z\d_]+$/.test(element.tokens[term.token]!);
  return binding.kind === 'foreign' && (binding.owner === 'java.lang.System' || constant);
}

/** What is given the object may set its private fields, as a mapper does. A method that is called may give it too. */
const handsItselfOver = memoised((member: Element): boolean => {
  const methods = member.owner?.members.filter(({ header }) => header.form === 'method') ?? [];
  const reached = new Set([member]);
  for (const each of reached) {
    if (each.tokens.includes('this') && descendants(treeOf(each), 'this').some((node) => callTaking(node))) return true;
    const names = new Set(each.tokens);
    for (const method of methods) if (names.has(method.name)) reached.add(method);
  }
  return false;
});

function keepsItsValue(field: Element): boolean {
  if (field.kind !== 'field' || is(field, 'final')) return field.kind === 'field';
  if (visibilityOf(field) !== 'private' || field.header.modifiers.includes('volatile')) return false;
  if (maySetFromOutside(field)) return false;
  return field.file.classes.every(({ members }) => members.every((member) => !reassigns(member, field)));
}

/** Generated setters, mappers, native code and handles all write a field with no assignment in sight. */
function maySetFromOutside(field: Element): boolean {
  const { owner, file, name } = field;
  if (isManaged(field) || (owner && (reads(owner, 'fields') || owner.members.some((each) => is(each, 'native')))))
    return true;
  return file.source.includes(`"${name}"`, 0, 'latin1');
}

/** A constructor sets a field before any method reads it, and a test's set-up before any test does. */
function reassigns(member: Element, field: Element): boolean {
  if (member.header === field.header) return false;
  const { tokens, header } = member;
  const builds = header.form === 'constructor' && member.owner === field.owner && !is(field, 'static');
  const deferred = (at: number): boolean => {
    const node = nodeAt(member, at);
    return node.kind === 'unparsed' || enclosing(node, 'lambda', 'class') !== null;
  };
  return writesOf(member, field).some((at) => !(setsUp(member) || (builds && isOnSelf(tokens, at))) || deferred(at));
}

function writesOf(member: Element, field: Element): number[] {
  const { tokens } = member;
  return tokens.flatMap((token, at) =>
    token === field.name && isWritten(tokens, at) && !bodyOf(member).localAt[at] ? at : [],
  );
}

function setsUp({ header, signature }: Element): boolean {
  return signature === 'setUp()' || header.annotations.some(({ name }) => /^Before(Each|Class|All)?$/.test(name));
}
