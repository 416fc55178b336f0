import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

export default defineConfig({
  test: { ...base.test, include: ['test/browser/**/*.test.ts'], exclude: [], expect: { poll: { timeout: 10_000 } } },
});
