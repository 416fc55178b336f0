import { expect, test } from 'vitest';
import { operationsOf, statementsOf } from '../../../src/checks/beyond-java/migrations/sql.ts';
import { migrations as rule } from '../../../src/checks/beyond-java/migrations.ts';
import { findings, messages, versions } from './support.ts';

const DB = 'src/main/resources/db';
const FIRST = `${DB}/migration/V1__start.sql`;

test.each([
  ['DROP TABLE IF EXISTS `a`, b CASCADE;', 'drops the table `a`', 'drops the table `b`'],
  [
    'alter table a drop column b, add c int not null;',
    'drops the column `a.b`',
    'adds the required column `a.c` without a default',
  ],
  ['ALTER TABLE "a" ADD COLUMN c numeric(4,2) NOT NULL DEFAULT 0', 'adds the column `a.c`'],
  [
    'ALTER TABLE a RENAME COLUMN b TO c; ALTER TABLE a CHANGE d d text',
    'renames `a.b` to `c`',
    'redefines the column `a.d`',
  ],
  ['ALTER TABLE a ALTER COLUMN b DROP NOT NULL', 'redefines the column `a.b`'],
  ['ALTER TABLE a CHANGE COLUMN b b text', 'redefines the column `a.b`'],
  ['ALTER TABLE a CHANGE COLUMN b c text', 'renames `a.b` to `c`'],
  ['ALTER TABLE a DROP CHECK c', 'drops the constraint or index `c` of `a`'],
  ['ALTER TABLE a DROP PARTITION p', 'drops the partition `p` of `a`'],
  ['ALTER TABLE a ADD PARTITION (PARTITION p VALUES LESS THAN (9))', 'adds a partition to `a`'],
  ['ALTER TABLE a ADD FULLTEXT INDEX i (b)', 'adds a constraint or index to `a`'],
  [
    'ALTER TABLE a ADD b BIGSERIAL NOT NULL, ADD c INT IDENTITY NOT NULL',
    'adds the column `a.b`',
    'adds the column `a.c`',
  ],
  ['CREATE UNIQUE INDEX ON a (b)', 'creates an index on `a`'],
  ['DROP VIEW v; CREATE VIEW v AS SELECT 1', 'creates the view `v`'],
  ["-- DROP TABLE a;\n/* DROP TABLE b; */ INSERT INTO c VALUES ('; DROP TABLE d');", 'inserts rows into `c`'],
  ['TRUNCATE a; DELETE FROM b WHERE c = 1', 'deletes all rows from `a`', 'deletes rows from `b`'],
])('%s', (sql, ...expected) => {
  expect(operationsOf(statementsOf(sql)).map(({ text }) => text)).toEqual(expected);
});

test('what a new migration drops comes first', async () => {
  const after = { [`${DB}/migration/V2__tidy.sql`]: 'CREATE TABLE b (id int);\nALTER TABLE a DROP age;' };
  expect(await messages(rule, { [FIRST]: 'SELECT 1;' }, after)).toEqual([
    '`V2__tidy.sql`: drops the column `a.age` and creates the table `b`.',
  ]);
});

test.each([
  ['v1.0', 'shipped in `v1.0`'],
  [undefined, 'was committed'],
])('a migration that is edited, with the release %s', async (tag, since) => {
  expect(await messages(rule, ...versions({ [FIRST]: 'CREATE TABLE a (id int«→, age int»);' }), tag)).toEqual([
    `\`V1__start.sql\`: edited after it ${since}, so a database that ran it will not get the edit, and its checksum no longer matches; gains the column \`a.age\`.`,
  ]);
});

test('a script that Flyway skipped for its name never ran', async () => {
  const old = `${DB}/migration/V1_start.sql`;
  const told = await messages(
    rule,
    { [old]: 'CREATE TABLE a (id int);' },
    { [old]: null, [FIRST]: 'CREATE TABLE a (id int);' },
  );
  expect(told).toHaveLength(1);
  expect(told[0]).not.toContain('history');
});

test('of what a script says outright, only lost data gets a sentence of its own', async () => {
  const after = { [`${DB}/migration/V2__a.sql`]: 'DROP INDEX i;', [`${DB}/migration/V3__b.sql`]: 'DROP TABLE b;' };
  expect(await findings(rule, { [FIRST]: 'SELECT 1;' }, after)).toMatchObject([
    { message: '`V3__b.sql`: drops the table `b`.', routine: false },
    { message: '`V2__a.sql`: drops the index `i`.', routine: true },
  ]);
});

test('other line ends are no edit', async () => {
  expect(await messages(rule, ...versions({ [FIRST]: 'SELECT 1;«\n→\r\n»' }), 'v1.0')).toEqual([]);
});

test('a schema that is only reformatted has not changed', async () => {
  const files = { [`${DB}/schema.sql`]: '«create table a (data blob)→CREATE TABLE a(\n  DATA BLOB\n)»;' };
  expect(await messages(rule, ...versions(files))).toEqual([]);
});

test('a version that is taken, or out of order', async () => {
  const before = { [FIRST]: 'SELECT 1;', [`${DB}/migration/V10__late.sql`]: 'SELECT 2;' };
  const after = { [`${DB}/migration/V1.0__twin.sql`]: 'SELECT 3;', [`${DB}/migration/V9__early.sql`]: 'SELECT 4;' };
  expect(await messages(rule, before, after)).toEqual([
    expect.stringContaining('has the version of `V1__start.sql`'),
    expect.stringContaining('numbered below `V10__late.sql`'),
  ]);
});

test('a script of the whole schema is compared by its columns, once for all databases', async () => {
  const schema = 'DROP TABLE a IF EXISTS;\nCREATE TABLE a (\n  id int,\n  name varchar(«20→40»)«,\n  age int→»\n);';
  expect(
    await messages(rule, ...versions({ [`${DB}/h2/schema.sql`]: schema, [`${DB}/mysql/schema.sql`]: schema })),
  ).toEqual([
    '`h2/schema.sql` and `mysql/schema.sql`: no longer has the column `a.age` and redefines the column `a.name`.',
  ]);
});

test.each([
  [
    'changelog.xml',
    `<databaseChangeLog>
      <changeSet id="1" author="a"><comment>«A→B»</comment><createTable tableName="a"/></changeSet>
      <changeSet id="2" author="a"><createTable tableName="«b→c»"/></changeSet>
      «→<changeSet id="3" author="a"><dropColumn tableName="a" columnName="age"/></changeSet>»
    </databaseChangeLog>`,
  ],
  [
    'changelog.yaml',
    `databaseChangeLog:
      - changeSet: { id: 1, author: a, comment: «A→B», changes: [{ createTable: { tableName: a } }] }
      - changeSet: { id: 2, author: a, changes: [{ createTable: { tableName: «b→c» } }] }
      «→- changeSet: { id: 3, author: a, changes: [{ dropColumn: { tableName: a, columns: [{ column: { name: age } }] } }] }»`,
  ],
  [
    'changelog.sql',
    '--liquibase formatted sql\n--changeset a:1\n--comment: «A→B»\nCREATE TABLE a;\n--changeset a:2\nCREATE TABLE «b→c»;\n«→--changeset a:3\nALTER TABLE a DROP age;»',
  ],
])('Liquibase goes by change sets: %s', async (name, text) => {
  expect(await messages(rule, ...versions({ [`${DB}/${name}`]: text }), 'v1.0')).toEqual([
    `\`${name}\`: edits the change set \`2\` after it shipped in \`v1.0\`, so Liquibase refuses to update a database that ran it; drops the column \`a.age\`.`,
  ]);
});
