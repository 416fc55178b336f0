#!/usr/bin/env node
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { spareMemoryInLongRuns, tuneEngine } from '../engine.ts';
import { run } from './program.ts';

/** How long an interrupted run may take to save its index and remove its temporary files. */
const GRACE_MS = 5000;

function onInterrupt(cleanUp: () => Promise<void>): void {
  let stopping = false;
  // Not `once`: the index's lock library ends the process as soon as it finds itself the only listener.
  async function stop(signal: NodeJS.Signals): Promise<void> {
    if (!stopping) {
      stopping = true;
      if (process.stderr.isTTY) process.stderr.write('\n');
      // The work that is cut short fails, and that is no news.
      process.stderr.cork();
      await Promise.race([cleanUp().catch(() => {}), sleep(GRACE_MS)]);
    }
    // Windows has no signals to die of, and would give exit code 1, which means that --fail-on was reached.
    if (process.platform === 'win32') process.exit(128 + constants.signals[signal]);
    process.off(signal, stop).kill(process.pid, signal);
    // A signal takes a moment to arrive, in which the process must not end by itself.
    await sleep(GRACE_MS);
  }
  process.on('SIGINT', stop).on('SIGTERM', stop);
}

tuneEngine();
spareMemoryInLongRuns();
const { argv, stdout, stderr, env } = process;
process.exitCode = await run(argv.slice(2), { stdout, stderr, env, onInterrupt });
