import { UserError } from '../errors.ts';
import { isNoCommit } from '../git/hooks.ts';
import type { Repository } from '../git/repository.ts';
import type { Commit, Range } from '../git/types.ts';
import type { Work } from '../git/uncommitted.ts';
import { isJavaPath, JAVA_EXTENSION } from '../java/paths.ts';
import { shortHash, subjectLine } from '../words.ts';

export interface SelectionOptions {
  /** Take a range as one change from its merge base, as for a pull request. */
  net?: boolean;
  /** Take staged work, or all uncommitted work, in place of revisions. */
  work?: Work;
}

/** One change to analyse: from `base` to `after`, which is a tree for uncommitted work and otherwise a commit. */
export interface Selected {
  kind: 'commit' | 'net' | 'work';
  base: string | null;
  after: string;
  /** What a net change would be merged into. */
  target?: string;
  subject: string | null;
}

export const DEEPEN = 'Run `git fetch --unshallow --tags`; in GitHub Actions, check out with `fetch-depth: 0`.';

/** The changes that a user's revisions stand for, oldest first. */
export async function select(
  repository: Repository,
  revisions: string | undefined,
  { net, work }: SelectionOptions,
  notify: (notice: string) => void,
): Promise<Selected[]> {
  if (work) {
    if (revisions !== undefined || net) {
      throw new UserError(
        'conflicting-options',
        `The ${work} work is always compared with HEAD.`,
        'Name no revisions.',
      );
    }
    return [
      {
        kind: 'work',
        // Before a branch's first commit, everything is new.
        base: await repository.tryResolve('HEAD'),
        after: await repository.workTree(work, JAVA_EXTENSION),
        subject: null,
      },
    ];
  }

  const range = await resolveRange(repository, revisions);
  if (!range) return [];
  const { from, to, isNew } = range;
  const isRange = isNew || from !== null;
  if (from && net) return [await netChange(repository, from, to)];
  if (net && !isRange)
    notify('One revision is that commit alone. For the net change of a branch, name a range such as main..HEAD.');
  const commits = isRange ? await repository.commits([to], from ? [from] : []) : [await repository.commit(to)];
  // At the edge of a shallow clone, a commit would seem to have written the whole repository.
  const edge = commits.some(({ parents }) => parents.length === 0) ? await repository.shallowCommits() : new Set();
  const whole = commits.filter(({ id }) => !edge.has(id));
  if (whole.length < commits.length) {
    const { id } = commits.find((commit) => edge.has(commit.id))!;
    const message = `This clone is shallow and lacks the parent of ${shortHash(id)}, so what it changed is unknown.`;
    if (whole.length === 0) throw new UserError('shallow-clone', message, DEEPEN);
    notify(`${message} ${DEEPEN}`);
  }
  const selected = whole.filter(({ parents }) => !isRange || parents.length < 2).map(oneCommit);
  if (selected.length === 0 && !isNew)
    notify('That range holds no commits, merges aside. In A..B, the older revision comes first.');
  return selected;
}

/** A pre-receive hook is given zeros for a branch that is deleted, which gives null, or that is new and so is compared with HEAD. */
export async function resolveRange(
  repository: Repository,
  revisions = 'HEAD',
): Promise<(Range & { isNew: boolean }) | null> {
  const { 0: older = '', 1: newer = '' } = revisions.split(/\.{2,3}/);
  if (isNoCommit(newer)) return null;
  if (!isNoCommit(older) || newer === '') return { ...(await repository.range(revisions)), isNew: false };
  return { from: await repository.tryResolve('HEAD'), to: await repository.resolve(newer), isNew: true };
}

/** For a change without Java: says so if the whole repository has none. */
export async function noticeNoJava(
  repository: Repository,
  root: string,
  notify: (notice: string) => void,
): Promise<void> {
  if ((await repository.listFiles(root)).some(({ path }) => isJavaPath(path))) return;
  notify('This repository has no Java files, and Foreshock reads only Java. Name another with --repo.');
}

export async function netChange(repository: Repository, from: string, to: string): Promise<Selected> {
  const base = await repository.mergeBase(from, to);
  if (base) return { kind: 'net', base, after: to, target: from, subject: null };
  const pair = `${shortHash(from)} and ${shortHash(to)}`;
  if ((await repository.shallowCommits()).size > 0) {
    throw new UserError('shallow-clone', `This clone is shallow and lacks the common ancestor of ${pair}.`, DEEPEN);
  }
  throw new UserError('no-merge-base', `${pair} have no common ancestor.`, 'Name two revisions of the same history.');
}

function oneCommit(commit: Commit): Selected {
  return { kind: 'commit', base: commit.parents[0] ?? null, after: commit.id, subject: subjectLine(commit) };
}
