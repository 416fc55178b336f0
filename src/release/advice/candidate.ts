import { readBuild } from '../../builds/build.ts';
import { pathMatcher } from '../../config/paths.ts';
import { pathKinds, titleOf } from '../code/code.ts';
import type { Shipment } from '../code/shipment.ts';
import type { ReleaseContext } from '../context.ts';
import type { ReleaseSnapshot } from '../dataset/snapshot.ts';
import type { Profile } from '../features/profiles.ts';
import { spanOf } from '../timeline/span.ts';
import type { Point } from '../timeline/timeline.ts';
import type { SinceCandidate } from '../types.ts';
import { requirementChanges } from '../upgrade.ts';
import { riskiest } from './commits.ts';

/** The data of tests, and the settings of git, editors and CI. */
const NOT_SHIPPED = /(^|\/)src\/test\/|^\.(?!mvn\/)/;

/** All that must be tested again since the last candidate. */
export async function sinceCandidate(
  { history, config }: ReleaseContext,
  target: ReleaseSnapshot,
  shipment: Shipment,
  candidate: Point,
): Promise<SinceCandidate> {
  const { repository } = history;
  const { point } = target.span;
  await history.index([candidate.code]);
  const { commits } = spanOf(history, point, candidate);
  const changed = (profiles: Profile[]): Profile[] =>
    profiles.filter(
      ({ unit, activity }) => activity.edits.some(({ commit }) => commits.has(commit)) && shipment.ships(unit.path),
    );
  const methods = changed(target.methods);
  const covered = new Set(methods.map(({ unit }) => unit.path));
  const harmless = new Set(target.files.map(({ unit }) => unit.path));
  for (const { unit } of changed(target.files)) harmless.delete(unit.path);
  const [kindOf, ignored] = [pathKinds(config), pathMatcher(config.ignore)];
  const files = (await repository.changedFiles(candidate.commit, point.commit))
    .map(({ before, after }) => (after ?? before)!.path)
    .filter((path) => !covered.has(path) && !harmless.has(path) && !ignored(path) && !NOT_SHIPPED.test(path))
    .filter((path) => !['test', 'documentation'].includes(kindOf(path)) && shipment.ships(path));
  const [old, now] = await Promise.all([candidate, point].map(({ commit }) => readBuild(repository, commit)));
  return {
    tag: candidate.name,
    commits: riskiest(target, shipment, commits),
    methods: methods.map(({ unit }) => titleOf(unit)),
    ...requirementChanges(old!, now!),
    files,
  };
}
