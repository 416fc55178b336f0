import { readFile, stat } from 'node:fs/promises';
import { UserError } from '../../errors.ts';
import { decodeText } from '../text.ts';
import { parseJacoco, type SourceCoverage } from './jacoco.ts';

/** A report takes about 100 bytes for each line of code. */
const MAX_MEGABYTES = 400;

/** The source files of all the reports together. */
export async function readCoverage(paths: readonly string[]): Promise<SourceCoverage[]> {
  const reports: SourceCoverage[][] = [];
  for (const path of paths) reports.push(parseJacoco(decodeText(await readReport(path)), path));
  return reports.flat();
}

async function readReport(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= MAX_MEGABYTES * 1e6) return await readFile(path);
  } catch (cause) {
    const message = `The coverage report ${path} cannot be read (${(cause as NodeJS.ErrnoException).code}).`;
    throw new UserError('invalid-coverage', message, "Run the tests and JaCoCo's XML report first.", { cause });
  }
  const message = `The coverage report ${path} is larger than ${MAX_MEGABYTES} MB.`;
  throw new UserError('invalid-coverage', message, 'Name the reports of the changed modules instead.');
}
