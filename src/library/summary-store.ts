import { dirname, join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { indexDirectory } from '../history/store/directory.ts';
import { makePrivateFolder } from '../history/store/private-folder.ts';
import { readSealed, writeSealed } from '../history/store/sealed-file.ts';
import type { SummaryStore } from '../references/graph/summary-cache.ts';

/** Keeps summaries beside the repository's index. They only save time, so a cache that fails costs a notice. */
export function summaryStore(repository: Repository, cache: string, notify: (notice: string) => void): SummaryStore {
  const path = join(dirname(indexDirectory(repository, cache)), 'summaries');
  return {
    read() {
      try {
        return readSealed(path);
      } catch {
        return null;
      }
    },
    write(bytes) {
      try {
        makePrivateFolder(dirname(path));
        writeSealed(path, bytes);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        notify(
          `Nothing can be kept in ${cache} (${code}), so every run reads all the code. Name another folder with --cache.`,
        );
      }
    },
  };
}
