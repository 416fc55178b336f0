import { splitList } from '../../../builds/gradle/script.ts';
import { quoted } from '../../../words.ts';
import type { Location } from '../../types.ts';
import { lineFinder } from '../settings/types.ts';

/** One thing that a migration does, as a clause: "drops the column `pets.age`". */
export interface Operation {
  text: string;
  line: number | null;
  /** It destroys data, or breaks code that still runs against the old schema. */
  isHarsh: boolean;
  /** It deletes all the rows of a table. */
  empties?: boolean;
  /** What follows for a database that is in use, as a clause. */
  consequence?: string;
  /** The name that code can no longer use, and the one that it now can. */
  lost?: Place;
  made?: Place;
  /** The code that still uses the lost name. */
  users?: Location[];
}

/** A table, or one of its columns. */
export type Place = [table: string, column?: string];

export interface SqlStatement {
  /** On one line, without comments or the quotes around names. */
  text: string;
  line: number;
}

const TOKEN =
  /--.*|^#.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|'(?:''|[^'])*'?|\$(\w*)\$[\s\S]*?(?:\$\1\$|$(?![\s\S]))|;|^GO$|[^-#/'$;\n]+|[\s\S]/gm;
const IF = '(?:IF (?:NOT )?EXISTS )?';
const OBJECT = new RegExp(
  `^(CREATE|DROP) (?:OR REPLACE |UNIQUE |TEMPORARY |MATERIALIZED |(?:NON)?CLUSTERED )*(TABLE|INDEX|VIEW|SEQUENCE|SCHEMA|DATABASE|TYPE|FUNCTION|PROCEDURE|TRIGGER|USER|EXTENSION) (?:CONCURRENTLY )?${IF}([^ (]+)`,
  'i',
);
const ALTER = new RegExp(`^ALTER TABLE ${IF}(?:ONLY )?(\\S+) (.*)`, 'i');
const ROWS = /^(INSERT(?: IGNORE)? INTO|MERGE INTO|REPLACE INTO|UPDATE|DELETE FROM|TRUNCATE(?: TABLE)?) ([^ (]+)/i;
const NO_COLUMN = /^(CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|INDEX|KEY|CHECK|FULLTEXT|PARTITION)\b/i;

/** What a clause does to the names that code uses, given its table and the groups that matched. */
type Names = (table: string, first: string, second: string) => Pick<Operation, 'lost' | 'made'>;

const dropsColumn: Names = (table, column) => ({ lost: [table, column] });
const addsColumn: Names = (table, column) => ({ made: [table, column] });
const renamesColumn: Names = (table, old, now) => ({ lost: [table, old], made: [table, now] });
const renamesTable: Names = (table, now) => ({ lost: [table], made: [now] });

/** The clauses of `ALTER TABLE`, with the table as `%` and the groups as `$1` and `$2`. */
const ALTERATIONS: [RegExp, template: string, isHarsh: boolean, names?: Names][] = [
  [
    new RegExp(`^DROP (?:CONSTRAINT|FOREIGN KEY|INDEX|KEY|CHECK) ${IF}(\\S+)`, 'i'),
    'drops the constraint or index `$1` of `%`',
    true,
  ],
  [/^DROP PRIMARY KEY/i, 'drops the primary key of `%`', true],
  [new RegExp(`^DROP PARTITION ${IF}(\\S+)`, 'i'), 'drops the partition `$1` of `%`', true],
  [/^ADD PARTITION\b/i, 'adds a partition to `%`', false],
  [new RegExp(`^DROP (?:COLUMN )?${IF}\\(?([^ )]+)`, 'i'), 'drops the column `%.$1`', true, dropsColumn],
  [/^RENAME (?:TO|AS) (\S+)/i, 'renames the table `%` to `$1`', true, renamesTable],
  [
    /^(?:RENAME (?:COLUMN )?(\S+) TO|ALTER (?:COLUMN )?(\S+) RENAME TO) (\S+)/i,
    'renames `%.$1$2` to `$3`',
    true,
    renamesColumn,
  ],
  [/^CHANGE (?:COLUMN )?(?!COLUMN )(\S+) (?!\1 )(\S+)/i, 'renames `%.$1` to `$2`', true, renamesColumn],
  [/^ALTER (?:COLUMN )?(\S+) SET NOT NULL/i, 'makes `%.$1` required', true],
  [/^(?:ALTER|MODIFY|CHANGE) (?:COLUMN )?\(?(\S+)/i, 'redefines the column `%.$1`', false],
  [
    /^ADD (?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|INDEX|KEY|CHECK|FULLTEXT|SPATIAL)\b/i,
    'adds a constraint or index to `%`',
    false,
  ],
  [
    new RegExp(
      `^ADD (?:COLUMN )?${IF}\\(?(\\S+)(?!.*\\b(?:DEFAULT|AUTO_INCREMENT|GENERATED|IDENTITY|(?:SMALL|BIG)?SERIAL)\\b).* NOT NULL`,
      'i',
    ),
    'adds the required column `%.$1` without a default',
    true,
    addsColumn,
  ],
  [new RegExp(`^ADD (?:COLUMN )?${IF}\\(?(\\S+)`, 'i'), 'adds the column `%.$1`', false, addsColumn],
];

export function statementsOf(sql: string): SqlStatement[] {
  const lineAt = lineFinder(sql);
  const statements: SqlStatement[] = [];
  let [text, line] = ['', 0];
  const finish = (): void => {
    if (line)
      statements.push({
        text: text
          .replace(/\s+/g, ' ')
          .replace(/ ?([(,]) ?/g, '$1')
          .replace(/ \)/g, ')')
          .replace(/[(,]/g, (mark) => (mark === '(' ? ' (' : ', '))
          .trim(),
        line,
      });
    [text, line] = ['', 0];
  };
  for (const { 0: token, index } of sql.matchAll(TOKEN)) {
    if (token === ';' || token === 'GO') finish();
    else if (/^(--|#.|\/\*)/.test(token)) text += ' ';
    else {
      text += token.startsWith("'") ? token : token.replace(/["`[\]]/g, '');
      if (!line && token.trim()) line = lineAt(index);
    }
  }
  finish();
  return statements;
}

/** What statements do when they run. Values are never quoted, since they can be secrets. */
export function operationsOf(statements: SqlStatement[]): Operation[] {
  const objects = statements.map(({ text }) => OBJECT.exec(text));
  const keyOf = (match: RegExpExecArray): string => `${match[2]} ${match[3]}`.toLowerCase();
  const lastCreated = new Map(
    objects.flatMap((match, at) => (match?.[1]?.toUpperCase() === 'CREATE' ? [[keyOf(match), at]] : [])),
  );
  return statements.flatMap(({ text, line }, at): Operation[] => {
    const [object, alter, rows] = [objects[at], ALTER.exec(text), ROWS.exec(text)];
    if (object) {
      const [isDrop, kind] = [object[1]!.toUpperCase() === 'DROP', object[2]!.toLowerCase()];
      // Dropping what is then made again loses nothing, unless it held rows.
      if (isDrop && kind !== 'table' && (lastCreated.get(keyOf(object)) ?? -1) > at) return [];
      const table = /^ON$/i.test(object[3]!) && /\bON (?:ONLY )?([^ (]+)/i.exec(text)?.[1];
      if (table) return [{ text: `creates an index on ${quoted(table)}`, line, isHarsh: false }];
      const names = isDrop
        ? text.slice(object[0].length - object[3]!.length).replace(/ (CASCADE|RESTRICT|IF EXISTS|ON|\().*/i, '')
        : object[3]!;
      return names.split(', ').map((name) => ({
        text: `${isDrop ? 'drops' : 'creates'} the ${kind} ${quoted(name)}`,
        line,
        isHarsh: isDrop,
        ...(kind === 'table' && { [isDrop ? 'lost' : 'made']: [name] }),
      }));
    }
    if (alter) return splitList(alter[2]!).flatMap((clause) => alteration(alter[1]!, clause, line));
    const renamed = /^RENAME TABLE (\S+) TO (\S+)/i.exec(text);
    if (renamed) return alteration(renamed[1]!, `RENAME TO ${renamed[2]}`, line);
    if (!rows) return [];
    const isHarsh = /^(DELETE|TRUNCATE)/i.test(text);
    const empties = isHarsh && !/ WHERE /i.test(text);
    const verb = isHarsh
      ? `deletes ${empties ? 'all ' : ''}rows from`
      : /^UPDATE/i.test(text)
        ? 'updates rows of'
        : 'inserts rows into';
    return [{ text: `${verb} ${quoted(rows[2]!)}`, line, isHarsh, empties }];
  });
}

function alteration(table: string, clause: string, line: number): Operation[] {
  for (const [pattern, template, isHarsh, names] of ALTERATIONS) {
    const match = pattern.exec(clause);
    if (!match) continue;
    const text = template.replace(/%|\$(\d)/g, (_, group) => (group ? (match[group] ?? '') : table));
    const [first, second] = match.slice(1).filter(Boolean);
    return [{ text, line, isHarsh, ...names?.(table, first!, second!) }];
  }
  return [];
}

/** What differs between two versions of a script that builds a whole schema. */
export function scriptChanges(before: SqlStatement[], after: SqlStatement[]): Operation[] {
  const only = (one: SqlStatement[], other: SqlStatement[]): SqlStatement[] => {
    const texts = new Set(other.map(({ text }) => essence(text)));
    return one.filter(({ text }) => !texts.has(essence(text)));
  };
  const [gone, fresh] = [only(before, after), only(after, before)];
  const [old, now] = [tablesOf(gone), tablesOf(fresh)];
  const columns = [...now].flatMap(([table, { definitions, line }]) => {
    const earlier = old.get(table)?.definitions;
    return [...new Set(earlier ? [...earlier.keys(), ...definitions.keys()] : [])].flatMap((name) => {
      const [was, is] = [earlier!.get(name), definitions.get(name)];
      const verb = !is ? 'no longer has' : !was ? 'gains' : 'redefines';
      const subject = name ? `the column ${quoted(`${table}.${name}`)}` : `constraints or indexes of ${quoted(table)}`;
      const lost: Place | undefined = name && !is ? [table, name] : undefined;
      return was === is ? [] : { text: `${verb} ${subject}`, line, isHarsh: !!lost, lost };
    });
  });
  const isKept = ({ text }: SqlStatement): boolean =>
    !!tableIn(text) && old.has(tableIn(text)!) && now.has(tableIn(text)!);
  const [added, removed] = [fresh, gone].map((statements) =>
    operationsOf(statements.filter((each) => !isKept(each))),
  ) as [Operation[], Operation[]];
  const told = new Set(added.map(({ text }) => text));
  const still = new Set(operationsOf(after).map(({ text }) => text));
  const was = new Set(operationsOf(before).map(({ text }) => text));
  return [
    ...columns,
    ...added.map((each) =>
      was.has(each.text) ? { ...each, text: `changes how it ${each.text}`, isHarsh: false } : each,
    ),
    ...removed.flatMap(({ text }) =>
      told.has(text)
        ? []
        : { text: `${still.has(text) ? 'changes how it' : 'no longer'} ${text}`, line: null, isHarsh: false },
    ),
  ];
}

/** Without the letter case and spaces that a formatter changes. */
export function essence(sql: string): string {
  return sql.replace(/'[^']*'|[^']+/g, (part) =>
    part.startsWith("'") ? part : part.toLowerCase().replaceAll(' ', ''),
  );
}

function tableIn(text: string): string | undefined {
  const match = OBJECT.exec(text);
  return match && /^CREATE,TABLE$/i.test(`${match[1]},${match[2]}`) ? match[3]!.toLowerCase() : undefined;
}

/** Each table's columns by name, with its constraints under the empty name. */
function tablesOf(statements: SqlStatement[]): Map<string, { definitions: Map<string, string>; line: number }> {
  return new Map(
    statements.flatMap(({ text, line }) => {
      const table = tableIn(text);
      if (!table) return [];
      const definitions = new Map<string, string>();
      for (const item of splitList(text.slice(text.indexOf('(') + 1, text.lastIndexOf(')')))) {
        const name = NO_COLUMN.test(item) ? '' : item.split(' ')[0]!.toLowerCase();
        definitions.set(name, (definitions.get(name) ?? '') + essence(item));
      }
      return [[table, { definitions, line }]];
    }),
  );
}
