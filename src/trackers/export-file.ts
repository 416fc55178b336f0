import { posix } from 'node:path';
import * as z from 'zod';
import { UserError } from '../errors.ts';
import type { Tracker } from './tracker.ts';

const options = z.strictObject({
  type: z.literal('export'),
  file: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .describe('Path in the repository of a CSV or JSON export from Jira or GitHub.'),
});

/** An export that is committed to the repository. */
export const exportFile: Tracker<typeof options> = {
  options,
  async *read({ file }, { readFile, terms }) {
    const bytes = await readFile(posix.join('.', file.replaceAll('\\', '/')));
    if (!bytes) {
      const advice = 'Commit it, or correct tracker.file.';
      throw new UserError('tracker-export-missing', `The export ${file} is not in the repository.`, advice);
    }
    // Whoever reads the configuration loads this module, and few of them need the parsers.
    const { readExport } = await import('./export.ts');
    yield { updates: readExport(bytes, terms).map((record) => ({ record, updated: null })) };
  },
};
