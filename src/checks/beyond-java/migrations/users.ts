// The code that still uses a table or column that a migration takes away.

import type { ChangeModel } from '../../../changes/model.ts';
import { titleOf } from '../../../java/elements.ts';
import { settle } from '../../../java/pending.ts';
import type { Element } from '../../../java/source-file.ts';
import { isString } from '../../../java/tokens.ts';
import { offsetsOf } from '../../../references/mentions/occurrences.ts';
import { quoted } from '../../../words.ts';
import { mappingOf } from '../../contracts/database.ts';
import { placeOf } from '../../places.ts';
import { isLive } from '../files.ts';
import type { Operation, Place } from './sql.ts';

const MOST_SOUGHT = 10;

export async function withUsers(model: ChangeModel, operations: Operation[]): Promise<Operation[]> {
  const users = new Map<Operation, Element | undefined>();
  for (const operation of operations.filter(({ lost }) => lost).slice(0, MOST_SOUGHT))
    users.set(operation, await settle(() => userOf(model, operation.lost!)));
  return operations.map((operation) => {
    const user = users.get(operation);
    if (!user) return operation;
    return {
      ...operation,
      consequence: `${quoted(titleOf(user))} will fail, since it still uses that name`,
      users: [placeOf(user)],
    };
  });
}

function userOf(model: ChangeModel, [written, column]: Place): Element | undefined {
  const table = written.split('.').at(-1)!;
  const inQuery = new RegExp(`\\b(FROM|JOIN|INTO|UPDATE) ${table.replace(/\W/g, '.')}\\b`, 'i');
  const queries = ({ tokens, file }: Element): boolean => {
    const text = tokens.filter(isString).join(' ');
    // With a second table, the column may be that one's.
    if (!inQuery.test(text) || (column && (/\bJOIN\b/i.test(text) || offsetsOf(text, column).length === 0)))
      return false;
    return /\b(SELECT|INSERT|UPDATE|DELETE)\b/i.test(text) && isLive(file.path) && !/migration/i.test(file.path);
  };
  return (
    mappingOf(model, table, column) ??
    model.after.sources
      .mentioning(column ?? table)
      ?.flatMap(({ elements }) => elements)
      .find(queries)
  );
}
