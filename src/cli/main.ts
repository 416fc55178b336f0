#!/usr/bin/env node
import { tuneEngine } from './engine.ts';
import { run } from './program.ts';

/** How long an interrupted run may take to save its index and remove its temporary files. */
const GRACE_MS = 5000;

function onInterrupt(cleanUp: () => Promise<void>): void {
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, async () => {
      // The work that is cut short fails, and that is no news.
      process.stderr.write(process.stderr.isTTY ? '\n' : '');
      process.stderr.cork();
      await Promise.race([cleanUp().catch(() => {}), new Promise((done) => setTimeout(done, GRACE_MS))]);
      process.kill(process.pid, signal);
    });
  }
}

tuneEngine();
const { argv, stdout, stderr, env } = process;
process.exitCode = await run(argv.slice(2), { stdout, stderr, env, onInterrupt });
