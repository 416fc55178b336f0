import { defineConfig } from 'vitest/config';
import { common } from './vitest.config.ts';

export default defineConfig({
  test: { ...common, include: ['test/browser/**/*.test.ts'], expect: { poll: { timeout: 10_000 } } },
});
