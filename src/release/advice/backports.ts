import { worthCiting } from '../../history/evidence/evidence.ts';
import type { Ancestry, History, IndexedCommit } from '../../history/types.ts';
import { subjectLine } from '../../words.ts';
import type { Shipment } from '../code/shipment.ts';
import type { ReleaseContext } from '../context.ts';
import { bugOf, defectsIn, isSevere } from '../dataset/defects.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import { DAY, TODAY, YEAR } from '../time.ts';
import type { Span } from '../timeline/span.ts';
import type { MissingBackport } from '../types.ts';

/** Main lines and maintenance lines. Work on other branches has not been accepted yet. */
const LINE = /(^|\/)(main|master|trunk|dev|develop)$|release|stable|maint|hotfix|support|\d[._](\d|x)/i;
const AUTOMATIC = /dependabot|renovate|@|(^|\/)tags\//;
const TAKES_BACK = /\b(revert|regression)/i;
const MAX_BRANCHES = 6;
/** A fix on top of the release, this long after it, is simply the next release's work. */
const STILL_CURRENT = 30 * DAY;

/** Fixes on today's branches whose asserted cause is in the release: severe ones, regressions, then the nearest in time. */
export async function missingBackports(
  { history, bugs }: ReleaseContext,
  { span, code }: ReleaseSnapshot,
  shipment: Shipment,
): Promise<MissingBackport[]> {
  const { point, ancestry } = span;
  const branches = await branchesBeside(history, span);
  const tips = branches.map(({ commit }) => commit);
  await history.index(tips);
  const lines = branches.map(({ name, commit }) => {
    const reach = history.ancestry(commit);
    return { name, reach, isPorted: portedTo(history, ancestry, reach) };
  });
  const files = new Set(code.files.filter(({ path }) => shipment.ships(path)).map((file) => file.id));
  const shippedAt = (await history.repository.commit(point.commit)).committedAt;
  const picked = new Set([...span.commits].map(({ patchId }) => patchId ?? ''));

  const missing = new Map<string, MissingBackport>();
  const isNew = (id: string): boolean =>
    span.previous !== null && (span.commits.has(history.commit(id)) || picked.has(history.commit(id).patchId!));
  // However doubtful its wording, a commit that takes back this release's work is a fix.
  const fixes = (await bugs.fixesBy([...tips, point.code], TODAY)).map((fix) =>
    TAKES_BACK.test(subjectLine(history.commit(fix.commit))) && fix.inducing.some(({ commit }) => isNew(commit))
      ? { ...fix, certainty: 1 }
      : fix,
  );
  const defects = defectsIn(history, ancestry, fixes);
  for (const { fix, cause } of defects.sort((a, b) => a.fix.time - b.fix.time)) {
    if (!cause || !fix.inducing.includes(cause) || !cause.files.some((file) => files.has(file))) continue;
    // A sweep, such as the upgrade of a linter, is nothing to cherry-pick.
    if (missing.has(bugOf(fix)) || !(isSevere(fix) || worthCiting(fix))) continue;
    if (fix.time > point.time + STILL_CURRENT && history.isAncestor(point.code, fix.commit)) continue;
    const line = lines.find(({ reach }) => reach.has(fix.commit))!;
    if (line.isPorted(history.commit(fix.commit))) continue;
    missing.set(bugOf(fix), {
      fix: fix.commit,
      bug: fix.bug?.key ?? null,
      subject: subjectLine(history.commit(fix.commit)),
      branch: line.name,
      cause: cause.commit,
      time: fix.time,
      severe: isSevere(fix),
      regression: isNew(cause.commit),
      later: fix.time > shippedAt,
    });
  }
  const distance = ({ time }: MissingBackport): number => Math.abs(time - point.time);
  const weight = ({ severe, regression }: MissingBackport): number => 2 * Number(severe) + Number(regression);
  return [...missing.values()].sort((a, b) => weight(b) - weight(a) || distance(a) - distance(b));
}

/** The default branch, the one named after the release's line, then the most recently active. */
async function branchesBeside(
  { repository }: History,
  { point, previous, ancestry }: Span,
): Promise<{ name: string; commit: string }[]> {
  const head = await repository.tryResolve('HEAD');
  const line = (point.tag ?? previous?.tag)?.version.numbers.slice(0, 2).join() ?? '';
  const isOwn = (name: string): number => Number(/\d+[._]\d+/.exec(name)?.[0].replace(/[._]/, ',') === line);
  return (await repository.branches())
    .filter(
      ({ name, commit }) => (commit === head || LINE.test(name)) && !AUTOMATIC.test(name) && !ancestry.has(commit),
    )
    .filter(({ committedAt }) => committedAt > point.time - YEAR)
    .sort(
      (a, b) =>
        Number(b.commit === head) - Number(a.commit === head) ||
        isOwn(b.name) - isOwn(a.name) ||
        b.committedAt - a.committedAt ||
        a.name.length - b.name.length,
    )
    .filter(({ commit }, place, all) => all.findIndex((other) => other.commit === commit) === place)
    .slice(0, MAX_BRANCHES);
}

/** Whether the release made another branch's change to production code itself. A port by hand has other tests and layout. */
function portedTo(history: History, release: Ancestry, branch: Ancestry): (fix: IndexedCommit) => boolean {
  function editOf({ id }: IndexedCommit): string | null {
    const sides = (['added', 'removed'] as const).map((side) =>
      history.repairs(id).flatMap(({ phrases }) => phrases[side]),
    );
    if (sides.flat().length === 0) return null;
    // The same small edit elsewhere is another change.
    const { elements } = history.touches(id);
    const places = elements
      .filter(({ behaviour, file }) => behaviour && file.kind === 'production')
      .map((each) => each.id);
    return [places, ...sides].map((numbers) => numbers.sort((a, b) => a - b).join()).join('/');
  }
  let own: Set<string | null> | undefined;
  return (fix) => {
    own ??= new Set(release.commits.filter(({ id, patchId }) => patchId && !branch.has(id)).map(editOf));
    const edit = editOf(fix);
    return edit !== null && own.has(edit);
  };
}
