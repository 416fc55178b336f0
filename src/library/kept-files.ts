import { dirname, join } from 'node:path';
import { makePrivateFolder } from '../cache/private-folder.ts';
import { repositoryFolder } from '../cache/repository-folder.ts';
import { readSealed, writeSealed } from '../cache/sealed-file.ts';
import type { Repository } from '../git/repository.ts';
import { FilterCache, type FilterCaches } from '../references/filter-cache.ts';
import type { KeptFile } from '../references/kept-file.ts';

/** What is known of each blob, kept beside the repository's index. */
export interface KeptFiles {
  summaries: KeptFile;
  filters: FilterCaches;
}

/** They only save time, so a cache that fails costs a notice. */
export function keptFiles(repository: Repository, cache: string, notify: (notice: string) => void): KeptFiles {
  const folder = repositoryFolder(repository.location.gitDirectory, cache);
  const file = (name: string): KeptFile =>
    keptFile(join(folder, name), (code) =>
      notify(
        `Nothing can be kept in ${cache} (${code}), so every run reads all the code. Name another folder with --cache.`,
      ),
    );
  return {
    summaries: file('summaries'),
    filters: { java: new FilterCache(file('java-words')), resources: new FilterCache(file('resource-words')) },
  };
}

function keptFile(path: string, onFailure: (code: string | undefined) => void): KeptFile {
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
        onFailure((error as NodeJS.ErrnoException).code);
      }
    },
  };
}
