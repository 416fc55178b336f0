import { type Binding, bind, bindCall } from '../java/binding.ts';
import { bodyOf } from '../java/body.ts';
import { isBroken, qualifiedName, takes, visibilityOf } from '../java/elements.ts';
import type { Program, TypeName } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';
import { descendants, nodeAt, treeOf } from '../java/tree.ts';
import { typeOf } from '../java/typing.ts';
import { overriddenBy } from './hierarchy.ts';
import { accessorsOf, usesLombok } from './lombok.ts';

/** One place where a class, method or field is named. */
export interface Use {
  user: Element;
  /** The index of the name among the user's tokens. */
  token: number;
  /** The declaration that is named there. For a call through an interface, that is the interface's method. */
  target: Element;
  /** False where only the name fits: the receiver's type is unknown, or several overloads remain. */
  resolved: boolean;
}

/** Where the declaration, or an accessor that Lombok makes of it, is named. Null where the files are too many to read, or some cannot be read. */
export function usersOf(program: Program, target: Element): Use[] | null {
  const names = spellingsOf(target);
  const isLocal = visibilityOf(target) === 'private' && names.length === 1;
  const holders = isLocal ? [[target.file]] : names.map((name) => program.sources.mentioning(name));
  if (holders.includes(null)) return null;
  const files = new Set(holders.flatMap((each) => each ?? []));
  return [...files].flatMap(({ elements }) => elements.flatMap((user) => usesIn(program, user, target)));
}

/** The calls and method references that may run a method: its own, and those of the methods that it overrides. */
export function callersOf(program: Program, method: Element): Use[] | null {
  const own = usersOf(program, method);
  if (!own) return null;
  const calls = new Map(own.map((use) => [placeOf(use), use]));
  for (const overridden of overriddenBy(program, method)) {
    const uses = usersOf(program, overridden);
    if (!uses) return null;
    for (const use of uses) {
      if (!isSuperCall(use) && !calls.has(placeOf(use))) calls.set(placeOf(use), use);
    }
  }
  return [...calls.values()];
}

/** Where one element names another. */
export function usesIn(program: Program, user: Element, target: Element): Use[] {
  if (target.header.form === 'constructor' && !isBroken(user)) return creationsIn(program, user, target);
  const uses: Use[] = [];
  const { tokens } = user;
  for (const name of spellingsOf(target)) {
    for (let token = tokens.indexOf(name); token >= 0; token = tokens.indexOf(name, token + 1)) {
      if (token === (user.variable ?? user.header).token) continue;
      const resolved = isBroken(user) ? false : meaningAt(program, user, token, target);
      if (resolved !== null) uses.push({ user, token, target, resolved });
    }
  }
  return uses;
}

function spellingsOf({ kind, name, file }: Element): string[] {
  return kind === 'field' && usesLombok(file.imports.map((each) => each.name)) ? [name, ...accessorsOf(name)] : [name];
}

/** Also `this(…)`, `super(…)`, `::new` and enum constants, but not the call that a constructor implies. */
function creationsIn(program: Program, user: Element, target: Element): Use[] {
  const { form } = user.header;
  const isRelated = (form === 'constructor' || form === 'constant') && !!user.owner;
  if (
    !user.tokens.includes(target.name) &&
    !(isRelated && program.hierarchy(user.owner!).known.includes(target.owner!))
  )
    return [];
  return descendants(treeOf(user), 'new', 'constructorCall', 'constant', 'methodReference').flatMap((node) => {
    if ((node.kind === 'new' && node.name !== target.name) || (node.kind === 'methodReference' && node.name !== 'new'))
      return [];
    const binding = bindCall(program, user, node);
    const resolved =
      binding.kind === 'members' ? among(binding, target) : isUnfound(binding, target.owner) ? false : null;
    return resolved === null ? [] : { user, token: node.token, target, resolved };
  });
}

/** True where the name means the target, false where it may, and null where it does not. */
function meaningAt(program: Program, user: Element, at: number, target: Element): boolean | null {
  if (bodyOf(user).statements.some(({ header }) => header?.token === at)) return null;
  const binding = bind(program, user, at);
  if (binding.kind === 'members') return among(binding, target);
  if (binding.kind === 'generated') return binding.field === target || null;
  if (binding.kind === 'type')
    return binding.type.element === target || (isUnfoundType(binding.type, target) ? false : null);
  if (target.kind === 'class') return null;
  if (binding.kind !== 'unknown') return isUnfound(binding, target.owner) ? false : null;
  const node = nodeAt(user, at);
  if (node.kind === 'unparsed' || (node.kind === 'name' && target.kind === 'field')) return false;
  if (!('receiver' in node) || !node.receiver) return null;
  if ((node.kind === 'access') !== (target.kind === 'field' && node.name === target.name)) return null;
  if (node.kind === 'call' && target.kind === 'method' && !takes(target, node.arguments.length)) return null;
  // The binder would have found the target in a receiver whose class it knows.
  const receiver = typeOf(program, user, node.receiver);
  return !receiver || isUnfoundType(receiver, target.owner) ? false : null;
}

function among({ members }: { members: Element[] }, target: Element): boolean | null {
  return members.includes(target) ? members.length === 1 : null;
}

function isUnfound(binding: Binding, owner: Element | null): boolean {
  return binding.kind === 'foreign' && isUnfoundType({ name: binding.owner, element: null }, owner);
}

/** The binder looks for a class in the file of its name, and takes one that is declared elsewhere for a library's. */
function isUnfoundType({ name, element }: TypeName, declaration: Element | null): boolean {
  if (element || declaration?.kind !== 'class') return false;
  return name === qualifiedName(declaration) || name.startsWith(`?${declaration.name}@`);
}

function isSuperCall({ user, token }: Use): boolean {
  const node = nodeAt(user, token);
  return 'receiver' in node && node.receiver?.kind === 'super';
}

function placeOf({ user, token }: Use): string {
  return `${user.file.path} ${user.index} ${token}`;
}
