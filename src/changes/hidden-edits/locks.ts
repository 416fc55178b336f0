// Whether code runs under a lock. A warning needs certainty twice: that the code was locked, and that nothing of any
// form protects it now. All of this may throw `Pending`.
import { bind } from '../../java/binding.ts';
import { declaredType, is, membersNamed, visibilityOf } from '../../java/elements.ts';
import { erasure } from '../../java/header.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { descendants, type Node, type NodeOf, treeOf } from '../../java/tree.ts';
import { nodesIn } from '../matching/sites.ts';

/** The names of the methods that take a lock and that give it back. */
interface Protocol {
  acquire: RegExp;
  release: RegExp;
}

const LOCK: Protocol = { acquire: /^lock(Interruptibly)?$/, release: /^unlock$/ };
/** Also semaphores, stamped locks and Guava's monitors. */
const ANY: Protocol = { acquire: /^(try)?(read|write)?(lock|acquire)|^enter/i, release: /^(unlock|release|leave$)/ };

/** Lombok's, EJB's and Quarkus's take a lock; `GuardedBy` states that the callers hold one. */
const LOCKING_ANNOTATION = /(^|\.)(Synchronized|Locked|Read|Write|Lock|GuardedBy)$/;
const LOCKING_WORD = /(^l|L|_l)ock|[sS]ynchroni[sz]|[mM]utex|[eE]xclusive|[aA]tomic|LOCK|MUTEX/;
/** A concurrent map runs these calls' functions atomically. */
const ATOMIC_CALL = /^(compute|computeIfAbsent|computeIfPresent|merge)$/;
const THREAD_SAFE_TYPE =
  /^(Atomic|Concurrent|CopyOnWrite|ThreadLocal$)|(Adder|Accumulator|BlockingQueue|BlockingDeque)$/;

/** Callers of callers, and wrappers of wrappers, are followed this far. */
const DEEPEST_CALL = 3;

/** Spares the syntax tree of a member that cannot hold a lock. */
export function mayLock({ tokens }: Element): boolean {
  return tokens.includes('synchronized') || tokens.includes('unlock');
}

/** How code is certainly locked within its member: by a `synchronized` block, or between `lock()` and `unlock()`. */
export function lockAround(element: Element, node: Node): 'block' | 'call' | null {
  if (isInSynchronized(node)) return 'block';
  return isBetween(element, node, LOCK) ? 'call' : null;
}

/** Whether the statement itself takes or gives back a lock. */
export function handlesLock(element: Element, node: Node): boolean {
  return ownCalls(element, node).some(({ name }) => LOCK.acquire.test(name) || LOCK.release.test(name));
}

/** Whether anything may protect the code: a lock around it, a wrapper that is given it, or its callers' locks. */
export function mayBeLocked(program: Program, element: Element, node: Node, depth = 0): boolean {
  if (isDeclaredLocking(element) || isInSynchronized(node) || isBetween(element, node, ANY)) return true;
  for (let around: Node | null = node; around; around = around.parent) {
    if (isFunction(around) && around.parent?.kind === 'call' && isWrapper(program, element, around.parent)) return true;
    if (around.kind === 'try' && around.resources.some((resource) => namesLock(element, resource))) return true;
  }
  if (depth === DEEPEST_CALL || element.kind !== 'method' || visibilityOf(element) !== 'private') return false;
  const calls = callsTo(element);
  return calls.length > 0 && calls.every(({ caller, call }) => mayBeLocked(program, caller, call, depth + 1));
}

/** Whether a method that lost `synchronized` is protected in another way. */
export function staysLocked(program: Program, method: Element): boolean {
  const tree = treeOf(method);
  if (tree.kind !== 'method' || !tree.body || mayBeLocked(program, method, tree.body)) return true;
  const calls = descendants(tree, 'call');
  if (calls.some((call) => ANY.acquire.test(call.name))) return true;
  if (calls.some((call) => call.arguments.some(isFunction) && isWrapper(program, method, call))) return true;
  // Two calls that each take the lock are not atomic together.
  const [only, second] = tree.body.statements;
  const delegate = only?.kind === 'expressionStatement' ? only.expression : only?.kind === 'return' ? only.value : null;
  return !second && delegate?.kind === 'call' && takesLock(program, method, delegate);
}

export function hasThreadSafeType(field: Element): boolean {
  return THREAD_SAFE_TYPE.test(erasure(declaredType(field))) || THREAD_SAFE_TYPE.test(createdType(field));
}

/** The fields of its own class that some code names. */
export function fieldsUsed({ owner }: Element, node: Node): Element[] {
  const names = descendants(node, 'name', 'access').map(({ name }) => name);
  return owner ? names.flatMap((name) => membersNamed(owner, name).filter(({ kind }) => kind === 'field')) : [];
}

/** Whether every use of a field that lost `volatile` is under a lock, or in a constructor. */
export function isAlwaysLocked(program: Program, field: Element): boolean {
  const users = field.owner?.members.filter(
    ({ header, tokens }) => header.form === 'method' && tokens.includes(field.name),
  );
  const uses = (users ?? []).flatMap((method) =>
    descendants(treeOf(method), 'name', 'access')
      .filter(({ name }) => name === field.name)
      .map((use) => mayBeLocked(program, method, use)),
  );
  return uses.length > 0 && uses.every(Boolean);
}

/** By name, in the method's own file. */
function callsTo(method: Element): { caller: Element; call: NodeOf<'call' | 'methodReference'> }[] {
  return method.file.elements
    .filter((caller) => caller !== method && caller.kind !== 'class' && caller.tokens.includes(method.name))
    .flatMap((caller) =>
      descendants(treeOf(caller), 'call', 'methodReference')
        .filter(({ name }) => name === method.name)
        .map((call) => ({ caller, call })),
    );
}

function createdType(field: Element): string {
  return descendants(treeOf(field), 'new')[0]?.name ?? '';
}

function isDeclaredLocking(element: Element): boolean {
  return is(element, 'synchronized') || element.header.annotations.some(({ name }) => LOCKING_ANNOTATION.test(name));
}

function isInSynchronized(node: Node): boolean {
  for (let inner = node; inner.parent; inner = inner.parent)
    if (inner.parent.kind === 'synchronized' && inner.parent.body === inner) return true;
  return false;
}

/** Whether the latest thing before it is the taking of a lock, or a `finally` after it gives one back. */
function isBetween(element: Element, node: Node, { acquire, release }: Protocol): boolean {
  const releases = (code: Node | null): boolean =>
    !!code && descendants(code, 'call').some(({ name, start }) => release.test(name) && start > node.start);
  for (let inner = node; inner.parent; inner = inner.parent) {
    const around = inner.parent;
    if (around.kind === 'try' && releases(around.finaliser)) return true;
    if (around.kind !== 'block' && around.kind !== 'case') continue;
    for (let at = around.children.indexOf(inner) - 1; at >= 0; at--) {
      const earlier = around.children[at]!;
      const last = earlier.kind === 'try' && earlier.finaliser;
      const calls = last ? descendants(last, 'call') : ownCalls(element, earlier);
      if (calls.some(({ name }) => release.test(name))) return false;
      if (calls.some(({ name }) => acquire.test(name))) return true;
    }
  }
  return false;
}

function ownCalls(element: Element, { statement }: Node): NodeOf<'call'>[] {
  return nodesIn({ element, statement }, 'call');
}

function isFunction(node: Node): boolean {
  return node.kind === 'lambda' || node.kind === 'methodReference' || (node.kind === 'new' && node.body !== null);
}

/** Whether a call runs the function that it is given under a lock. One that cannot be read goes by its words. */
function isWrapper(program: Program, element: Element, call: NodeOf<'call'>): boolean {
  const parts = call.children.filter((part) => !isFunction(part));
  const saysSo = LOCKING_WORD.test(call.name) || parts.some((part) => namesLock(element, part));
  return saysSo || ATOMIC_CALL.test(call.name) || takesLock(program, element, call);
}

function namesLock({ tokens }: Element, { start, end }: Node): boolean {
  return tokens.slice(start, end).some((token) => LOCKING_WORD.test(token));
}

function takesLock(program: Program, element: Element, call: NodeOf<'call'>, depth = 1): boolean {
  const binding = bind(program, element, call.token);
  return (binding.kind === 'members' ? binding.members : []).some((callee) => {
    if (isDeclaredLocking(callee) || mayLock(callee)) return true;
    const calls = descendants(treeOf(callee), 'call');
    if (calls.some(({ name }) => ANY.acquire.test(name))) return true;
    return depth < DEEPEST_CALL && calls.length === 1 && takesLock(program, callee, calls[0]!, depth + 1);
  });
}
