import { addTo } from '../../collections.ts';
import { pathMatcher } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';
import type { BugRecord } from '../../trackers/types.ts';
import type { Ancestry, History, IndexedCommit } from '../types.ts';
import { ChangelogReader, NO_CHANGELOG } from './changelog-reader.ts';
import { FixCache, type Label } from './fix-cache.ts';
import { namedCauses, pullRequests } from './links.ts';
import { rankSuspects } from './ranking.ts';
import { type StaleName, staleNames } from './stale-names.ts';
import { traceFix } from './trace.ts';
import type { Bugs, Fix } from './types.ts';
import { type KnownBugs, linksOf, readMessage, recordsAt, reportOf, verdictOn } from './verdict.ts';

/** Labels keep only the likeliest of the suspects that are not asserted. `originOf` lists them all. */
const KEPT_CANDIDATES = 2;

export interface BugOptions {
  /** From the tracker. Without any, messages and changelogs decide. */
  records?: readonly BugRecord[];
  /** Its ignored and test paths hold no bugs. */
  config?: Pick<Config, 'ignore' | 'tests'>;
}

/** Commits must have been indexed before they are asked about. */
export function openBugs(history: History, { records = [], config }: BugOptions = {}): Bugs {
  const ignore = [...(config?.ignore ?? []), ...(config?.tests ?? [])];
  const ignored = pathMatcher(ignore);
  let state: { epoch: string; cache: FixCache; changelogs: ChangelogReader } | undefined;
  function current(): NonNullable<typeof state> {
    if (state?.epoch !== history.epoch) {
      state = { epoch: history.epoch, cache: new FixCache(history, ignore), changelogs: new ChangelogReader(history) };
    }
    return state;
  }

  async function knownAtTime(tip: string, ancestry: Ancestry, time: number): Promise<KnownBugs> {
    const changelog = await current().changelogs.at(tip, ancestry);
    const linked = records.length > 0 || changelog.entries.size > 0;
    return {
      time,
      ...recordsAt(records, time),
      changelog,
      pullRequests: linked ? pullRequests(history, ancestry) : new Map(),
    };
  }

  async function trace(fix: IndexedCommit, reportedAt: number | null, stale: StaleName[] = []): Promise<Label> {
    const named = namedCauses(history, fix);
    const suspected = [...named.flat(), ...stale.map(({ commit }) => commit)];
    const { suspectFacts, ...identities } = await traceFix(history, fix.id, { ignored, reportedAt, named: suspected });
    return { ...identities, ...rankSuspects(suspectFacts, named, stale) };
  }

  async function labelOf(fix: IndexedCommit, reportedAt: number | null): Promise<Label> {
    const label = await trace(fix, reportedAt);
    return { ...label, candidates: label.candidates.slice(0, KEPT_CANDIDATES) };
  }

  async function fixesIn(commits: readonly IndexedCommit[], known: KnownBugs): Promise<Fix[]> {
    const { cache } = current();
    const fixes: Fix[] = [];
    for (const commit of commits) {
      const verdict = changesBehaviour(commit) && verdictOn(commit, cache.cues(commit), known);
      if (!verdict) continue;
      const reportedAt = verdict.bug?.reportedAt ?? null;
      const label = await cache.label(commit, reportedAt, () => labelOf(commit, reportedAt));
      fixes.push({ commit: commit.id, time: commit.committedAt, ...verdict, ...label, related: [] });
    }
    cache.save();
    return fixes.filter(({ files }) => files.length > 0);
  }

  return {
    async fixesAt(commit, among) {
      const ancestry = history.ancestry(commit);
      const known = await knownAtTime(commit, ancestry, history.commit(commit).committedAt);
      const commits = among ? ancestry.commits.filter(({ id }) => among.has(id)) : ancestry.commits;
      return relate(history, await fixesIn(commits, known));
    },
    async fixesBy(tips, time) {
      const ancestry = history.ancestry(...tips);
      const fixes = tips[0] ? await fixesIn(ancestry.commits, await knownAtTime(tips[0], ancestry, time)) : [];
      return relate(
        history,
        fixes.filter(({ knownAt }) => knownAt <= time),
      );
    },
    async originOf(fix) {
      const commit = history.commit(fix);
      const known = {
        time: Infinity,
        ...recordsAt(records, Infinity),
        changelog: NO_CHANGELOG,
        pullRequests: new Map(),
      };
      const links = linksOf(commit, readMessage(commit.message), known);
      const link =
        links.find(({ key }) => known.records.get(key)?.bug) ??
        // The number that a squash adds names its pull request, and no bug.
        links.find(({ key }) => !commit.message.includes(`(${key})`));
      const bug = link ? reportOf(link.key, known) : null;
      // The search reads sources and many old changes, which is too slow for labelling every fix of a history.
      const stale = await staleNames(history, commit, ignored);
      // Beside a change to Java, a name that is merely dropped is a part of that change.
      const telling = stale.filter(({ followed }) => followed || !changesBehaviour(commit));
      const { inducing, candidates } = await trace(commit, bug?.reportedAt ?? null, telling);
      return { bug, inducing, candidates };
    },
  };
}

function changesBehaviour({ parents, bot, reviewAdded, reviewDeleted }: IndexedCommit): boolean {
  return parents.length === 1 && !bot && reviewAdded + reviewDeleted > 0;
}

/** Connects cherry-picks, and the commits for one bug. */
function relate(history: History, fixes: Fix[]): Fix[] {
  const groups = new Map<string, string[]>();
  function groupsOf(fix: Fix): string[] {
    return [history.commit(fix.commit).patchId, fix.bug?.key].filter((name) => typeof name === 'string');
  }
  for (const fix of fixes) for (const name of groupsOf(fix)) addTo(groups, name, fix.commit);
  for (const fix of fixes) {
    fix.related = [...new Set(groupsOf(fix).flatMap((name) => groups.get(name)!))].filter((id) => id !== fix.commit);
  }
  return fixes;
}
