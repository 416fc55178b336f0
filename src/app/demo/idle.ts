import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from '../store/queue.ts';

const POLL_MS = 25;
const ENDED = ['completed', 'failed', 'cancelled'];

/** Resolves when no job is waiting or running. */
export async function idle(queue: Queue, signal?: AbortSignal): Promise<void> {
  while ((await queue.counts()).some(({ state }) => !ENDED.includes(state))) await sleep(POLL_MS, null, { signal });
}
