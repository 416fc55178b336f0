import { erasure } from '../../java/header.ts';
import { pairByKey } from '../matching/pairing.ts';
import { nodesIn } from '../matching/sites.ts';
import type { Matching, Site } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { differsIn, type Edit, editsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** Type arguments added, removed or left to the diamond. Those of a declaration are a change of its type. */
export function* typeArguments(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    if (!differsIn(edit, '<') && !gainsOrLosesDiamond(edit)) continue;
    for (const [{ given: old }, { given }] of pairByKey(
      typesIn(edit.before),
      typesIn(edit.after),
      ({ name }) => name,
    )) {
      if (old === given) continue;
      if (!old || !given) yield cleanUp(given ? 'Add Type Arguments' : 'Remove Type Arguments', edit);
      else if (given === '<>') yield cleanUp('Replace Generic With Diamond', edit);
      else if (old === '<>') yield cleanUp('Replace Diamond With Generic', edit);
    }
  }
}

function gainsOrLosesDiamond({ before, after }: Edit): boolean {
  const diamonds = ({ statement }: Site): number => statement.text.split('< >').length;
  return diamonds(before) !== diamonds(after);
}

/** The types that a statement creates, casts to, tests for or extends, each with its arguments as written. */
function typesIn(site: Site): { name: string; given: string }[] {
  const { element, statement } = site;
  const { extended = [], implemented = [] } = statement.header ?? {};
  const used = nodesIn(site, 'new', 'newArray', 'cast', 'instanceof').map(({ type }) => type);
  return [...extended, ...implemented, ...used].map(({ start, end }) => {
    const written = element.tokens.slice(start, end);
    const given = written.includes('<') ? written.slice(written.indexOf('<'), written.lastIndexOf('>') + 1) : [];
    return { name: erasure(written), given: given.join('') };
  });
}
