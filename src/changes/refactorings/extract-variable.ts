import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { type Range, sameTokens } from '../../java/tokens.ts';
import type { Node } from '../../java/tree.ts';
import { indexesOf, spellOut } from '../matching/differences.ts';
import { inverse } from '../matching/pairing.ts';
import { bagOf, overlap } from '../matching/similarity.ts';
import type { Matching, Site } from '../matching/types.ts';
import { detection, ofElement, ofLocal, type Subject, unnamed } from './detections.ts';
import { type Edit, editsIn, type Versions, versionsIn } from './edits.ts';
import type { Detection } from './types.ts';
import { assignedAt, occurrences, respell, valuesOf } from './values.ts';

/** The version that has the variable. */
type Side = 'before' | 'after';

/** A longer statement is a table of data, and searching it for each of its names would take too long. */
const LONGEST_STATEMENT = 1000;

/** A shorter value is a name or a literal, which turns up anywhere by chance. */
const SHORTEST_VALUE = 3;

/** Code that a variable replaced is a part of its value if the value has this share of its words. */
const CONTAINED = 0.9;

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
    for (const versions of versionsIn(matching)) {
      // A host's variable whose value the helper computes is part of that extraction.
      if (versions.pair || versions.extraction?.helper === versions[side])
        yield* locals(versions, side, done.get(versions[side])!);
    }
    yield* fields(matching, side);
  }
}

function* locals(versions: Versions, side: Side, done: Set<Local>): Iterable<Detection> {
  const element = versions[side];
  const { locals, localAt } = bodyOf(element);
  const open = locals.filter((local) => !done.has(local) && local.role === 'variable' && local.uses.length > 0);
  if (open.length === 0 || versions.edits.length === 0) return;
  const shared = side === 'before' ? versions.variables : inverse(versions.variables);
  const names = new Map([...shared].map(([local, other]) => [local, other.name]));
  // Where the other version declares a variable of its own instead, the one gave way to the other.
  const partners = new Set(shared.values());
  const unpaired = bodyOf(versions[OTHER[side]]).locals.filter(
    (each) => each.role === 'variable' && !partners.has(each),
  );
  const declaring = new Set(unpaired.map(({ statement }) => statement));
  const edits = versions.edits.filter(isShort);
  const byStatement = new Map(edits.map((edit) => [edit[side].statement, edit]));
  const uses = groupBy(
    edits.flatMap((edit) => edit[side].statement.own.filter((at) => localAt[at]).map((at) => ({ edit, at }))),
    ({ at }) => localAt[at]!,
  );
  // Later variables go first, since those in their values come from the same statement.
  const sources = new Map<Local, Edit>();
  for (const local of open.reverse()) {
    const all = valuesOf(element, local);
    const values = all.filter((each, index) => index === all.length - 1 || each.end - each.start >= SHORTEST_VALUE);
    if (values.length === 0) continue;
    const written = textOf(element, values.at(-1)!);
    const spellings = values.flatMap((value) => {
      const [plain, respelled] = [textOf(element, value), respell(element, value, names)];
      return sameTokens(plain, respelled) ? [plain] : [plain, respelled];
    });
    const isCutFrom = (edit: Edit): boolean => spellings.some((each) => isPartOf(edit[OTHER[side]], each));
    const replaces = ({ edit, at }: { edit: Edit; at: number }): boolean => {
      if (local.token === at || assignedAt(element, at))
        return !declaring.has(edit[OTHER[side]].statement) && isCutFrom(edit);
      // Where a variable went and its value is not spelled out, the code was rewritten.
      return (
        spellings.some((each) => spellsOut(edit, side, each)) || (side === 'after' && replacesPart(edit, at, written))
      );
    };
    // A lambda needs a block to hold a variable, and then its code is no longer part of the statement around it.
    const { parent } = local.statement;
    const around = parent?.kind === 'lambda' ? byStatement.get(parent.parent!) : sources.get(local);
    const edit = uses.get(local)?.find(replaces)?.edit ?? (around && isCutFrom(around) ? around : null);
    if (!edit) continue;
    done.add(local);
    for (const at of values.flatMap(indexesOf)) if (localAt[at]) sources.set(localAt[at], edit);
    yield report('Variable', side, ofLocal(element, local), edit[OTHER[side]]);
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
      if (!field || bodyOf(element).localAt[at]) continue;
      if (!spellsOut(edit, side, textOf(field, field.variable!.initialiser!))) continue;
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

function textOf(element: Element, value: Range): string[] {
  return spellOut(element, indexesOf(value));
}

/** The other version of the statement has the value more often. */
function spellsOut(edit: Edit, side: Side, value: readonly string[]): boolean {
  return occurrences(edit[OTHER[side]], value).length > occurrences(edit[side], value).length;
}

/** The new variable at `at` stands where the old statement had nothing but a part of its value. */
function replacesPart({ before, differences }: Edit, at: number, value: readonly string[]): boolean {
  const replaced = bagOf(spellOut(before.element, differences.find(({ after }) => after.includes(at))?.before ?? []));
  return replaced.total >= 1 && overlap(bagOf(value), replaced) >= CONTAINED * replaced.total;
}

/** The statement computes the value and something more with it, as in `return f(x);`. */
function isPartOf(site: Site, value: readonly string[]): boolean {
  const isPart = ({ parent }: Node): boolean => !WHOLE_VALUES.has(parent!.kind);
  return value.length >= SHORTEST_VALUE && occurrences(site, value).some(isPart);
}
