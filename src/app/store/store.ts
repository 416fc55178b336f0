import type { Logger } from '../log.ts';
import type { Settings } from '../settings.ts';
import { type Database, type DatabaseSettings, openDatabase } from './database.ts';
import { createLeases, type WithLease } from './leases.ts';
import { Queue } from './queue.ts';
import { Records } from './records.ts';

/** Everything that the App's processes share. */
export interface Store {
  database: Database;
  queue: Queue;
  records: Records;
  withLease: WithLease;
  close(): Promise<void>;
}

export async function openStore(
  settings: DatabaseSettings & Pick<Settings, 'LEASE_SECONDS'>,
  log: Logger,
): Promise<Store> {
  const database = await openDatabase(settings, log);
  const withLease = createLeases(database.orm, settings.LEASE_SECONDS);
  const queue = new Queue(database, settings.LEASE_SECONDS, log);
  async function close(): Promise<void> {
    await queue.stop();
    await database.close();
  }
  try {
    await queue.start(withLease);
  } catch (error) {
    await close();
    throw error;
  }
  return { database, queue, records: new Records(database.orm), withLease, close };
}
