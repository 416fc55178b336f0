import { groupBy } from '../../collections.ts';
import { bodyOf } from '../../java/body.ts';
import type { Local } from '../../java/locals.ts';
import type { Element } from '../../java/source-file.ts';
import { counterparts } from '../matching/differences.ts';
import type { Matching } from '../matching/types.ts';
import { detection, ofElement, ofLocal } from './detections.ts';
import { type Versions, versionsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** Variables and parameters that became attributes, and the reverse. */
export function* variablesAndAttributes(matching: Matching): Iterable<Detection> {
  for (const side of ['before', 'after'] as const) {
    const fields = (side === 'before' ? matching.added : matching.removed).filter(({ kind }) => kind === 'field');
    if (fields.length === 0) continue;
    const byName = groupBy(fields, ({ name, file }) => `${name} ${file.path}`);
    for (const versions of versionsIn(matching)) {
      for (const [local, field] of versions.pair ? replaced(versions, side, byName) : []) {
        const [variable, attribute] = [ofLocal(versions[side], local), ofElement(field)];
        if (side === 'before') yield detection('Replace Variable With Attribute', variable, attribute, 'element');
        else
          yield detection(
            local.role === 'parameter' ? 'Parameterize Attribute' : 'Replace Attribute With Variable',
            attribute,
            variable,
            'element',
          );
      }
    }
  }
}

/** The variables that only `side` has, with the field that the other version uses in the same statements. */
function replaced(versions: Versions, side: 'before' | 'after', fields: Map<string, Element[]>): Map<Local, Element> {
  const [element, other] = side === 'before' ? [versions.before, versions.after] : [versions.after, versions.before];
  const paired = new Set(side === 'before' ? versions.variables.keys() : versions.variables.values());
  const [here, there] = [bodyOf(element).localAt, bodyOf(other).localAt];
  const found = new Map<Local, Element>();
  for (const [old, current] of versions.statements) {
    if (!(side === 'before' ? old : current).own.some((at) => here[at] && !paired.has(here[at]))) continue;
    for (const [i, j] of counterparts(versions.before, old, versions.after, current)) {
      const [at, opposite] = side === 'before' ? [i, j] : [j, i];
      const local = here[at];
      if (!local || paired.has(local) || there[opposite]) continue;
      const field = fields.get(`${other.tokens[opposite]} ${other.file.path}`)?.[0];
      if (field) found.set(local, field);
    }
  }
  return found;
}
