import { redeliverMissed } from '../github/redelivery.ts';
import type { JobContext } from './context.ts';

const DUTY = 'redelivery';
/** GitHub keeps deliveries for three days, and may list one some minutes late. */
const KEPT_MS = 3 * 24 * 60 * 60_000;
const OVERLAP_MS = 10 * 60_000;

/** Done by one worker for all. */
export async function keepHouse({ store, github, settings }: JobContext): Promise<void> {
  await store.records.prune();
  // PGlite has no background processes. Without checkpoints its log would grow, and a start after a crash take ever longer.
  if (!settings.DATABASE_URL) for (const chore of ['vacuum', 'checkpoint']) await store.database.execute(chore);
  const now = new Date();
  const last = (await store.records.lastDone(DUTY))?.getTime() ?? 0;
  const since = new Date(Math.max(last - OVERLAP_MS, now.getTime() - KEPT_MS));
  if (await redeliverMissed(github.app, since)) await store.records.noteDone(DUTY, now);
}
