import type { XmlElement } from '../../../builds/xml.ts';
import { quoted } from '../../../words.ts';
import { lineFinder } from '../settings/types.ts';
import { type Operation, operationsOf, statementsOf } from './sql.ts';

export interface ChangeSet {
  id: string;
  line: number | null;
  /** What Liquibase's checksum covers. */
  content: string;
  /** It runs again when it changes, or lists the checksums that it accepts. */
  mayChange: boolean;
  operations: Operation[];
}

export interface ChangeLog {
  /** By id and author. */
  changeSets: Map<string, ChangeSet>;
  includes: string[];
}

type Node = Pick<XmlElement, 'name' | 'attributes' | 'text' | 'offset'> & { children: Node[] };

const NOT_SUMMED = /^(comment|rollback|preConditions|validCheckSum)$/i;
/** The changes that SQL can spell, with attributes in braces. */
const AS_SQL: Record<string, string> = {
  createTable: 'CREATE TABLE {tableName}',
  createIndex: 'CREATE INDEX {indexName}',
  createView: 'CREATE VIEW {viewName}',
  createSequence: 'CREATE SEQUENCE {sequenceName}',
  dropTable: 'DROP TABLE {tableName}',
  dropIndex: 'DROP INDEX {indexName}',
  dropView: 'DROP VIEW {viewName}',
  dropSequence: 'DROP SEQUENCE {sequenceName}',
  renameTable: 'RENAME TABLE {oldTableName} TO {newTableName}',
  addColumn: 'ALTER TABLE {tableName} ADD COLUMN {columnName}',
  dropColumn: 'ALTER TABLE {tableName} DROP COLUMN {columnName}',
  renameColumn: 'ALTER TABLE {tableName} RENAME COLUMN {oldColumnName} TO {newColumnName}',
  modifyDataType: 'ALTER TABLE {tableName} MODIFY {columnName}',
  addNotNullConstraint: 'ALTER TABLE {tableName} ALTER {columnName} SET NOT NULL',
  dropUniqueConstraint: 'ALTER TABLE {tableName} DROP CONSTRAINT {constraintName}',
  dropForeignKeyConstraint: 'ALTER TABLE {baseTableName} DROP CONSTRAINT {constraintName}',
  dropPrimaryKey: 'ALTER TABLE {tableName} DROP PRIMARY KEY',
  insert: 'INSERT INTO {tableName}',
  loadData: 'INSERT INTO {tableName}',
  update: 'UPDATE {tableName}',
  delete: 'DELETE FROM {tableName} WHERE some',
};

export function isChangeLog(text: string): boolean {
  return /databaseChangeLog|^--\s*liquibase formatted sql/im.test(text);
}

/** Reads XML, YAML, JSON and formatted SQL. Null if the text is malformed. */
export async function readChangeLog(path: string, text: string): Promise<ChangeLog | null> {
  if (text === '' || path.endsWith('.sql')) return formattedSql(text);
  const root = path.endsWith('.xml')
    ? (await import('../../../builds/xml.ts')).parseXml(text, true)
    : await yamlTree(text);
  if (!root) return null;
  const lineAt = lineFinder(text);
  const changeSets = new Map<string, ChangeSet>();
  for (const { attributes, children, offset } of root.children.filter(({ name }) => name === 'changeSet')) {
    const changes = children.filter(({ name }) => !NOT_SUMMED.test(name));
    const line = offset < 0 ? null : lineAt(offset);
    changeSets.set(`${attributes.id} ${attributes.author}`, {
      id: attributes.id ?? '',
      line,
      content: JSON.stringify(changes.map(contentOf)),
      mayChange:
        attributes.runOnChange === 'true' ||
        'validCheckSum' in attributes ||
        children.some(({ name }) => name === 'validCheckSum'),
      operations: changes.flatMap(operationsIn).map((operation) => ({ ...operation, line })),
    });
  }
  const includes = root.children.flatMap(({ name, attributes }) =>
    name.startsWith('include') ? (attributes.file ?? attributes.path ?? []) : [],
  );
  return { changeSets, includes };
}

function contentOf({ name, attributes, text, children }: Node): unknown {
  return [name, Object.entries(attributes).sort(), text.replace(/\s+/g, ' '), children.map(contentOf)];
}

function operationsIn({ name, attributes, children, text }: Node): Operation[] {
  if (name === 'sql') return operationsOf(statementsOf(attributes.sql ?? text));
  if (!Object.hasOwn(AS_SQL, name)) {
    const table = attributes.tableName ?? attributes.baseTableName ?? attributes.path;
    return [
      {
        text: `runs ${quoted(name)}${table ? ` on ${quoted(table)}` : ''}`,
        line: null,
        isHarsh: name.startsWith('drop') && name !== 'dropNotNullConstraint',
      },
    ];
  }
  const listed = children.flatMap((child) => (child.name === 'column' ? (child.attributes.name ?? []) : []));
  const columns = name.endsWith('Column') && listed.length > 0 ? listed : [attributes.columnName];
  const statements = columns.map((columnName) => {
    const values: Record<string, string | undefined> = { ...attributes, columnName };
    return { text: AS_SQL[name]!.replace(/\{(\w+)\}/g, (_, key) => values[key] ?? '?'), line: 0 };
  });
  return operationsOf(statements);
}

/** YAML and JSON in the shape of the XML: scalars are attributes, and the lists `changes` and `columns` are dissolved. */
async function yamlTree(text: string): Promise<Node | null> {
  // The bundle gives a CommonJS package that is loaded late a default export only.
  const { parse } = (await import('yaml')).default;
  const nodeOf = (name: string, value: unknown): Node => {
    const node: Node = { name, attributes: {}, children: [], text: typeof value === 'string' ? value : '', offset: -1 };
    for (const [key, inner] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
      if (typeof inner === 'string') node.attributes[key] = inner;
      else if (/^(\d+|changes|columns)$/.test(key)) node.children.push(...childrenOf(inner));
      else node.children.push(nodeOf(key, inner));
    }
    return node;
  };
  const childrenOf = (value: unknown): Node[] =>
    [value].flat().flatMap((item) => Object.entries(item ?? {}).map(([name, inner]) => nodeOf(name, inner)));
  try {
    return nodeOf('', parse(text, { schema: 'failsafe', logLevel: 'error' }).databaseChangeLog);
  } catch {
    return null;
  }
}

function formattedSql(text: string): ChangeLog {
  const lineAt = lineFinder(text);
  const heads = [...text.matchAll(/^--\s*changeset\s+([^:\n]+):(\S+)(.*)/gim)];
  const changeSets = heads.map(({ 1: author, 2: id, 3: options, index }, at): [string, ChangeSet] => {
    const body = text.slice(index, heads[at + 1]?.index);
    const statements = statementsOf(body);
    const line = lineAt(index);
    return [
      `${id} ${author}`,
      {
        id: id!,
        line,
        content: statements.map((each) => each.text).join(';'),
        mayChange: /runOnChange:true/i.test(options!) || /^--\s*validCheckSum/im.test(body),
        operations: operationsOf(statements).map((each) => ({ ...each, line: line + each.line! - 1 })),
      },
    ];
  });
  return { changeSets: new Map(changeSets), includes: [] };
}
