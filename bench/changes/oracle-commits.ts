import { runGit } from '../../src/git/process.ts';
import type { Repository } from '../../src/git/repository.ts';
import type { ObjectStore, TreeDiff } from '../../src/git/types.ts';
import { JAVA_EXTENSION } from '../../src/java/paths.ts';
import { openClone } from '../corpus.ts';

/** What every row of the label files says about its commit. */
export interface OracleRow {
  repo: string;
  sha: string;
  dir: string;
  parent: string;
}

export interface OracleCommit<Row> {
  row: Row;
  objects: ObjectStore;
  diff: TreeDiff;
}

const SOURCES = 'cdfaaa08:src/test/resources/oracle/commits';

/**
 * Each labelled commit as two trees that hold exactly its changed files, diffed by git. RefactoringMiner's repository
 * stores those files; the trees are built in the temporary sandbox, so the clone is not written to.
 */
export async function* oracleCommits<Row extends OracleRow>(rows: readonly Row[]): AsyncIterable<OracleCommit<Row>> {
  const repository = await openClone('tsantalis/RefactoringMiner');
  try {
    const { inPlace, sandbox } = repository.location;
    const root = (await runGit(inPlace, ['rev-parse', SOURCES])).toString().trim();
    const stored = new Map((await repository.readTree(root))!.map(({ name, id }) => [name, id]));
    const script: string[] = [];
    for (const { dir, sha, parent } of rows) {
      const listed = JSON.parse(String(await repository.readBlob(stored.get(`${dir}-${sha}.json`)!)));
      script.push(await snapshot(repository, stored.get(`${dir}-${parent}`), listed.filesBefore));
      script.push(await snapshot(repository, stored.get(`${dir}-${sha}`), listed.filesCurrent));
    }
    const ids = (await runGit(sandbox, ['fast-import', '--quiet'], script.join(''))).toString().split('\n');
    for (const [index, row] of rows.entries()) {
      yield {
        row,
        objects: repository,
        diff: await repository.diff(ids[2 * index]!, ids[2 * index + 1]!, JAVA_EXTENSION),
      };
    }
  } finally {
    await repository.close();
  }
}

/** Commands that make `git fast-import` commit some files of a tree, and print the commit's id. */
async function snapshot(repository: Repository, tree: string | undefined, paths: string[]): Promise<string> {
  const wanted = new Set(paths);
  const files = (tree ? await repository.listFiles(tree) : []).filter(({ path }) => wanted.has(path));
  const entries = files.map(({ path, blob }) => `M 100644 ${blob} ${path}\n`).join('');
  const header = 'reset refs/heads/oracle\ncommit refs/heads/oracle\nmark :1\ncommitter o <o> 0 +0000\ndata 0\n';
  return `${header}${entries}\nget-mark :1\n`;
}
