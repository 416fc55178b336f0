import { subjectLine } from '../../words.ts';
import type { ReleaseContext } from '../context.ts';
import { bugOf, defectsIn, isSevere } from '../dataset/defects.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { DAY, TODAY, YEAR } from '../time.ts';
import type { MissingBackport } from '../types.ts';

/** Main lines and maintenance lines. Work on other branches has not been accepted yet. */
const LINE = /(^|\/)(main|master|trunk|dev|develop)$|release|stable|maint|hotfix|support|\d[._](\d|x)/i;
const AUTOMATIC = /dependabot|renovate|@|(^|\/)tags\//;
const MAX_BRANCHES = 6;
/** A fix on top of the release, this long after it, is simply the next release's work. */
const STILL_CURRENT = 30 * DAY;

/** Fixes on today's branches whose asserted cause is in the release, severe ones first and then those nearest to it in time. */
export async function missingBackports(
  { history, bugs }: ReleaseContext,
  { span, code }: ReleaseSnapshot,
): Promise<MissingBackport[]> {
  const { point, ancestry } = span;
  const head = await history.repository.tryResolve('HEAD');
  const branches = (await history.repository.branches())
    .filter(
      ({ name, commit }) => (commit === head || LINE.test(name)) && !AUTOMATIC.test(name) && !ancestry.has(commit),
    )
    .filter(({ committedAt }) => committedAt > point.time - YEAR)
    .sort(
      (a, b) =>
        Number(b.commit === head) - Number(a.commit === head) ||
        b.committedAt - a.committedAt ||
        a.name.length - b.name.length,
    )
    .filter(({ commit }, place, all) => all.findIndex((other) => other.commit === commit) === place)
    .slice(0, MAX_BRANCHES);
  const tips = branches.map(({ commit }) => commit);
  await history.index(tips);
  const lines = branches.map(({ name, commit }) => ({ name, reach: history.ancestry(commit) }));
  const files = new Set(code.files.map((file) => file.id));

  const missing = new Map<string, MissingBackport>();
  const defects = defectsIn(history, ancestry, await bugs.fixesBy([...tips, point.code], TODAY));
  for (const { fix, cause } of defects.sort((a, b) => a.fix.time - b.fix.time)) {
    if (!cause || !fix.inducing.includes(cause) || !cause.files.some((file) => files.has(file))) continue;
    if (
      missing.has(bugOf(fix)) ||
      (fix.time > point.time + STILL_CURRENT && history.isAncestor(point.code, fix.commit))
    )
      continue;
    missing.set(bugOf(fix), {
      fix: fix.commit,
      bug: fix.bug?.key ?? null,
      subject: subjectLine(history.commit(fix.commit)),
      branch: lines.find(({ reach }) => reach.has(fix.commit))!.name,
      cause: cause.commit,
      time: fix.time,
      severe: isSevere(fix),
    });
  }
  const distance = ({ time }: MissingBackport): number => Math.abs(time - point.time);
  return [...missing.values()].sort((a, b) => Number(b.severe) - Number(a.severe) || distance(a) - distance(b));
}
