import { isCapitalised, isName, skipType, skipTypeArguments, spell } from '../../java/tokens.ts';
import { pairByKey } from '../matching/pairing.ts';
import type { Matching, Site } from '../matching/types.ts';
import { cleanUp } from './detections.ts';
import { editsIn } from './edits.ts';
import type { Detection } from './types.ts';

/** Type arguments added, removed or left to the diamond. Those of a declaration are a change of its type. */
export function* typeArguments(matching: Matching): Iterable<Detection> {
  for (const edit of editsIn(matching)) {
    if (!edit.before.statement.text.includes('<') && !edit.after.statement.text.includes('<')) continue;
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

function typesIn({ element: { tokens }, statement }: Site): { name: string; given: string }[] {
  const types = [];
  let end = 0;
  for (const at of statement.own) {
    if (at < end || !isCapitalised(tokens[at]!)) continue;
    end = skipTypeArguments(tokens, at + 1);
    if (tokens[end] === '.' || isName(tokens[skipType(tokens, at)])) continue;
    types.push({ name: tokens[at]!, given: spell(tokens, { start: at + 1, end }) });
  }
  return types;
}
