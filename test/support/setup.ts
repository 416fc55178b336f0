import { afterAll, vi } from 'vitest';
import { cleanups } from './cleanups.ts';
import './loopback.js';

afterAll(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
