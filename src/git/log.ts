import { objectId } from './objects.ts';
import { type GitContext, runGit } from './process.ts';
import type { Commit } from './types.ts';

const FIELDS = ['%H', '%T', '%P', '%an', '%ae', '%at', '%ct', '%B'];

/** Runs `git log` on commit ids, which go through standard input because there can be thousands. */
export async function readLog(
  context: GitContext,
  options: readonly string[],
  include: readonly string[],
  exclude: readonly string[] = [],
): Promise<Commit[]> {
  if (include.length === 0) return [];
  const input = [...include.map(objectId), ...exclude.map((id) => `^${objectId(id)}`), ''].join('\n');
  const format = `--format=${FIELDS.join('%x00')}`;
  const output = await runGit(context, ['log', '-z', '--encoding=UTF-8', format, ...options, '--stdin'], input);
  let at = 0;
  function field(): string {
    const from = at;
    at = output.indexOf(0, from) + 1;
    return output.toString('utf8', from, at - 1);
  }
  const commits: Commit[] = [];
  while (at < output.length) {
    commits.push({
      id: field(),
      tree: field(),
      parents: field().split(' ').filter(Boolean),
      author: { name: field(), email: field() },
      authoredAt: Number(field()),
      committedAt: Number(field()),
      message: field().trimEnd(),
    });
  }
  return commits;
}
