import { createPrivateKey } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { getPrivateKey } from '@probot/get-private-key';
import { parse as parseEnv } from 'dotenv';
import * as z from 'zod';
import { UserError } from '../errors.ts';
import { PUBLIC_API } from '../trackers/github.ts';
import type { Environment } from '../trackers/tracker.ts';
import { TRACKERS, trackerVariables } from '../trackers/trackers.ts';

export const ENV_FILE = '.env';
const MIN_SECRET_LENGTH = 16;

const address = z.url({ protocol: /^https?$/ }).transform((url) => url.replace(/\/+$/, ''));
const count = z.coerce.number().int().positive();
const amount = z.coerce.number().positive();

const gitHubSchema = z.object({
  GITHUB_API_URL: address.optional(),
  GHE_HOST: z
    .string()
    .regex(/^[^/]+$/, 'must be a host name alone, such as github.example')
    .optional(),
});

/** Every variable, declared once. A test holds docs/operations.md to this list. */
export const settingsSchema = gitHubSchema.extend({
  APP_ID: z.coerce.number({ error: "must be the App's number" }).int().positive(),
  PRIVATE_KEY: z.string().optional(),
  PRIVATE_KEY_PATH: z.string().optional(),
  // Whoever guesses it can sign a delivery.
  WEBHOOK_SECRET: z
    .string({ error: 'must be set' })
    .min(
      MIN_SECRET_LENGTH,
      `must have ${MIN_SECRET_LENGTH} or more characters, here and in the App's settings on GitHub`,
    ),
  HOST: z.string().default('localhost'),
  PORT: z.coerce.number().int().min(0).max(65_535).default(3000),
  ROLE: z.enum(['all', 'web', 'worker']).default('all'),
  DATA_DIR: z.string().default('foreshock-data'),
  // pg takes anything else, such as a JDBC address, for a database on a host named "base".
  DATABASE_URL: z
    .string()
    .regex(/^(postgres(ql)?:|socket:|\/)/, 'must start with postgres://')
    .optional(),
  // Supabase's smallest pooler admits 15 clients, which leaves room for three processes and `doctor`.
  DATABASE_CONNECTIONS: count.default(4),
  SUPABASE_URL: address.optional(),
  SUPABASE_SECRET_KEY: z.string().optional(),
  LOG_LEVEL: z.enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']).default('info'),
  PACE_WRITES: z.stringbool().default(true),
  ANALYSTS: count.default(2),
  ANALYSIS_MEMORY_MB: count.default(2048),
  CHECK_SECONDS: amount.default(120),
  INDEX_SECONDS: amount.default(3600),
  STALL_SECONDS: count.default(30),
  LEASE_SECONDS: count.min(2).default(60),
  MAX_REPOSITORY_MB: amount.default(5000),
  DISK_LIMIT_MB: amount.default(20_000),
});

export type Settings = z.output<typeof settingsSchema> & {
  PRIVATE_KEY: string;
  GITHUB_API_URL: string;
  trackerVariables: Environment;
};

/** The process's variables, over those that `foreshock setup` saved. Node 20's own `parseEnv` drops settings. */
export function loadEnvironment(file: string = ENV_FILE): Environment {
  try {
    return { ...(existsSync(file) && parseEnv(legacyHookDecode(readFileSync(file)))), ...process.env };
  } catch (cause) {
    const message = `Cannot read ${resolve(file)} (${(cause as NodeJS.ErrnoException).code}).`;
    throw new UserError('unreadable-file', message, 'Give the file to the user that runs Foreshock.', { cause });
  }
}

export function readSettings(environment: Environment): Settings {
  const values = parse(settingsSchema, environment);
  if (values.ROLE !== 'all' && !values.DATABASE_URL) {
    throw invalid(`ROLE=${values.ROLE} needs DATABASE_URL, because the built-in database serves one process.`);
  }
  if (!values.SUPABASE_URL !== !values.SUPABASE_SECRET_KEY) {
    throw invalid('SUPABASE_URL and SUPABASE_SECRET_KEY must be set together.');
  }
  // A wrong address should stop the start, and not turn up in somebody's check.
  for (const tracker of TRACKERS.values()) tracker.checkSettings?.(environment);
  return {
    ...values,
    PRIVATE_KEY: readPrivateKey(values),
    GITHUB_API_URL: readApiUrl(environment),
    DATA_DIR: resolve(values.DATA_DIR),
    trackerVariables: trackerVariables(environment),
  };
}

export function readApiUrl(environment: Environment): string {
  const { GITHUB_API_URL, GHE_HOST } = parse(gitHubSchema, environment);
  return GITHUB_API_URL ?? (GHE_HOST ? `https://${GHE_HOST}/api/v3` : PUBLIC_API);
}

/** An empty variable counts as unset, which is how compose files pass on a missing one. */
function parse<Schema extends z.ZodType>(schema: Schema, environment: Environment): z.output<Schema> {
  const result = schema.safeParse(Object.fromEntries(Object.entries(environment).filter(([, value]) => value?.trim())));
  if (result.success) return result.data;
  throw invalid(result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join('\n'));
}

function readPrivateKey(env: { PRIVATE_KEY?: string; PRIVATE_KEY_PATH?: string }): string {
  if (!env.PRIVATE_KEY && !env.PRIVATE_KEY_PATH) throw invalid('PRIVATE_KEY or PRIVATE_KEY_PATH must be set.');
  try {
    return createPrivateKey(getPrivateKey({ env }) ?? '')
      .export({ type: 'pkcs8', format: 'pem' })
      .toString();
  } catch {
    throw invalid(`${env.PRIVATE_KEY ? 'PRIVATE_KEY' : 'PRIVATE_KEY_PATH'} does not give the App's .pem file.`);
  }
}

function invalid(message: string): UserError {
  const advice = 'Run `foreshock setup` to register an App, or see the settings in docs/operations.md.';
  return new UserError('invalid-settings', message, advice);
}
