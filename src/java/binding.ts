import { type Call, constructed, isCompact, resolveCall, resolveReference } from './binder/calls.ts';
import { type Generated, isGenerated, originOf } from './binder/generated.ts';
import { isFromJdk } from './binder/jdk-classes.ts';
import { type Candidates, isInherited, type Use, withoutOverridden } from './binder/members.ts';
import { meaningOf, type Plain, UNKNOWN } from './binder/names.ts';
import { overrides, parameterNamesOf } from './binder/overriding.ts';
import { isInterface } from './binder/supertypes.ts';
import { membersNamed, takes } from './elements.ts';
import { mayDeclare, OBJECT_METHODS } from './jdk.ts';
import type { Hierarchy, Program } from './program.ts';
import type { Element } from './source-file.ts';
import { type NodeOf, nodeAt } from './tree.ts';

export { overrides };

/** What a name means. A guess is never passed off as certain: it is several members, or `open`, or unknown. */
export type Binding =
  | Plain
  /** One field, or the overloads that a call may mean. With `open`, it may also mean a member of a foreign supertype. */
  | { kind: 'members'; members: Element[]; open: boolean }
  /** A member that no source declares: a record's accessor, a Lombok getter, a default constructor. */
  | ({ kind: 'generated' } & Generated);

/** Resolves the name at `at`. The name after `new` is a type; `bindCall` gives its constructor. May throw `Pending`. */
export function bind(program: Program, element: Element, at: number): Binding {
  const meaning = meaningOf(program, element, at);
  if (meaning.kind !== 'candidates') return meaning;
  return program.remember(element, at, () => {
    const overloaded = meaning.members[0]?.kind === 'method' && (meaning.members.length > 1 || meaning.open);
    // Which of the JDK's overloads is meant makes no difference to the answer.
    if (!overloaded || meaning.members.every(isFromJdk)) return bindingOf(meaning, meaning.otherwise);
    const node = nodeAt(element, at);
    if (node.kind === 'call' && node.token === at)
      return bindingOf(resolveCall(program, element, node)!, meaning.otherwise);
    if (node.kind !== 'methodReference' || node.token !== at) return candidatesAt(program, element, at);
    return bindingOf(resolveReference(program, element, node)!, meaning.otherwise);
  });
}

/** The method or constructor that a node calls or refers to. May throw `Pending`. */
export function bindCall(program: Program, element: Element, node: Call | NodeOf<'methodReference'>): Binding {
  if (node.kind === 'call' || (node.kind === 'methodReference' && node.name !== 'new'))
    return bind(program, element, node.token);
  const found =
    node.kind === 'methodReference' ? resolveReference(program, element, node) : resolveCall(program, element, node);
  const type = found?.receiver ?? (node.kind === 'methodReference' ? null : constructed(program, element, node));
  const owner = type?.element;
  if (!found || !owner)
    return type?.name.includes('.') && !type.variable ? { kind: 'foreign', owner: type.name } : UNKNOWN;
  const written = membersNamed(owner, owner.name).filter(({ header }) => header.form === 'constructor');
  if (found.members.length === 0) {
    const isDefault = written.length === 0 && !isInterface(owner);
    return isDefault ? { kind: 'generated', role: 'constructor', owner, field: null, component: null } : UNKNOWN;
  }
  const members = found.members.map((member) => (isGenerated(member) && written.find(isCompact)) || member);
  return bindingOf({ ...found, members }, UNKNOWN);
}

/** What the name may mean before the types of any arguments are looked at. */
export function candidatesAt(program: Program, element: Element, at: number): Binding {
  const meaning = meaningOf(program, element, at);
  if (meaning.kind !== 'candidates') return meaning;
  return bindingOf(
    { ...meaning, members: withoutOverridden(program, meaning.receiver, meaning.members) },
    meaning.otherwise,
  );
}

function bindingOf(found: Candidates, otherwise: Plain): Binding {
  const { members } = found;
  const open = found.open || !!found.guessed;
  const written = members.filter((member) => !isFromJdk(member) && !isGenerated(member));
  if (written.length > 0 || (members.length === 0 && !open && otherwise.kind !== 'foreign' && !isOutside(otherwise))) {
    return { kind: 'members', members: written, open: open || written.length < members.length };
  }
  const origin = members.length === 1 && !open && originOf(members[0]!);
  return origin ? { kind: 'generated', ...origin } : otherwise;
}

function isOutside(plain: Plain): boolean {
  return plain.kind === 'unknown' && plain.within !== '' && plain.within !== ',';
}

const FOUND = new WeakMap<Hierarchy, Map<string, Binding>>();

/**
 * The members that a class has under a name, going by the simple names of their parameters' types. `self` is the class
 * whose private members count; null means the first.
 */
export function findMembers(hierarchy: Hierarchy, use: Use, self: Element | null): Binding {
  const heir = self ?? hierarchy.known[0]!;
  if (heir !== hierarchy.known[0]) return collectMembers(hierarchy, use, heir);
  const found = FOUND.get(hierarchy) ?? new Map<string, Binding>();
  FOUND.set(hierarchy, found);
  const key = `${use.kind} ${use.name} ${use.arity}`;
  if (!found.has(key)) found.set(key, collectMembers(hierarchy, use, heir));
  return found.get(key)!;
}

function collectMembers({ known, foreign }: Hierarchy, use: Use, heir: Element): Binding {
  const members: Element[] = [];
  const owners = new Map<string, Element>();
  const generic: Element[] = [];
  let named = false;
  for (const owner of known) {
    for (const member of membersNamed(owner, use.name)) {
      if (member.kind !== use.kind || member.header.form === 'constructor') continue;
      if (owner !== heir && !isInherited(member, heir)) continue;
      if (use.kind === 'field') return { kind: 'members', members: [member], open: false };
      named = true;
      if (use.arity !== null && !takes(member, use.arity)) continue;
      const { text, isVariable } = parameterNamesOf(member);
      const isGeneric = isVariable.includes(true);
      if ((owners.get(text) ?? owner) !== owner) continue;
      if ((isGeneric ? members : generic).some((nearer) => nearer.owner !== owner && overrides(nearer, member)))
        continue;
      members.push(member);
      owners.set(text, owner);
      if (isGeneric) generic.push(member);
    }
  }
  const open = foreign.some((type) => mayDeclare(type, use.name));
  return members.length > 0 || (named && !open && !OBJECT_METHODS.has(use.name))
    ? { kind: 'members', members, open }
    : UNKNOWN;
}
