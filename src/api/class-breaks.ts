import { fileKind } from '../builds/file-kinds.ts';
import { isGenerated } from '../java/binder/generated.ts';
import { listsMembers, mayHaveMember } from '../java/binder/jdk-classes.ts';
import { endLine, keyOf, lineOf, qualifiedName, startLine } from '../java/elements.ts';
import { OBJECT_SIGNATURES } from '../java/jdk.ts';
import type { Element } from '../java/source-file.ts';
import { readable } from '../java/tokens.ts';
import { isAccessible, isExtensible, isMarkedInternal, reach } from './access.ts';
import { lombok, nestedClasses } from './generated.ts';
import { hasTighterBounds, lostSupertype, modifierBreak, supertypeBreak } from './header-breaks.ts';
import { changed, type Difference, memberBreak, type Programs } from './member-breaks.ts';
import { isInterface, membersOf, signatureOf } from './members.ts';
import { fateOf } from './names.ts';
import type { Break, HeirOf, Member } from './types.ts';

const FORMS = {
  class: 'a class',
  interface: 'an interface',
  enum: 'an enum',
  record: 'a record',
  annotation: 'an annotation',
};

/** A break, with the simple names of the types in its old declaration. */
export interface Found extends Break {
  mentions: string[];
}

interface Side {
  type: Element;
  members: Map<string, Member[]>;
}

/** The class of the same qualified name in the new version. May throw `Pending`. */
export function namesake(programs: Programs, old: Element): Element | null {
  if (old.owner) {
    const owner = namesake(programs, old.owner);
    return (owner && nestedClasses(owner).find(({ name }) => name === old.name)) ?? null;
  }
  const found = programs.after.sources.findClass(old.file.packageName, old.name, old.file);
  return found && (found.file.path === old.file.path || fileKind(found.file.path) !== 'test') ? found : null;
}

/**
 * What breaks for the users of one class and those nested in it. With `inherits`, what it inherits may have changed.
 * May throw `Pending`.
 */
export function classBreaks(programs: Programs, old: Element, heirOf: HeirOf, inherits = false): Found[] {
  const now = namesake(programs, old);
  const about = (difference: Difference, key = keyOf(old), at: Element | null = now): Found => ({
    ...difference,
    packageName: old.file.packageName,
    key,
    path: old.file.path,
    heir: null,
    place: at && placeOf(at),
    mentions: [],
  });
  if (!now) return [{ ...about(changed('')), ...fateOf(about(changed('')), heirOf(old)) }];
  if (now.file.broken || now.members.some(({ chunk }) => chunk.declaration.broken)) return [];
  const isSame = !inherits && declarations(old) === declarations(now);
  // A builder takes its methods from the fields of the class around it.
  const nested = nestedClasses(old)
    .filter(isAccessible)
    .flatMap((each) => classBreaks(programs, each, heirOf, !isSame && each.name.endsWith('Builder')));
  if (isSame) return nested;

  const was: Side = { type: old, members: membersOf(programs.before, old) };
  const is: Side = { type: now, members: membersOf(programs.after, now) };
  const effective = [...was.members.values()].map((all) => all[0]!);
  const modifier = modifierBreak(old, now, effective);
  if (modifier?.change === 'narrowed') return [about(modifier)];
  const supertype = lostSupertype(programs, old, now);
  const own = [
    ...(modifier ? [about(modifier)] : []),
    ...(supertype ? [{ ...about(supertypeBreak(supertype)), mentions: supertype.split('.') }] : []),
  ];
  const extensible = isExtensible(old, effective);
  const kept = new Set(programs.after.hierarchy(now).known.map(qualifiedName));

  const members: Found[] = [];
  for (const [signature, [member]] of was.members as Map<string, [Member]>) {
    if (reach(member.visibility) < (extensible ? 1 : 2) || isMarkedInternal(member.element)) continue;
    const current = is.members.get(signature)?.filter(({ kind }) => kind === member.kind) ?? [];
    // An accessible supertype answers for its own members, unless this class now overrides one.
    const isOthers = member.owner !== old && isAccessible(member.owner);
    if (isOthers && !(current[0]?.owner === now && kept.has(qualifiedName(member.owner)) && current.length > 1))
      continue;
    const key = `${keyOf(old)}#${member.owner === old && member.element ? readable(member.element.signature) : readable(signature)}`;
    const mentions = [...member.parameters, ...member.thrown, member.type].flatMap(
      (type) => type?.source?.tokens ?? [],
    );
    if (current.length > 0) {
      const { element } = current[0]!;
      const tighter = member.element && element && hasTighterBounds(member.element, element);
      const difference =
        memberBreak(programs, member, current, extensible && !modifier) ??
        (tighter ? changed('has tighter bounds on its type parameters') : null);
      if (difference) members.push({ ...about(difference, key, element ?? now), mentions });
    } else if (!mayBeInherited(programs, member, was, is)) {
      const successor = successorOf(member, was, is);
      const heir =
        (member.element && heirOf(member.element)) ??
        (successor && { packageName: now.file.packageName, key: `${keyOf(now)}#${readable(signatureOf(successor))}` });
      const found = about(
        changed(''),
        key,
        now.members.find((each) => keyOf(each) === heir?.key) ?? (member.element ? null : now),
      );
      members.push({ ...found, ...fateOf(found, heir), mentions });
    }
  }
  if (extensible && !modifier) {
    const heirs = new Set(members.map(({ heir }) => heir?.key));
    for (const member of newDuties(programs, was, is)) {
      const key = `${keyOf(now)}#${readable(member.element!.signature)}`;
      const reason = now.header.form === 'annotation' ? 'is new and has no default' : 'is new and must be implemented';
      if (!heirs.has(key)) members.push(about(changed(reason), key, member.element));
    }
  }
  const isReformed = old.header.form !== now.header.form;
  // A change of form speaks for the members. Between kinds of class it breaks only what they lose by it.
  if (isReformed && (isInterface(old) || isInterface(now) || own.length + members.length > 0)) {
    return [about(changed(`is now ${FORMS[now.header.form as keyof typeof FORMS]}`)), ...nested];
  }
  return [...own, ...members, ...nested];
}

function placeOf(element: Element): Break['place'] {
  if (isGenerated(element)) return placeOf(element.owner!);
  const last = element.kind === 'class' ? lineOf(element, element.tokens.length - 1) : endLine(element);
  return { path: element.file.path, line: startLine(element), endLine: last };
}

/** All of a class but its bodies and values. While that stays, so does its API. */
function declarations(type: Element): string {
  const heads = [type, ...type.members].map(({ tokens, header, variable }) =>
    tokens.slice(0, (variable ? variable.token + 1 : header.end) + 1).join(' '),
  );
  return [...type.file.imports.map(({ name }) => name), ...heads].join('\n');
}

/** Whether a member that is in no source of the new version may come from `Object` or from an outside class. */
function mayBeInherited({ before, after }: Programs, member: Member, was: Side, is: Side): boolean {
  if (member.kind === 'constructor') return false;
  const signature = signatureOf(member);
  if (OBJECT_SIGNATURES.has(signature) && !(member.visibility === 'public' && /^(clone|finalize)$/.test(member.name)))
    return true;
  if (is.type.members.some((each) => lombok(each, 'Delegate') !== undefined)) return true;
  const [old, { foreign }] = [before.hierarchy(was.type).foreign, after.hierarchy(is.type)];
  const overrides = member.element?.header.annotations.some(({ name }) => name === 'Override') ?? false;
  // It only followed the method that it overrides, whose own class reports the break.
  const followed = was.members
    .get(signature)!
    .slice(1)
    .some(({ owner, visibility }) => isAccessible(owner) && reach(visibility) >= reach(member.visibility));
  if (followed && was.type.tokens.join() === is.type.tokens.join()) return true;
  const isOnlyOwn = was.members.get(signature)!.length === 1;
  return foreign.some((name) =>
    listsMembers(name) ? mayHaveMember(name, member.name) : !old.includes(name) || (overrides && isOnlyOwn),
  );
}

/** The one new member of the same name. */
function successorOf({ kind, name }: Member, was: Side, is: Side): Member | undefined {
  const fresh = [...is.members].flatMap(([signature, [member]]) =>
    member!.kind === kind && member!.name === name && reach(member!.visibility) > 0 && !was.members.has(signature)
      ? member!
      : [],
  );
  return fresh.length === 1 ? fresh[0] : undefined;
}

/** The abstract methods that existing subclasses lack. */
function newDuties({ before }: Programs, was: Side, is: Side): Member[] {
  const { known, foreign } = before.hierarchy(was.type);
  const answering = new Set(known.slice(1).filter(isAccessible).map(qualifiedName));
  return [...is.members].flatMap(([signature, all]) => {
    const member = all[0]!;
    if (!member.isAbstract || was.members.has(signature) || OBJECT_SIGNATURES.has(signature)) return [];
    if (!isInterface(is.type) && !is.type.header.modifiers.includes('abstract')) return [];
    if (all.some(({ owner }) => answering.has(qualifiedName(owner)))) return [];
    const overrides = member.element?.header.annotations.some(({ name }) => name === 'Override');
    return foreign.some((name) => (listsMembers(name) ? mayHaveMember(name, member.name) : overrides)) ? [] : member;
  });
}
