import { fileKind } from '../builds/file-kinds.ts';
import { groupBy } from '../collections.ts';
import { wordsOf } from '../conventions/names.ts';
import { isGenerated } from '../java/binder/generated.ts';
import { listsMembers, mayHaveMember } from '../java/binder/jdk-classes.ts';
import { endLine, keyOf, lineOf, qualifiedName, startLine } from '../java/elements.ts';
import { OBJECT_SIGNATURES } from '../java/jdk.ts';
import type { Element } from '../java/source-file.ts';
import { readable } from '../java/tokens.ts';
import { isAccessible, isClosed, isExtensible, isMarkedInternal, reach } from './access.ts';
import { lombok, nestedClasses } from './generated.ts';
import { lostSupertype, modifierBreak, supertypeBreak } from './header-breaks.ts';
import { changed, type Difference, memberBreak, type Programs } from './member-breaks.ts';
import { isInterface, membersOf, signatureOf } from './members.ts';
import { mayHaveMovedUp } from './moved-fields.ts';
import { fateOf } from './names.ts';
import { isSameClass } from './type-names.ts';
import type { Break, HeirOf, Member, Named } from './types.ts';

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
  /** The members whose signatures the other version lacks, by name. */
  unmatched: Map<string, Member[]>;
}

/** The class of the same qualified name in the new version. May throw `Pending`. */
export function namesake(programs: Programs, old: Element): Element | null {
  if (old.owner) {
    const owner = namesake(programs, old.owner);
    return (owner && nestedClasses(owner).find(({ name }) => name === old.name)) ?? null;
  }
  const type = programs.after.sources.findClass(old.file.packageName, old.name, old.file);
  return type && (type.file.path === old.file.path || fileKind(type.file.path) !== 'test') ? type : null;
}

/**
 * What breaks for the users of one class and those nested in it. With `inherits`, what it inherits may have changed.
 * May throw `Pending`.
 */
export function classBreaks(programs: Programs, old: Element, heirOf: HeirOf, inherits = false): Found[] {
  const now = namesake(programs, old);
  if (!now) return [gone(old, keyOf(old), heirOf(old), null)];
  if (now.file.broken || now.members.some(({ chunk }) => chunk.declaration.broken)) return [];
  const isSame = !inherits && declarations(old) === declarations(now);
  // A builder takes its methods from the fields of the class around it.
  const nested = nestedClasses(old)
    .filter(isAccessible)
    .flatMap((each) => classBreaks(programs, each, heirOf, !isSame && each.name.endsWith('Builder')));
  if (isSame) return nested;

  const [had, has] = [membersOf(programs.before, old), membersOf(programs.after, now)];
  const [was, is] = [sideOf(old, had, has), sideOf(now, has, had)];
  const effective = [...was.members.values()].map((all) => all[0]!);
  const modifier = modifierBreak(old, now, effective);
  const about = (difference: Difference): Found => found(old, keyOf(old), difference, now);
  if (modifier?.change === 'narrowed') return [about(modifier)];
  const supertype = lostSupertype(programs, old, now);
  const breaks = [
    ...(modifier ? [about(modifier)] : []),
    ...(supertype ? [{ ...about(supertypeBreak(supertype)), mentions: supertype.split('.') }] : []),
    // Once a class is final or sealed, what only its subclasses would lose is not listed too.
    ...memberBreaks(programs, was, is, heirOf, isExtensible(old, effective) && !isClosed(now)),
  ];
  // A change of form is reported in place of the members' breaks. Between class, record and enum, it needs one.
  if (old.header.form !== now.header.form && (isInterface(old) || isInterface(now) || breaks.length > 0)) {
    return [about(changed(`is now ${FORMS[now.header.form as keyof typeof FORMS]}`)), ...nested];
  }
  return [...breaks, ...nested];
}

function sideOf(type: Element, members: Side['members'], others: Side['members']): Side {
  const unmatched = [...members].flatMap(([signature, all]) => (others.has(signature) ? [] : all[0]!));
  return { type, members, unmatched: groupBy(unmatched, ({ name }) => name) };
}

function memberBreaks(programs: Programs, was: Side, is: Side, heirOf: HeirOf, hasSubclasses: boolean): Found[] {
  const [old, now] = [was.type, is.type];
  const keyIn = (type: Element, member: Member): string =>
    `${keyOf(type)}#${readable(member.owner === type && member.element ? member.element.signature : signatureOf(member))}`;
  const breaks: Found[] = [];
  // Overloads whose parameters differ only in their packages or outer classes share a signature.
  const effective = [...was.members.values()].flatMap((all) => all.filter(({ owner }) => owner === all[0]!.owner));
  for (const member of effective) {
    if (reach(member.visibility) < (hasSubclasses ? 1 : 2) || isMarkedInternal(member.element)) continue;
    const alike = is.members.get(signatureOf(member))?.filter(({ kind }) => kind === member.kind) ?? [];
    const exact = alike.filter(({ parameters }) =>
      parameters.every((type, at) => isSameClass(programs.before, member.parameters[at]!, programs.after, type)),
    );
    const current = exact.length > 0 ? exact : alike;
    // An accessible supertype's members are reported there, unless this class now overrides one.
    if (member.owner !== old && isAccessible(member.owner) && !(current.length > 1 && current[0]!.owner === now))
      continue;
    const key = keyIn(old, member);
    const mentions = [...member.parameters, ...member.thrown, member.type].flatMap(
      (type) => type?.source?.tokens ?? [],
    );
    if (current.length > 0) {
      const difference = memberBreak(programs, member, current, hasSubclasses);
      if (difference) breaks.push({ ...found(old, key, difference, current[0]!.element ?? now), mentions });
    } else if (!mayBeInherited(programs, member, was, is)) {
      const successor = successorOf(member, was, is);
      const heir =
        (member.element && heirOf(member.element)) ??
        (successor && { packageName: now.file.packageName, key: keyIn(now, successor) });
      const at = now.members.find((each) => keyOf(each) === heir?.key) ?? (member.element ? null : now);
      const fate = gone(old, key, heir, at);
      const isReplaced = fate.change === 'renamed' && at && !isPlainRename(member, at, was, is, heirOf);
      breaks.push({ ...fate, ...(isReplaced && { change: 'removed', reason: 'is removed' }), mentions });
    }
  }
  const heirs = new Set(breaks.map(({ heir }) => heir?.key));
  const unimplemented =
    now.header.form === 'annotation'
      ? changed('is new and has no default')
      : { ...changed('is new and must be implemented'), isNewAbstract: true };
  for (const member of hasSubclasses ? newAbstractMethods(programs, was, is) : []) {
    if (!heirs.has(keyIn(now, member))) breaks.push(found(old, keyIn(now, member), unimplemented, member.element));
  }
  return breaks;
}

/** Whether the new name can stand wherever the old one did: no field of another type, and no method split in two. */
function isPlainRename(member: Member, heir: Element, was: Side, is: Side, heirOf: HeirOf): boolean {
  const fresh = [...is.unmatched.values()].flat();
  const now = fresh.find(({ element }) => element === heir);
  if (!now) return true;
  if (member.kind === 'field') return member.type!.erased === now.type?.erased;
  const claimed = new Set(was.type.members.map((each) => heirOf(each)?.key));
  const shapeOf = (each: Member): string => `${each.type?.erased} ${signatureOf({ ...each, name: '' })}`;
  const isSibling = ({ name }: Member): boolean =>
    wordsOf(name).filter((word) => wordsOf(now.name).includes(word)).length >= 2;
  return !fresh.some(
    (each) =>
      each.element &&
      !claimed.has(keyOf(each.element)) &&
      reach(each.visibility) > 0 &&
      shapeOf(each) === shapeOf(now) &&
      isSibling(each),
  );
}

function found({ file }: Element, key: string, difference: Difference, at: Element | null): Found {
  return {
    packageName: file.packageName,
    key,
    path: file.path,
    heir: null,
    place: at && placeOf(at),
    mentions: [],
    ...difference,
  };
}

function gone(old: Element, key: string, heir: Named | undefined, at: Element | null): Found {
  return found(old, key, fateOf({ packageName: old.file.packageName, key }, heir), at);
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
  if (member.kind === 'field' && foreign.length > 0 && mayHaveMovedUp(member.name, was.type, is.type)) return true;
  const isOnlyOwn = was.members.get(signature)!.length === 1;
  return foreign.some((name) =>
    listsMembers(name) ? mayHaveMember(name, member.name) : !old.includes(name) || (overrides && isOnlyOwn),
  );
}

/** The one new member of the same name, if no other overload went away that it could stand for. */
function successorOf({ kind, name }: Member, was: Side, is: Side): Member | undefined {
  const namesakes = ({ unmatched }: Side): Member[] =>
    (unmatched.get(name) ?? []).filter((each) => each.kind === kind && reach(each.visibility) > 0);
  const fresh = namesakes(is);
  return fresh.length === 1 && namesakes(was).length === 1 ? fresh[0] : undefined;
}

/** The abstract methods that existing subclasses lack. */
function newAbstractMethods({ before }: Programs, was: Side, is: Side): Member[] {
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
