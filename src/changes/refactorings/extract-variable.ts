import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import type { Variable } from '../../java/header.ts';
import { isWritten, type Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { sameTokens } from '../../java/tokens.ts';
import { type Expression, isExpression, type Node, nodeAt } from '../../java/tree.ts';
import { spellOut } from '../matching/differences.ts';
import { bagOf, overlap } from '../matching/similarity.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Matching, Site } from '../matching/types.ts';
import { detection, ofElement, ofLocal, type Subject, unnamed } from './detections.ts';
import { type Edit, editsIn, type Versions, versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** The version that has the variable. */
type Side = 'before' | 'after';

/** A longer statement is a table of data, and searching it for each of its names would take too long. */
const LONGEST_STATEMENT = 1000;

/** Only so many of a variable's uses are searched for its value. */
const MOST_USES = 20;

/** Code that a variable replaced is a part of its value if the value has this share of its words. */
const CONTAINED = 0.9;
/** A variable that gives way to less of its value than this was dropped, and not inlined. */
const MIN_INLINED_SHARE = 0.3;
/** Otherwise, the statement must have lost this much of the value. */
const MIN_LOST = { weight: 1.5, share: 0.55 };

/** Directly inside one of these, an expression is all that its statement computes. */
const WHOLE_VALUES = new Set<Node['kind']>(['expressionStatement', 'variable', 'assignment']);

const OTHER = { before: 'after', after: 'before' } as const;

/** Expressions that were given a variable or an attribute of their own, and the reverse. */
export function* extractedVariables(matching: Matching): Iterable<Detection> {
  for (const side of ['after', 'before'] as const) {
    const done = new Map<Element, Set<Local>>();
    for (const versions of versionsIn(matching)) {
      const known = done.get(versions[side]) ?? new Set();
      for (const local of side === 'after' ? versions.variables.values() : versions.variables.keys()) known.add(local);
      done.set(versions[side], known);
    }
    for (const versions of versionsIn(matching)) yield* locals(versions, side, done.get(versions[side])!);
    yield* fields(matching, side);
  }
}

function* locals(versions: Versions, side: Side, done: Set<Local>): Iterable<Detection> {
  const element = versions[side];
  const { localAt } = bodyOf(element);
  for (const edit of versions.edits.filter(isShort)) {
    for (const at of edit[side].statement.own) {
      const local = localAt[at];
      if (!local || done.has(local) || local.uses.length === 0 || local.role !== 'variable') continue;
      const written = local.token === at || assignedAt(element, at) !== null;
      if (written ? !cutFrom(element, local, edit, side) : !replaces(element, local, edit, side, at)) continue;
      done.add(local);
      yield report('Variable', side, ofLocal(element, local), edit[OTHER[side]]);
    }
  }
}

function* fields(matching: Matching, side: Side): Iterable<Detection> {
  const valued = (side === 'after' ? matching.added : matching.removed).filter(({ variable }) => variable?.initialiser);
  const byName = groupBy(valued, ({ name, file }) => `${name} ${file.path}`);
  for (const edit of valued.length > 0 ? editsIn(matching).filter(isShort) : []) {
    const { element } = edit[side];
    for (const at of edit.differences.flatMap((difference) => difference[side])) {
      const key = `${element.tokens[at]} ${element.file.path}`;
      const field = byName.get(key)?.[0];
      if (!field || bodyOf(element).localAt[at] || !spellsOut(field, field.variable!, edit, side)) continue;
      byName.delete(key);
      yield report('Attribute', side, ofElement(field), edit[OTHER[side]]);
    }
  }
}

function isShort({ before, after }: Edit): boolean {
  return before.statement.own.length + after.statement.own.length <= 2 * LONGEST_STATEMENT;
}

function report(noun: string, side: Side, variable: Subject, use: Site): Detection {
  if (side === 'after') return detection(`Extract ${noun}`, unnamed(use), variable, 'element');
  return detection(`Inline ${noun}`, variable, unnamed(use), 'element');
}

/** The value that a plain assignment gives the variable there. */
function assignedAt(element: Element, at: number): Expression | null {
  const write = isWritten(element.tokens, at) ? nodeAt(element, at).parent : null;
  return write?.kind === 'assignment' && write.operator === '=' && write.target.start === at ? write.value : null;
}

/** What the variable is given last. */
function valueTokens(element: Element, variable: Variable | Local): string[] {
  const uses = 'uses' in variable ? variable.uses.slice(0, MOST_USES) : [];
  const value = uses.map((at) => assignedAt(element, at)).findLast(Boolean) ?? variable.initialiser;
  return value ? element.tokens.slice(value.start, value.end) : [];
}

/** The statement's expressions that are spelled like the value. */
function occurrences(site: Site, value: readonly string[]): Node[] {
  if (value.length === 0 || !site.statement.text.includes(value.join(' '))) return [];
  const { tokens } = site.element;
  return nodesIn(site).filter(
    (node) =>
      node.end - node.start === value.length &&
      isExpression(node) &&
      sameTokens(tokens.slice(node.start, node.end), value),
  );
}

/** The other version of the statement has the variable's value more often. */
function spellsOut(element: Element, variable: Variable, edit: Edit, side: Side): boolean {
  const value = valueTokens(element, variable);
  return occurrences(edit[OTHER[side]], value).length > occurrences(edit[side], value).length;
}

/** The use at `at` stands where the other version has the variable's value, or most of it, or nothing but a part of it. */
function replaces(element: Element, local: Local, edit: Edit, side: Side, at: number): boolean {
  if (spellsOut(element, local, edit, side)) return true;
  const other = OTHER[side];
  const here = edit.differences.find((difference) => difference[side].includes(at));
  if (!here) return false;
  const value = bagOf(valueTokens(element, local));
  const lost = bagOf(edit.differences.flatMap((difference) => spellOut(edit[other].element, difference[other])));
  const replaced = bagOf(spellOut(edit[other].element, here[other]));
  const contained = replaced.total >= 1 && overlap(value, replaced) >= CONTAINED * replaced.total;
  const enough = side === 'after' || replaced.total >= MIN_INLINED_SHARE * value.total;
  return (
    (contained && enough && here[other].length > (side === 'after' ? 0 : 1)) ||
    overlap(value, lost) >= Math.max(MIN_LOST.weight, MIN_LOST.share * value.total)
  );
}

/** The declaration is what is left of a statement that had the value as a part, as in `return f(x);`. */
function cutFrom(element: Element, local: Local, edit: Edit, side: Side): boolean {
  const value = valueTokens(element, local);
  const isPart = ({ parent }: Node): boolean => !WHOLE_VALUES.has(parent!.kind);
  return value.length > 2 && occurrences(edit[OTHER[side]], value).some(isPart);
}
