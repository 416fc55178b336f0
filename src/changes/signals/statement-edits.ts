import { bodyOf } from '../../java/body.ts';
import { lineOf } from '../../java/elements.ts';
import type { Element } from '../../java/source-file.ts';
import type { Statement, StatementKind } from '../../java/statements.ts';
import { ASSIGNMENTS, isCapitalised, isLiteral, isName, PRIMITIVES, words } from '../../java/tokens.ts';
import type { Site } from '../matching/types.ts';
import type { ChangeModel } from '../model.ts';
import { STATEMENT_EDITS, type StatementEdit } from './types.ts';

type Role = 'Branch' | 'Loop' | 'Handler' | 'Return' | 'Throw' | 'Write' | 'Call';

const ROLES: Partial<Record<StatementKind, Role>> = {
  if: 'Branch',
  else: 'Branch',
  case: 'Branch',
  for: 'Loop',
  while: 'Loop',
  do: 'Loop',
  catch: 'Handler',
  finally: 'Handler',
  synchronized: 'Handler',
};
const JUMPS = words('return break continue');
const OPERATORS = words('== != < > <= >= && || ! + - * / % & | ^ ? instanceof ++ -- += -=');

/** How the unproven statements of a member differ between its versions, as `MemberSignals.edits`. It parses nothing. */
export function statementEdits({ counterparts, verdicts }: ChangeModel, before: Element, after: Element): number[] {
  const edits: number[] = [];
  function note(edit: StatementEdit, statement?: Statement): void {
    edits.push(statement ? lineOf(after, statement.start) : 0, STATEMENT_EDITS.indexOf(edit));
  }

  let afterNewExit = false;
  for (const statement of bodyOf(after).statements) {
    const site = { element: after, statement };
    const old = counterparts.of(site);
    const role = roleOf(site);
    if (old?.statement.text === statement.text) {
      const { parent } = statement;
      const oldParent = parent && counterparts.of({ element: after, statement: parent })?.statement;
      if (!role) continue;
      if (parent && oldParent !== old.statement.parent && !verdicts.isProven(site)) note('regrouped', statement);
      else if (afterNewExit) note('bypassed', statement);
    } else if (verdicts.isProven(site)) continue;
    else if (old) {
      if (role === 'Branch' || role === 'Loop') note('condition', statement);
      if (role === 'Return') note('result', statement);
      for (const edit of tokenEdits(old, site)) note(edit, statement);
    } else if (role) {
      note(`new${role}`, statement);
      afterNewExit ||= role === 'Return' || role === 'Throw';
    }
  }
  for (const statement of bodyOf(before).statements) {
    const site = { element: before, statement };
    const role = !counterparts.of(site) && !verdicts.isProven(site) && roleOf(site);
    if (role) note(`lost${role}`);
  }
  return edits;
}

function roleOf({ element: { tokens }, statement: { kind, own, start } }: Site): Role | undefined {
  if (kind !== 'simple') return ROLES[kind];
  if (JUMPS.has(tokens[start]!)) return 'Return';
  if (tokens[start] === 'throw') return 'Throw';
  return own.some((at) => ASSIGNMENTS.has(tokens[at]!)) ? 'Write' : 'Call';
}

/** The kinds of token that one version of a statement has and the other lacks. */
function tokenEdits(old: Site, current: Site): Set<StatementEdit> {
  const edits = new Set<StatementEdit>();
  for (const { 0: own, 1: other } of [[old, current] as const, [current, old] as const]) {
    const kept = new Set(other.statement.own.map((at) => other.element.tokens[at]));
    const { tokens } = own.element;
    for (const at of own.statement.own) {
      const token = tokens[at]!;
      if (kept.has(token)) continue;
      if (OPERATORS.has(token)) edits.add('operator');
      else if (isLiteral(token) || token === 'null') edits.add('literal');
      else if (isName(token) && tokens[at + 1] === '(') edits.add('callee');
      else if (PRIMITIVES.has(token) || (isCapitalised(token) && /[a-z]/.test(token))) edits.add('type');
      else if (isName(token)) edits.add('operand');
    }
  }
  return edits;
}
