import { isManaged, reads } from '../../../conventions/annotations.ts';
import { bind } from '../../../java/binding.ts';
import { bodyOf } from '../../../java/body.ts';
import { is, visibilityOf } from '../../../java/elements.ts';
import { isWritten } from '../../../java/locals.ts';
import { innerClassesAt } from '../../../java/scopes.ts';
import type { Element } from '../../../java/source-file.ts';
import type { Slot, Term } from '../normal-form/normal-form.ts';
import { isOnSelf } from '../normal-form/symbols.ts';

export function isReassigned({ local, frame, reassigned }: Slot): boolean {
  if (reassigned) return true;
  const writes = local.uses.filter((use) => isWritten(frame.element.tokens, use)).length;
  const declaredEmpty = local.role === 'variable' && local.statement.kind === 'simple' && !local.initialiser;
  return writes > Number(declaredEmpty);
}

/** Whether a name is a package, a class, or a field that keeps its value. */
export function isStable({ frame, token }: Term): boolean {
  if (!frame) return false;
  const { program, element } = frame;
  const binding = bind(program, element, token);
  if (binding.kind === 'type' || binding.kind === 'package') return true;
  if (binding.kind === 'members') {
    // While an object is being built, even its final fields are still changing.
    const building = element.header.form !== 'method';
    const changing = (field: Element): boolean =>
      (building && !is(field, 'static')) || (setsUp(element) && writesOf(element, field).length > 0);
    return binding.members.every((member) => !changing(member) && keepsItsValue(member));
  }
  const constant = /^[A-Z\d_]+$/.test(element.tokens[token]!);
  return binding.kind === 'foreign' && (binding.owner === 'java.lang.System' || constant);
}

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
  const deferred = (at: number): boolean => innerClassesAt(member, at).length > 0 || tokens.lastIndexOf('->', at) >= 0;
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
