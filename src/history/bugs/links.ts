import { closedBy, keysIn } from '../../trackers/keys.ts';
import type { Ancestry, History, IndexedCommit } from '../types.ts';

/** A longer branch is a feature or a release, whatever its pull request closes. */
const LONGEST_PULL_REQUEST = 20;
const ACCUSATION = /\b(?:introduced|caused|broken?|regress\w*|since)\b[^.]{0,60}?\b([0-9a-f]{7,64})\b/i;
const MERGED = /^Merge pull request (#\d+)/;

/** A reason to connect a commit with an issue or pull request, and when that reason arose. */
export interface Link {
  key: string;
  since: number;
}

/** The issues that a commit is for. Where the subject names one, those in the body are only cross-references. */
export function keysOfMessage(message: string): string[] {
  const subject = message.split('\n', 1)[0]!;
  if (subject.startsWith('Revert "')) return keysIn(message.slice(subject.length));
  const named = keysIn(subject.replace(/\(#\d+\)/g, ''));
  return [...new Set([...closedBy(message, ''), ...keysIn(named.length > 0 ? subject : message)])];
}

/** The pull request that brought each commit in, where a merge commit tells. */
export function pullRequests(history: History, ancestry: Ancestry): Map<string, Link> {
  const links = new Map<string, Link>();
  for (const { parents, message, committedAt } of ancestry.commits) {
    const key = parents.length === 2 ? MERGED.exec(message)?.[1] : undefined;
    if (!key) continue;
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

/** The ancestors that a fix's message blames, as in "regression from 1a2b3c4", or that it reverts. */
export function namedCauses(history: History, fix: IndexedCommit): string[] {
  const prefix = ACCUSATION.exec(fix.message)?.[1]?.toLowerCase();
  const accused = prefix
    ? history.commits.filter(({ id }) => id.startsWith(prefix) && id !== fix.id && history.isAncestor(id, fix.id))
    : [];
  return [...(fix.reverts ? [fix.reverts] : []), ...accused.map(({ id }) => id)];
}
