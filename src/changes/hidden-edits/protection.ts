// Statements that read as before, and have left the lock, `finally` or condition that protected them.
import { bodyOf } from '../../java/body.ts';
import { is } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement } from '../../java/statements.ts';
import { type Node, nodeOf, treeOf } from '../../java/tree.ts';
import { quoted } from '../../words.ts';
import type { Counterparts } from '../counterparts.ts';
import { differences } from '../matching/differences.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Site } from '../matching/types.ts';
import type { Context } from '../purity/context.ts';
import type { Doubt } from '../purity/verdicts.ts';
import { quoteStatement } from '../quote.ts';
import {
  fieldsUsed,
  handlesLock,
  hasThreadSafeType,
  isAlwaysLocked,
  lockAround,
  mayBeLocked,
  mayLock,
  staysLocked,
} from './locks.ts';

const JUMPS = new Set<Node['kind']>(['return', 'throw', 'break', 'continue']);

/** What an unproven statement has lost, if it is written as before, renames aside. May throw `Pending`. */
export function lostProtection(context: Context, counterparts: Counterparts, site: Site): Doubt | null {
  const old = counterparts.of(site);
  if (!old || old.route === 'strayed' || site.statement.kind === 'else') return null;
  const wasProtected =
    old.statement.parent?.kind === 'if' || isInside(old.statement, 'finally') || mayLock(old.element);
  if (!wasProtected || !readsAlike(context, old, site)) return null;
  return lostLock(context, old, site) ?? lostFinally(context, old, site) ?? lostGuard(context, counterparts, old, site);
}

/** Whether a member that lost `synchronized` or `volatile` is protected in another way. May throw `Pending`. */
export function replacesModifier(context: Context, element: Element): boolean {
  if (element.kind === 'field') return hasThreadSafeType(element) || isAlwaysLocked(context.after, element);
  if (is(element, 'synchronized')) return false;
  return staysLocked(context.after, element) || becameThreadSafe(context, element, treeOf(element));
}

function lostLock(context: Context, old: Site, site: Site): Doubt | null {
  const { element, statement } = site;
  if (!mayLock(old.element) || statement.kind === 'try' || statement.kind === 'synchronized') return null;
  const lock = lockAround(old.element, nodeOf(old.element, old.statement));
  if (!lock) return null;
  const node = nodeOf(element, statement);
  if (handlesLock(element, node) || becameThreadSafe(context, element, node)) return null;
  const isLocked = (each: Site): boolean =>
    mayBeLocked(context.after, each.element, nodeOf(each.element, each.statement));
  if (isLocked(site) || extractedCalls(context, element).some(isLocked)) return null;
  const place = lock === 'block' ? `has left the ${quoted('synchronized')} block` : 'now runs without the lock';
  return { kind: 'lock', difference: `${quoteStatement(site)} ${place}` };
}

/** Whether all the fields that the code uses are of concurrent types, and this change made one of them so. */
function becameThreadSafe(context: Context, element: Element, node: Node): boolean {
  const fields = fieldsUsed(element, node).filter(
    (field) => !is(field, 'static') || !is(field, 'final') || hasThreadSafeType(field),
  );
  const isNew = (field: Element): boolean => !context.other(field) || !hasThreadSafeType(context.other(field)!);
  return fields.every(hasThreadSafeType) && fields.some(isNew);
}

function lostFinally(context: Context, old: Site, site: Site): Doubt | null {
  if (!isInside(old.statement, 'finally')) return null;
  const isSafe = ({ statement }: Site): boolean => isInside(statement, 'finally') || isInside(statement, 'try');
  if (isSafe(site) || extractedCalls(context, site.element).some(isSafe)) return null;
  return { kind: 'finally', difference: `${quoteStatement(site)} has left the ${quoted('finally')} block` };
}

/** A condition that went away altogether shows in the diff; one that stayed makes the line look merely re-indented. */
function lostGuard(context: Context, counterparts: Counterparts, old: Site, site: Site): Doubt | null {
  const { element, statement } = site;
  const guard = { element: old.element, statement: old.statement.parent! };
  const kept = guard.statement.kind === 'if' && statement.kind === 'simple' ? counterparts.of(guard) : null;
  if (kept?.element !== element || kept.statement.parent !== statement.parent || !readsAlike(context, guard, kept))
    return null;
  if (kept.statement.children.some(({ text }) => text === statement.text)) return null;
  if (JUMPS.has(nodeOf(element, statement).kind) || ranEitherWay(guard, old.statement)) return null;
  if (testsAnotherVariable([guard, kept], [old, site])) return null;
  return { kind: 'guard', difference: `${quoteStatement(site)} is no longer guarded by ${quoteStatement(kept)}` };
}

/** In a rewrite, `if (a != null) use(a)` can be paired with `if (b != null) …; use(c)`, where `b` never guarded `c`. */
function testsAnotherVariable(guards: [Site, Site], statements: [Site, Site]): boolean {
  const [tested, tests, used, uses] = [...guards, ...statements].map((site) =>
    nodesIn(site, 'name').map(({ name }) => name),
  );
  return tested!.some((name, at) => used!.includes(name) && !uses!.includes(tests![at]!));
}

/** Whether every other branch of the `if` had the statement too, so that it was only hoisted out of them. */
function ranEitherWay({ element, statement: guard }: Site, { text }: Statement): boolean {
  function runs(branch: Node | null): boolean {
    if (!branch) return false;
    if (branch.kind === 'if') return runs(branch.consequent) && runs(branch.alternative);
    if (branch.kind === 'block') return branch.statements.some(runs);
    return branch.statement.text === text || JUMPS.has(branch.kind);
  }
  const node = nodeOf(element, guard);
  return node.kind === 'if' && runs(node.alternative);
}

/** The statements that call a method which this change extracted. */
function extractedCalls({ matching }: Context, helper: Element): Site[] {
  const hosts = matching.extractions.filter((each) => each.helper === helper).map(({ host }) => host.after);
  return hosts
    .flatMap((element) => bodyOf(element).statements.map((statement) => ({ element, statement })))
    .filter((site) => nodesIn(site, 'call', 'methodReference').some(({ name }) => name === helper.name));
}

function isInside({ parent }: Statement, kind: Statement['kind']): boolean {
  return parent !== null && (parent.kind === kind || isInside(parent, kind));
}

function readsAlike({ changedNames }: Context, old: Site, site: Site): boolean {
  const isRenamed = ({ element }: Site, at: number): boolean =>
    changedNames.has(element.tokens[at]!) || bodyOf(element).localAt[at] !== undefined;
  return differences(old.element, old.statement, site.element, site.statement).every(
    ({ before, after }) =>
      before.length === 1 && after.length === 1 && isRenamed(old, before[0]!) && isRenamed(site, after[0]!),
  );
}
