import { closedBy, keysIn } from '../../trackers/keys.ts';
import type { Ancestry, History, IndexedCommit } from '../types.ts';
import { accusedIn, hashIn, withoutAccused } from './accusations.ts';

/** A longer branch is a feature or a release, whatever its pull request closes. */
export const LONGEST_PULL_REQUEST = 20;
const MOST_BLAMED = 3;
export const MERGED = /^Merge pull request (#\d+)/;

/** A reason to connect a commit with an issue or pull request, and when that reason arose. */
export interface Link {
  key: string;
  since: number;
}

/** The issues that a commit is for. Where the subject names one, those in the body are only cross-references. */
export function keysOfMessage(whole: string): string[] {
  const message = withoutAccused(whole);
  const subject = message.split('\n', 1)[0]!;
  if (subject.startsWith('Revert "')) return keysIn(message.slice(subject.length));
  const named = keysIn(subject.replace(/\(#\d+\)/g, ''));
  return [...new Set([...closedBy(message, ''), ...keysIn(named.length > 0 ? subject : message)])];
}

/** The pull request that brought each commit in, where a merge commit tells. `only` limits that to one. */
export function pullRequests(history: History, ancestry: Ancestry, only?: string): Map<string, Link> {
  const links = new Map<string, Link>();
  for (const { parents, message, committedAt } of ancestry.commits) {
    const key = parents.length === 2 ? MERGED.exec(message)?.[1] : undefined;
    if (!key || (only && key !== only)) continue;
    const branch: string[] = [];
    let id = parents[1];
    while (id && branch.length <= LONGEST_PULL_REQUEST && !history.isAncestor(id, parents[0]!)) {
      branch.push(id);
      id = history.commit(id).parents[0];
    }
    if (branch.length > LONGEST_PULL_REQUEST) continue;
    for (const commit of branch) if (!links.has(commit)) links.set(commit, { key, since: committedAt });
  }
  return links;
}

/**
 * The ancestors that a fix's message reverts or blames, as in "regression from 1a2b3c4" or "caused by #12". Each list
 * holds one cause: a pull request can have many commits.
 */
export function namedCauses(history: History, fix: IndexedCommit): string[][] {
  const references = accusedIn(fix.message);
  const accused = references
    .flatMap((reference) => hashIn(reference) ?? [])
    .slice(0, MOST_BLAMED)
    .flatMap((prefix) => history.commits.filter(({ id }) => id.startsWith(prefix)))
    .filter(({ id }) => id !== fix.id && history.isAncestor(id, fix.id));
  const hashes = new Set([...(fix.reverts ? [fix.reverts] : []), ...accused.map(({ id }) => id)]);
  if (hashes.size > 0) return [...hashes].map((id) => [id]);
  return references
    .filter((reference) => !hashIn(reference))
    .slice(0, MOST_BLAMED)
    .map((reference) => commitsFor(history, fix, reference))
    .filter((commits) => commits.length > 0);
}

/** The newest changes of behaviour before a fix that were made for an issue, or came with a pull request. */
function commitsFor(history: History, fix: IndexedCommit, reference: string): string[] {
  const key = keysIn(reference.replace(/^http.*\//i, '#'))[0];
  if (!key) return [];
  const ancestry = history.ancestry(fix.id);
  const merged = pullRequests(history, ancestry, key);
  const number = /\d+$/.exec(key)![0];
  const commits = ancestry.commits.filter(
    (commit) =>
      commit.id !== fix.id &&
      commit.reviewAdded + commit.reviewDeleted > 0 &&
      (merged.has(commit.id) || (commit.message.includes(number) && keysOfMessage(commit.message).includes(key))),
  );
  // An address may be another repository's, so its number alone proves nothing.
  const fixed = new Set(history.touches(fix.id).files.map(({ id }) => id));
  return commits
    .map(({ id }) => id)
    .filter((id) => !reference.includes('/') || history.touches(id).files.some((file) => fixed.has(file.id)))
    .slice(-LONGEST_PULL_REQUEST);
}
