import { bigint, boolean, integer, pgSchema, text, timestamp } from 'drizzle-orm/pg-core';

// How queries see the tables. Keys and indexes are in migrations.ts, and a test holds the two together.

const schema = pgSchema('foreshock');

function owner() {
  return { installation: bigint({ mode: 'number' }).notNull(), repository: bigint({ mode: 'number' }).notNull() };
}

export const repositories = schema.table('repositories', {
  ...owner(),
  /** Null until the first fetch, whose tags are history rather than news. */
  tags: text().array(),
});

/** The newest state seen of each pull request, which supersedes queued work on older ones. */
export const pulls = schema.table('pulls', {
  ...owner(),
  pull: integer().notNull(),
  updated: timestamp({ withTimezone: true }).notNull(),
});

/** The warnings that one check run showed. */
export const warnings = schema.table('warnings', {
  ...owner(),
  pull: integer().notNull(),
  run: text().notNull(),
  ids: text().array().notNull(),
  dismissed: boolean().notNull().default(false),
  created: timestamp({ withTimezone: true }).notNull().defaultNow(),
});

export const leases = schema.table('leases', {
  name: text().primaryKey(),
  holder: text().notNull(),
  expires: timestamp({ withTimezone: true }).notNull(),
});

/** When a recurring duty was last done. */
export const duties = schema.table('duties', {
  name: text().primaryKey(),
  done: timestamp({ withTimezone: true }).notNull(),
});
