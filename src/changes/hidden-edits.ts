import { bodyOf } from '../java/body.ts';
import { is, lineOf, titleOf } from '../java/elements.ts';
import { Scanner } from '../java/scanner.ts';
import type { Element } from '../java/source-file.ts';
import type { Statement } from '../java/statements.ts';
import { readable } from '../java/tokens.ts';
import { quoted } from '../words.ts';
import type { Judges } from './lines.ts';
import { differences, spellOut } from './matching/differences.ts';
import type { Site } from './matching/types.ts';
import type { Doubt } from './purity/verdicts.ts';
import type { HiddenEdit } from './types.ts';

/** A move with more edited statements than this is visibly a rewrite, and hides nothing. */
const MOST_HIDDEN = 2;
const LEAST_KEPT_SHARE = 0.75;
const LONGEST_QUOTE = 60;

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
  // Reordering is plain to see in a diff, unless the code also moved.
  const found = proofs.verdicts.doubts.filter(
    ({ site, doubt }) => doubt.kind !== 'order' || travellers.has(site.element),
  );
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

/** A statement that is written as before and has left a lock, a `finally` or a condition. */
function lostSurroundings({ counterparts, context }: Judges, site: Site): Doubt | null {
  const old = counterparts.of(site);
  if (!old || old.route === 'strayed' || old.statement.text !== site.statement.text || site.statement.kind !== 'simple')
    return null;
  const calls = context.matching.extractions
    .filter(({ helper }) => helper === site.element)
    .flatMap(({ host: { after } }) =>
      bodyOf(after).statements.filter(({ own }) => own.some((at) => after.tokens[at] === site.element.name)),
    );
  const now = [site.statement, ...calls].flatMap(surroundings);
  const subject = quote(site.element, site.statement.own.slice(0, -1));
  const lost = (kind: Statement['kind']): Statement[] =>
    now.some((each) => each.kind === kind) ? [] : surroundings(old.statement).filter((each) => each.kind === kind);
  const locked =
    site.element.tokens.some((token) => /^(lock|lockInterruptibly|tryLock)$/.test(token)) ||
    is(site.element, 'synchronized');
  if (lost('synchronized').length > 0 && !locked)
    return { kind: 'lock', difference: `${subject} has left the ${quoted('synchronized')} block` };
  if (lost('finally').length > 0 && !now.some(({ kind }) => kind === 'try'))
    return { kind: 'finally', difference: `${subject} has left the ${quoted('finally')} block` };
  // A condition that went away altogether shows in the diff; one that stayed makes the line look merely re-indented.
  const guard = old.statement.parent!;
  const kept = guard.kind === 'if' ? counterparts.of({ element: old.element, statement: guard }) : null;
  if (
    !kept ||
    kept.statement.text !== guard.text ||
    kept.element !== site.element ||
    kept.statement.parent !== site.statement.parent
  )
    return null;
  if (
    kept.statement.children.some(({ text }) => text === site.statement.text) ||
    /^(return|throw|break|continue)\b/.test(site.statement.text)
  )
    return null;
  return { kind: 'guard', difference: `${subject} is no longer guarded by ${quote(old.element, guard.own)}` };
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
    difference: `${quote(old!.element, old!.statement.own)} has become ${quote(site.element, site.statement.own)}`,
  };
}

/** The tokens as they are written, which takes scanning the member again. */
function quote({ file, chunk }: Element, indexes: readonly number[]): string {
  const scanner = new Scanner(file.source.subarray(chunk.start, chunk.end));
  const wanted = new Set(indexes);
  let text = '';
  for (let at = 0; at <= (indexes.at(-1) ?? -1); at++) {
    const end = scanner.position;
    const token = scanner.next();
    if (wanted.has(at)) text += (text && scanner.tokenStart > end ? ' ' : '') + token;
  }
  text = readable(text).replace(/\s+/g, ' ');
  return quoted(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text);
}
