import { setFlagsFromString } from 'node:v8';

/**
 * Node 20 optimises code so eagerly that half of a short run's CPU time goes into compiling functions that are about
 * to finish. This makes it wait twenty times as long. Later versions lack the flag, and would complain.
 */
export function tuneEngine(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');
}
