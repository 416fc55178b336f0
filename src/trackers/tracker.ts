import type { z } from 'zod';
import { UserError } from '../errors.ts';
import type { Update } from './types.ts';
import type { BugTerms } from './vocabulary.ts';

export type Environment = Record<string, string | undefined>;

/** Everything that a sync may reach. It comes from the operator; a repository's options only choose within it. */
export interface TrackerAccess {
  /** A tracker's variables start with its type, as `JIRA_URL` does. `GITHUB_REPOSITORY` says who is being served. */
  environment: Environment;
  /** Reads from the default branch's tree, never from disk. */
  readFile(path: string): Promise<Uint8Array | null>;
}

export interface Reading extends TrackerAccess {
  terms: BugTerms;
  /** The newest update that is known already. Null asks for everything. */
  since: number | null;
  /** Where an earlier reading with the same `since` stopped. */
  bookmark: string | null;
  /** Shared by the readings of one sync. */
  spent: { requests: number };
  signal?: AbortSignal;
}

export interface Page {
  updates: Update[];
  /** Where a later reading can go on after this page. Only the tracker knows its form. */
  bookmark?: string;
}

/** A bookmark leads nowhere any more, so the list must be read from its start. */
export class LostPlace extends UserError {
  constructor() {
    super('tracker-failed', "The tracker's list of issues changed while it was read.", 'Try again.');
  }
}

/** A place where bugs are recorded. List a new one in trackers.ts. */
export interface Tracker<Options extends z.ZodObject = z.ZodObject> {
  /** What `tracker` holds in the configuration file, `type` included. */
  options: Options;
  /** Throws a `UserError` on any failure, so that none can pass for a project without bugs. */
  read(options: z.output<Options>, reading: Reading): AsyncIterable<Page> | Page[];
  /** Throws if the operator's variables are wrong. It makes no request, since the App calls it at its start. */
  checkSettings?(environment: Environment): void;
  /** Tries the operator's credentials for `doctor`, and says where. Null when there are none. */
  signIn?(environment: Environment): Promise<string | null>;
}
