import { afterAll, vi } from 'vitest';
import { tuneEngine } from '../../src/engine.ts';
import { cleanups } from './cleanups.ts';
import './loopback.js';

tuneEngine();

afterAll(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
