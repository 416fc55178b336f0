import { openHistory } from '../../src/history/history.ts';
import type { History, HistoryOptions } from '../../src/history/types.ts';
import { cleanups } from './cleanups.ts';
import { openRepository, type TestRepository, temporaryDirectory } from './repository.ts';

/** Opens an index, in a new cache unless one is given. It is closed after the test file. */
export async function openTestHistory(directory: string, options: Partial<HistoryOptions> = {}): Promise<History> {
  const cache = options.cache ?? temporaryDirectory();
  const history = await openHistory(await openRepository(directory), { ...options, cache });
  cleanups.push(() => history.close());
  return history;
}

/** The history of a test repository, indexed up to its current branch. */
export async function indexed(repo: TestRepository, options: Partial<HistoryOptions> = {}): Promise<History> {
  const history = await openTestHistory(repo.directory, options);
  await history.index([repo.head]);
  return history;
}
