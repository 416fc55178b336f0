import type { Repository } from '../../git/repository.ts';
import type { Commit } from '../../git/types.ts';
import type { Project } from '../../library/project.ts';
import type { Risk, ScoreOptions } from '../../library/types.ts';
import { detailedCommits, type PushExtent } from '../../report/check.ts';
import { subjectLine } from '../../words.ts';
import { editsJava } from './merges.ts';

const MAX_COMMITS = 100;
/** Past its limit a gated push fails, so that limit lies above any ordinary push. */
const MAX_GATED_COMMITS = 1000;

export interface Push {
  /** Null for a new branch. */
  before: string | null;
  head: string;
  /** The tip of the default branch, or null for a push to it. */
  trunk: string | null;
  /** Whether the check can fail. */
  isGated: boolean;
  /** What a protected branch held before the push has been let in already. */
  isProtected: boolean;
}

export interface ScoredPush extends PushExtent {
  /** Oldest first. */
  risks: (Risk & { commit: string; subject: string })[];
}

interface Scorer {
  repository: Repository;
  project: Project;
}

/** The risk of each commit that a push brought. `coverage` is that of its head. */
export async function scorePush(
  scorer: Scorer,
  push: Push,
  { coverage, ...options }: ScoreOptions = {},
): Promise<ScoredPush> {
  const { repository, project } = scorer;
  const { head, trunk, isGated, isProtected } = push;
  const fork = trunk && (await repository.mergeBase(head, trunk));
  const waiting = await pushedCommits(repository, push, fork === head);
  const risks: ScoredPush['risks'] = [];
  const isAlone = waiting.length === 1;
  function score(commit: Commit, tests: boolean): Promise<Risk> {
    return scoreCommit(scorer, commit, trunk, { ...options, tests, ...(commit.id === head && { coverage }) });
  }
  while (waiting.length > 0 && risks.length < (isGated ? MAX_GATED_COMMITS : MAX_COMMITS)) {
    const commit = waiting.pop()!;
    if (commit.parents.length > 1 && !(await editsJava(repository, commit))) continue;
    const risk = await score(commit, isAlone);
    // Line numbers hold only in the commit that carries the check.
    const annotations = commit.id === head ? risk.annotations : [];
    risks.unshift({ ...risk, annotations, commit: commit.id, subject: subjectLine(commit) });
  }
  // Only a commit that gets a report of its own is worth the search for its tests.
  for (const risk of risks.length === 1 ? risks : detailedCommits(risks)) {
    if (!isAlone && risk.meaning) risk.facts = (await score(await repository.commit(risk.commit), true)).facts;
  }
  // A check vouches for its commit wherever that goes next, so a harmless push must not cover for an earlier one.
  const vouches = isGated && !isProtected && fork && fork !== head;
  const branch = vouches ? await project.pullRequest(trunk, head, { ...options, coverage }) : null;
  return { risks, skipped: waiting.length, branch };
}

/** A merge from the default branch is compared with that side, so that it answers for no code of other people. */
async function scoreCommit(
  { repository, project }: Scorer,
  { id, parents }: Commit,
  trunk: string | null,
  options?: ScoreOptions,
): Promise<Risk> {
  const other = parents[1];
  if (other && trunk && (await repository.mergeBase(other, trunk)) === other) {
    return project.pullRequest(other, id, options);
  }
  return (await project.risk(id, options).next()).value;
}

/** Oldest first. Git is asked, as a payload lists at most 2,048. */
async function pushedCommits(repository: Repository, push: Push, isMerged: boolean): Promise<Commit[]> {
  const { before, head, trunk, isGated } = push;
  // After a force push, the clone may lack it.
  const start = before && (await repository.hasObject(before)) ? before : null;
  // What a branch takes over from the default branch, by starting there or by a rebase or merge, is not its own.
  const known = [start, isMerged ? null : trunk].filter((id) => id !== null);
  // When nothing tells where a push to the default branch began, any of its commits may be new.
  const brought = known.length > 0 || (isGated && !trunk) ? await repository.commits([head], known) : [];
  return brought.length > 0 ? brought : [await repository.commit(head)];
}
