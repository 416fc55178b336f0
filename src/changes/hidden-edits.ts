import { bodyOf } from '../java/body.ts';
import { is, lineOf, titleOf } from '../java/elements.ts';
import type { Element } from '../java/source-file.ts';
import type { Statement } from '../java/statements.ts';
import { quoted } from '../words.ts';
import type { Judges } from './lines.ts';
import { differences, spellOut } from './matching/differences.ts';
import type { Site } from './matching/types.ts';
import type { Context } from './purity/context.ts';
import type { Doubt } from './purity/verdicts.ts';
import { quoteStatement } from './quote.ts';
import type { HiddenEdit } from './types.ts';

/** A move with more edited statements than this is visibly a rewrite, and hides nothing. */
const MOST_HIDDEN = 2;
const LEAST_KEPT_SHARE = 0.75;

/** Says in words what differs inside a move or a refactoring, where a reviewer would take it for harmless. */
export function findHiddenEdits(judges: Judges): HiddenEdit[] {
  const { context, proofs } = judges;
  const { pairs, extractions } = context.matching;
  const helpers = extractions.filter(({ direction }) => direction === 'extract').map(({ helper }) => helper);
  const travellers = new Set([
    ...pairs.filter(({ moved, after }) => moved && after.kind !== 'class').map(({ after }) => after),
    ...helpers,
  ]);
  const edited = new Set([...pairs.filter(({ identical }) => !identical).map(({ after }) => after), ...travellers]);
  const found = proofs.verdicts.doubts.flatMap(({ site, doubt }) => {
    if (doubt.kind !== 'order') return { site, doubt };
    // Reordering is plain to see in a diff, unless the code also moved. A declaration's place rarely matters.
    const { element, statement } = site;
    if (!travellers.has(element) || bodyOf(element).locals.some((local) => local.statement === statement)) return [];
    return { site, doubt: { ...doubt, difference: `${quoteStatement(site)} now runs in another order` } };
  });
  for (const element of edited) {
    const unproven = bodyOf(element)
      .statements.map((statement) => ({ element, statement }))
      .filter(
        (site) => site.statement.parent !== null && site.statement.own.length > 0 && !proofs.verdicts.isProven(site),
      );
    for (const site of unproven) {
      const doubt = lostSurroundings(judges, site);
      if (doubt) found.push({ site, doubt });
    }
    const total = bodyOf(element).statements.length - 1;
    if (!travellers.has(element) || unproven.length > MOST_HIDDEN || 1 - unproven.length / total < LEAST_KEPT_SHARE)
      continue;
    for (const site of unproven) {
      const doubt = smallEdit(judges, site);
      if (doubt) found.push({ site, doubt });
    }
  }
  const differencesTold = new Set<string>();
  const told = new Map<Element, Set<string>>();
  return found.flatMap(({ site: { element, statement }, doubt: { kind, difference } }) => {
    const kinds = told.get(element) ?? new Set<string>();
    if (kinds.has(kind) || (kind === 'binding' && differencesTold.has(difference))) return [];
    differencesTold.add(difference);
    told.set(element, kinds.add(kind));
    const line = lineOf(element, statement.parent ? statement.start : element.header.token);
    return { path: element.file.path, line, kind, element: titleOf(element), difference };
  });
}

/** A statement that is written as before, renames aside, and has left a lock, a `finally` or a condition. */
function lostSurroundings({ counterparts, context }: Judges, site: Site): Doubt | null {
  const old = counterparts.of(site);
  const { element, statement } = site;
  if (!old || old.route === 'strayed' || statement.kind === 'else' || !readsAlike(context, old, site)) return null;
  const calls = context.matching.extractions
    .filter(({ helper }) => helper === element)
    .flatMap(({ host: { after } }) =>
      bodyOf(after).statements.filter(({ own }) => own.some((at) => after.tokens[at] === element.name)),
    );
  const [was, now] = [surroundings(old.statement), [statement, ...calls].flatMap(surroundings)];
  const has = (list: Statement[], kind: Statement['kind']): boolean => list.some((each) => each.kind === kind);
  const locked = (list: Statement[]): boolean => has(list, 'synchronized') || list.some(isLocked);
  const handlesLock = statement.kind === 'try' || LOCKS.test(statement.text) || unlocks(statement);
  const stillLocked = locked([statement, ...calls, ...now]) || is(element, 'synchronized');
  if (!handlesLock && locked([old.statement, ...was]) && !stillLocked) {
    const place = has(was, 'synchronized')
      ? `has left the ${quoted('synchronized')} block`
      : 'now runs without the lock';
    return { kind: 'lock', difference: `${quoteStatement(site)} ${place}` };
  }
  if (has(was, 'finally') && !has(now, 'finally') && !has(now, 'try')) {
    return { kind: 'finally', difference: `${quoteStatement(site)} has left the ${quoted('finally')} block` };
  }
  // A condition that went away altogether shows in the diff; one that stayed makes the line look merely re-indented.
  const guard = { element: old.element, statement: old.statement.parent! };
  const kept = guard.statement.kind === 'if' && statement.kind === 'simple' ? counterparts.of(guard) : null;
  if (kept?.element !== element || kept.statement.parent !== statement.parent || !readsAlike(context, guard, kept))
    return null;
  if (kept.statement.children.some(({ text }) => text === statement.text) || JUMP.test(statement.text)) return null;
  return { kind: 'guard', difference: `${quoteStatement(site)} is no longer guarded by ${quoteStatement(kept)}` };
}

const JUMP = /^(return|throw|break|continue)\b/;

function readsAlike({ changedNames }: Context, old: Site, site: Site): boolean {
  const isRenamed = ({ element }: Site, at: number): boolean =>
    changedNames.has(element.tokens[at]!) || bodyOf(element).localAt[at] !== undefined;
  return differences(old.element, old.statement, site.element, site.statement).every(
    ({ before, after }) =>
      before.length === 1 && after.length === 1 && isRenamed(old, before[0]!) && isRenamed(site, after[0]!),
  );
}

/** Whether it stands between `lock.lock()` and `lock.unlock()`, the latter perhaps in a `finally`. */
function isLocked(statement: Statement): boolean {
  const siblings = statement.parent?.children ?? [];
  const at = siblings.indexOf(statement);
  const unlocksFinally = (each?: Statement): boolean => each?.kind === 'finally' && each.children.some(unlocks);
  const later = siblings.slice(at + 1);
  if (statement.kind === 'try' && unlocksFinally(later.find(({ kind }) => kind !== 'catch'))) return true;
  const latest = siblings
    .slice(0, at)
    .findLast((each) => LOCKS.test(each.text) || unlocks(each) || unlocksFinally(each));
  return !!latest && LOCKS.test(latest.text) && later.some((each) => unlocks(each) || unlocksFinally(each));
}

const LOCKS = / lock(Interruptibly)? \( \) ;$/;

function unlocks({ text }: Statement): boolean {
  return text.endsWith(' unlock ( ) ;');
}

function surroundings({ parent }: Statement): Statement[] {
  return parent ? [parent, ...surroundings(parent)] : [];
}

/** One operator or literal that differs in code that otherwise moved as it was. */
function smallEdit({ counterparts }: Judges, site: Site): Doubt | null {
  const old = counterparts.of(site);
  const found = old ? differences(old.element, old.statement, site.element, site.statement) : [];
  if (found.length !== 1) return null;
  const [{ before, after }] = found as [(typeof found)[0]];
  const tokens = [...spellOut(old!.element, before), ...spellOut(site.element, after)];
  if (tokens.length > 4 || !tokens.every((token) => /^([-+*/%<>=!&|^]+|\d.*|true|false|null)$/.test(token)))
    return null;
  return {
    kind: 'edit',
    difference: `${quoteStatement(old!)} has become ${quoteStatement(site)}`,
  };
}
