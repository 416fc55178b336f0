import { fileKind } from '../../builds/file-kinds.ts';
import { sourceSetOf } from '../../builds/source-sets.ts';
import { conventionOf } from '../../conventions/annotations.ts';
import { isSerialisable, PACKAGE_LISTERS, treatmentBy } from '../../conventions/libraries.ts';
import { APPLICATION_MARKERS } from '../../conventions/names.ts';
import { isBroken, membersNamed, parametersOf, visibilityOf, withMembers } from '../../java/elements.ts';
import { settle } from '../../java/pending.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { words } from '../../java/tokens.ts';
import { initialiserOf, walk } from '../../java/tree.ts';
import { mentionsOfClass } from '../../references/mentions/mentions.ts';
import { usersOf } from '../../references/users.ts';
import { keepsDispatch } from '../purity/bindings/dispatch.ts';
import type { Verdicts } from '../purity/verdicts.ts';
import { type Altered, altered } from './alterations.ts';
import { conventionsNotice, mentionsNotice } from './observers/names.ts';
import { nativeCodeNotices } from './observers/runtime.ts';
import type { Viewpoint } from './viewpoint.ts';

/** Lombok reads a class's name too, but makes nothing use it. */
const FIND_CLASSES = [nativeCodeNotices, conventionsNotice, mentionsNotice];
const IDLE_EXPRESSIONS = words('literal classLiteral parentheses array conditional this');
/** Past this many removals a change is no clean-up, and the searches would be dear. */
const MOST_REMOVALS = 300;

/**
 * The removed declarations that nothing could reach before the change. Code whose last use goes with it is not among
 * them: a reviewer must see what that use did.
 */
export async function findUnreachable(
  view: Viewpoint,
  verdicts: Verdicts,
  isExposed: (change: Altered) => boolean,
): Promise<Element[]> {
  const { context } = view;
  const outermost = context.matching.removed.filter(({ owner }) => !owner || context.other(owner));
  const users = new Map<Element, Element[]>();
  for (const element of outermost.length > MOST_REMOVALS ? [] : outermost) {
    if (verdicts.speaksOf(element) || !withMembers(element).every((each) => isOnlyCode(each) && !context.other(each)))
      continue;
    const found = await settle(() => (isOutOfSight(view, element) ? usersOutside(view, element) : null));
    if (found?.every((user) => !context.other(user))) users.set(element, found);
  }
  dropReached(users);
  for (const element of users.keys())
    if (await settle(() => isNoticed(view, element, isExposed))) users.delete(element);
  dropReached(users);
  return [...users.keys()].flatMap(withMembers);
}

/** Takes out whatever a declaration that is not listed uses, until nothing is. */
function dropReached(users: Map<Element, Element[]>): void {
  const isListed = (user: Element | null): boolean => user !== null && (users.has(user) || isListed(user.owner));
  for (let size = -1; size !== users.size; ) {
    size = users.size;
    for (const [element, found] of users) if (!found.every(isListed)) users.delete(element);
  }
}

/** It does nothing until it is used, and no annotation tells a framework to use it. */
function isOnlyCode(element: Element): boolean {
  return (
    !isBroken(element) &&
    !/^test/.test(element.name) &&
    [element.header, ...parametersOf(element)]
      .flatMap(({ annotations }) => annotations)
      .every((annotation) => {
        const { inert, packages } = conventionOf(element, annotation);
        return inert || packages.includes('lombok');
      })
  );
}

/** A library's public and protected code has callers that we cannot see. */
function isOutOfSight({ context }: Viewpoint, element: Element): boolean {
  const { header, file } = element;
  if (header.form === 'constructor' || header.form === 'initialiser' || header.form === 'constant') return false;
  const isHidden = (each: Element | null): boolean =>
    each !== null && (visibilityOf(each) === 'private' || isHidden(each.owner));
  if (isHidden(element)) return true;
  if (fileKind(file.path) !== 'production') return false;
  const starters = APPLICATION_MARKERS.flatMap((marker) => context.after.sources.mentioning(marker) ?? []);
  return starters.some(
    (starter) =>
      sourceSetOf(starter) === sourceSetOf(file) &&
      // Under another's name, a class may stand in for a library's own.
      rootOf(starter) === rootOf(file) &&
      starter.classes.some(({ header }) => header.annotations.some(({ name }) => APPLICATION_MARKERS.includes(name))),
  );
}

function rootOf({ packageName }: SourceFile): string {
  return packageName.split('.', /^(com|org|net|io)\./.test(packageName) ? 2 : 1).join();
}

function usersOutside({ context }: Viewpoint, element: Element): Element[] | null {
  const own = withMembers(element);
  const uses = usersOf(context.before, element);
  if (!uses) return null;
  // A static import lets a file use a class's members without naming the class in its code.
  const files = element.kind === 'class' ? (context.before.sources.mentioning(element.name) ?? []) : [];
  if (
    files.some(({ imports }) =>
      imports.some(({ name, isStatic }) => isStatic && name.split('.').includes(element.name)),
    )
  )
    return null;
  return uses.map(({ user }) => user).filter((user) => !own.includes(user));
}

function isNoticed(view: Viewpoint, element: Element, isExposed: (change: Altered) => boolean): boolean {
  if (element.kind === 'class') {
    const { foreign, ancestors } = view.familyOf(element);
    // A scanner can find a class by what it extends, and a stream can hold its objects.
    if (foreign.some((type) => !type.startsWith('java.') || isSerialisable(type) || treatmentBy(type) === 'reads'))
      return true;
    if (!element.owner && isInListedPackage(view, element.file)) return true;
    if (ancestors.some((each) => each !== element && !isOnlyCode(each))) return true;
    return withMembers(element).some(
      (each) => each.kind === 'class' && FIND_CLASSES.some((notices) => notices(view, altered(each, null, 'name'))),
    );
  }
  if (element.kind === 'method' && !keepsDispatch(view.context, element, null)) return true;
  if (visibilityOf(element) !== 'private' && element.kind === 'method' && isDescribed(view, element.owner!))
    return true;
  return initialiserRuns(element) || isExposed(altered(element, null, 'presence', 'name'));
}

function isInListedPackage(view: Viewpoint, { packageName }: SourceFile): boolean {
  const lists = PACKAGE_LISTERS.some((word) => view.tree.sources.mentioning(word)?.length !== 0);
  return lists && view.isPackageMentioned(packageName);
}

/** A framework that is told of a class in a file may call its methods by a convention that we do not know. */
function isDescribed({ tree }: Viewpoint, declared: Element): boolean {
  return !mentionsOfClass(tree, declared, true).next().done;
}

/** Whether a field's initialiser does more than give a literal, a neighbour's value or a logger. */
function initialiserRuns(field: Element): boolean {
  const value = field.variable && initialiserOf(field);
  if (!value) return false;
  const isLogger = value.kind === 'call' && /^getLog(ger)?$/.test(value.name);
  const parts = isLogger ? value.arguments : [value];
  let runs = false;
  for (const part of parts)
    walk(part, (node) => {
      if (node.kind === 'name') runs ||= !isLogger && membersNamed(field.owner!, node.name).length === 0;
      else if (node.kind === 'call') runs ||= !isLogger || !/^(get(Class|\w*Name)|lookup(Class)?)$/.test(node.name);
      else if (node.kind === 'unary' || node.kind === 'binary') runs ||= /\+\+|--|[/%]/.test(node.operator);
      else runs ||= !IDLE_EXPRESSIONS.has(node.kind);
    });
  return runs;
}
