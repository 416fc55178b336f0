import { fileKind } from '../../../src/builds/file-kinds.ts';
import { addTo } from '../../../src/collections.ts';
import { runGit } from '../../../src/git/process.ts';
import type { Repository } from '../../../src/git/repository.ts';
import type { Commit } from '../../../src/git/types.ts';
import { hashIn } from '../../../src/history/bugs/accusations.ts';
import { LONGEST_PULL_REQUEST, MERGED } from '../../../src/history/bugs/links.ts';
import { type Claim, claimOf } from './claims.ts';

/** A message that blames more changes than this does not know which one it was. */
const MOST_CAUSES = 2;
const SQUASHED = /^.*\((#\d+)\)\.?$|^Original pull request:? (#\d+)/im;

export interface Regression {
  cause: string;
  fix: string;
  source: Claim['source'];
}

/** The regressions that the messages of `tip` and its ancestors confirm. `name` is `owner/name` on GitHub. */
export async function mineRegressions(repository: Repository, name: string, tip: string): Promise<Regression[]> {
  const commits = await repository.commits([tip]);
  const pullRequests = new Map<string, Commit[]>();
  for (const commit of commits) {
    const match = MERGED.exec(commit.message) ?? SQUASHED.exec(commit.message);
    if (match) addTo(pullRequests, match[1] ?? match[2]!, commit);
  }

  async function productionFiles({ id, parents }: Commit): Promise<string[]> {
    if (parents.length !== 1) return [];
    const files = await repository.changedFiles(parents[0]!, id);
    return files.map(({ before, after }) => (after ?? before)!.path).filter((path) => fileKind(path) === 'production');
  }

  async function commitsOf(reference: string): Promise<Commit[]> {
    const hash = hashIn(reference);
    const home = name.toLowerCase();
    const own = reference.toLowerCase().replace(`https://github.com/${home}/pull/`, '#').replace(`${home}#`, '#');
    const named = hash ? commits.filter(({ id }) => id.startsWith(hash)) : pullRequests.get(own.replace('gh-', '#'));
    const branches = await Promise.all(
      (named ?? []).map((commit) => {
        const [first, second] = commit.parents;
        return second ? repository.commits([second], [first!]) : [commit];
      }),
    );
    return branches.flat();
  }

  /** Of a pull request's commits, the only one that changes production code, or else the fixed files. */
  async function causeOf(
    reference: string,
    fix: Commit,
    fixed: readonly string[],
    told = false,
  ): Promise<Commit | null> {
    const named = await commitsOf(reference);
    if (named.length > LONGEST_PULL_REQUEST) return null;
    const changes = [];
    for (const commit of named) {
      const files = await productionFiles(commit);
      const earlier = commit !== fix && (await repository.mergeBase(commit.id, fix.id)) === commit.id;
      if (files.length > 0 && earlier) changes.push({ commit, files });
    }
    const likely =
      told || changes.length > 1 ? changes.filter(({ files }) => files.some((f) => fixed.includes(f))) : changes;
    return likely.length === 1 ? likely[0]!.commit : null;
  }

  /** Whether a later commit makes the same change to production code, so that the fault lay elsewhere. */
  async function isReapplied(cause: Commit, revert: Commit): Promise<boolean> {
    const files = await productionFiles(cause);
    const { sandbox } = repository.location;
    async function patchIds(revisions: string): Promise<string[]> {
      const patches = await runGit(sandbox, ['log', '-p', '-U0', '--no-merges', revisions, '--', ...files]);
      return (await runGit(sandbox, ['patch-id', '--stable'], patches)).toString().match(/^\w+/gm) ?? [];
    }
    const [own] = await patchIds(`${cause.id}^!`);
    return (await patchIds(`${revert.id}..${tip}`)).includes(own!);
  }

  const regressions: Regression[] = [];
  for (const fix of commits) {
    const claim = fix.parents.length === 1 ? claimOf(fix.message) : null;
    const fixed = claim ? await productionFiles(fix) : [];
    if (!claim || fixed.length === 0) continue;
    const causes = new Set<Commit>();
    for (const reference of claim.references) {
      const cause = await causeOf(reference, fix, fixed, claim.told);
      if (cause && ![...causes].some(({ id }) => id === cause.id)) causes.add(cause);
    }
    if (causes.size > MOST_CAUSES) continue;
    for (const cause of causes) {
      if (claim.source === 'revert' && (await isReapplied(cause, fix))) continue;
      regressions.push({ cause: cause.id, fix: fix.id, source: claim.source });
    }
  }
  return regressions;
}
