import { bind } from '../java/binding.ts';
import { bodyOf } from '../java/body.ts';
import { isBroken, takes, visibilityOf } from '../java/elements.ts';
import type { Program } from '../java/program.ts';
import type { Element } from '../java/source-file.ts';
import { nodeAt } from '../java/tree.ts';
import { typeOf } from '../java/typing.ts';
import { overriddenBy } from './hierarchy.ts';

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

/** Where the declaration itself is named. Null where the files are too many to read, or some cannot be read. */
export function usersOf(program: Program, target: Element): Use[] | null {
  const { name } = target;
  const files = visibilityOf(target) === 'private' ? [target.file] : program.sources.mentioning(name);
  return files?.flatMap(({ elements }) => elements.flatMap((user) => usesIn(program, user, target))) ?? null;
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
  const uses: Use[] = [];
  const { tokens } = user;
  for (let token = tokens.indexOf(target.name); token >= 0; token = tokens.indexOf(target.name, token + 1)) {
    if (token === (user.variable ?? user.header).token) continue;
    const resolved = isBroken(user) ? false : meaningAt(program, user, token, target);
    if (resolved !== null) uses.push({ user, token, target, resolved });
  }
  return uses;
}

/** True where the name means the target, false where it may, and null where it does not. */
function meaningAt(program: Program, user: Element, at: number, target: Element): boolean | null {
  if (bodyOf(user).statements.some(({ header }) => header?.token === at)) return null;
  const binding = bind(program, user, at);
  const isConstructor = target.header.form === 'constructor';
  if (binding.kind === 'members') {
    const { members } = binding;
    if (target.kind === 'class')
      return members.some(({ owner, name }) => owner === target && name === target.name) || null;
    return members.includes(target) ? members.length === 1 : null;
  }
  if (binding.kind === 'type' && !isConstructor) return binding.type.element === target || null;
  if (target.kind === 'class' || (binding.kind !== 'unknown' && binding.kind !== 'type')) return null;
  const node = nodeAt(user, at);
  if (binding.kind === 'type') {
    const creates = node.kind === 'new' && node.token === at && takes(target, node.arguments.length);
    return creates && binding.type.element === target.owner ? false : null;
  }
  if (node.kind === 'unparsed' || (node.kind === 'name' && target.kind === 'field')) return false;
  if (!('receiver' in node) || !node.receiver || isConstructor) return null;
  if ((node.kind === 'access') !== (target.kind === 'field')) return null;
  if (node.kind === 'call' && !takes(target, node.arguments.length)) return null;
  // The binder would have found the target in a receiver whose type it knows.
  return typeOf(program, user, node.receiver) ? null : false;
}

function isSuperCall({ user, token }: Use): boolean {
  const node = nodeAt(user, token);
  return 'receiver' in node && node.receiver?.kind === 'super';
}

function placeOf({ user, token }: Use): string {
  return `${user.file.path} ${user.index} ${token}`;
}
