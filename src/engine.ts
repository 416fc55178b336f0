import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimises code so eagerly that half of a short run's CPU time goes into compiling functions that are about
 * to finish. This makes it wait twenty times as long. Later versions lack the flag, and would complain.
 */
export function tuneEngine(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');
}

const LONG_RUN_MS = 30_000;

/**
 * V8 lets the heap grow to several times what is alive. Once a long run has filled its caches, collecting sooner saves
 * a quarter of the memory at little cost. A short run would pay a fifth more time for it.
 */
export function spareMemoryInLongRuns(): void {
  setTimeout(() => setFlagsFromString('--heap-growing-percent=30'), LONG_RUN_MS).unref();
}
