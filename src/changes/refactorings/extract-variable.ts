import { bodyOf } from '../../java/body.ts';
import type { Variable } from '../../java/header.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { groupBy } from '../matching/pairing.ts';
import { bagOf, overlap } from '../matching/similarity.ts';
import type { Matching, Site } from '../matching/types.ts';
import { type Edit, type Versions, versionsIn } from './edits.ts';
import { finding, ofElement, ofLocal, type Subject, unnamed } from './findings.ts';
import type { Finding } from './types.ts';

type Side = 'before' | 'after';

/** Expressions that were given a variable or an attribute of their own, and the reverse. */
export function* extractedVariables(matching: Matching): Iterable<Finding> {
  const seen = new Set<Element>();
  for (const side of ['after', 'before'] as const) {
    const fields = groupBy(
      (side === 'after' ? matching.added : matching.removed).filter(({ variable }) => variable?.initialiser),
      ({ name }) => name,
    );
    for (const versions of versionsIn(matching)) yield* inVersions(versions, side, fields, seen);
  }
}

/** `side` is the version that has the variable. */
function* inVersions(
  versions: Versions,
  side: Side,
  fields: Map<string, Element[]>,
  seen: Set<Element>,
): Iterable<Finding> {
  const element = versions[side];
  const { localAt } = bodyOf(element);
  const other = side === 'after' ? 'before' : 'after';
  const done = new Set<Local>(side === 'after' ? versions.variables.values() : versions.variables.keys());
  for (const edit of versions.edits) {
    for (const at of edit[side].statement.own) {
      const local = localAt[at];
      if (local) {
        if (done.has(local) || local.token === at || !replaces(element, local, edit, side, versions)) continue;
        done.add(local);
        yield report('Variable', side, ofLocal(element, local), edit[other]);
      } else {
        const field = fields.get(element.tokens[at]!)?.find(({ file }) => file === element.file);
        if (!field || field === element || seen.has(field) || !replaces(field, field.variable!, edit, side, versions))
          continue;
        seen.add(field);
        yield report('Attribute', side, ofElement(field), edit[other]);
      }
    }
  }
}

function report(noun: string, side: Side, variable: Subject, use: Site): Finding {
  if (side === 'after') return finding(`Extract ${noun}`, unnamed(use), variable, 'element');
  return finding(`Inline ${noun}`, variable, unnamed(use), 'element');
}

/** Whether the variable's name stands in this statement where the other version spells out its value. */
function replaces(
  { tokens }: Element,
  { initialiser }: Variable,
  edit: Edit,
  side: Side,
  _versions: Versions,
): boolean {
  if (!initialiser) return false;
  const other = side === 'after' ? 'before' : 'after';
  const value = tokens.slice(initialiser.start, initialiser.end);
  const text = ` ${value.join(' ')} `;
  const count = (site: Site): number => ` ${site.statement.text} `.split(text).length;
  if (count(edit[other]) > count(edit[side])) return true;
  if (value.length < 5) return false;
  const bag = bagOf(value);
  const lost = bagOf(
    edit.differences.flatMap((difference) => difference[other].map((at) => edit[other].element.tokens[at]!)),
  );
  return overlap(bag, lost) >= 0.75 * bag.total;
}
