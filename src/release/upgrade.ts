import { PRIVATE_PACKAGE } from '../api/exports.ts';
import { inLibrary, readBuild } from '../builds/build.ts';
import { dependencyChanges, reachesUsers, requiredJdk } from '../builds/requirements.ts';
import type { Build } from '../builds/types.ts';
import { isJavaPath } from '../java/paths.ts';
import { quoted } from '../words.ts';
import { releaseBreaks } from './api.ts';
import { type Code, pathKinds, type Unit } from './code/code.ts';
import type { Shipment } from './code/shipment.ts';
import type { ReleaseContext } from './context.ts';
import type { Target } from './dataset/snapshot.ts';
import { stored } from './stored.ts';
import type { Release, Unchecked } from './types.ts';

interface Upgrade extends Pick<Release, 'api' | 'dependencies' | 'jdk' | 'changedFiles' | 'notAnalysed'> {
  addsApi: boolean;
  unchecked: Unchecked[];
}

/** Only the compiler needs it, whatever scope the build gives it. */
const LOMBOK = 'org.projectlombok:lombok';
/** Every class inherits these, so declaring one adds no API. */
const FROM_OBJECT = /^(toString|hashCode|equals|clone)$/;

/** What differs between the previous release's tree and this one's. */
export async function upgradeOf(
  context: ReleaseContext,
  { span, code, previousCode: before }: Target,
  shipment: Shipment,
): Promise<Upgrade> {
  const kindOf = pathKinds(context.config);
  const oldBlobs = new Set(before?.tree.map((file) => file.blob));
  const ranked = new Set(code.files.map((file) => file.path));
  const unscored = (path: string): boolean => code.unread.has(path) || kindOf(path) === 'source';
  const changed = code.tree.filter(
    ({ path, blob }) => !oldBlobs.has(blob) && (ranked.has(path) || unscored(path)) && shipment.ships(path),
  );
  const files = { changedFiles: changed.length, notAnalysed: changed.map((file) => file.path).filter(unscored) };
  if (!before) return { ...files, api: [], dependencies: [], jdk: null, addsApi: false, unchecked: [] };

  const { repository } = context.history;
  const [old, now] = await Promise.all([span.previous!, span.point].map(({ commit }) => readBuild(repository, commit)));
  const unread: [Unchecked['kind'], string | undefined][] = [
    ['api', files.notAnalysed.find(isJavaPath)],
    ['jdk', now!.unreadable[0] ?? old!.unreadable[0]],
    ['dependency', now!.unreadable[0] ?? old!.unreadable[0]],
  ];
  const breaks = () => releaseBreaks(repository, span, before, code);
  const inputs = [span.previous!.commit, span.point.commit, context.config.ignore, context.config.tests];
  return {
    ...files,
    ...requirementChanges(old!, now!),
    api: await stored(context.history, 'release-api-1', inputs, breaks),
    addsApi: addsApi(before, code, now!),
    unchecked: unread.flatMap(([kind, path]) => (path ? { kind, reason: `${quoted(path)} could not be read` } : [])),
  };
}

/** A method whose signature the project had already is taken for an override. */
function addsApi(before: Code, now: Code, build: Build): boolean {
  const nameOf = ({ key }: Unit): string => key.slice(key.indexOf('#') + 1);
  const known = new Set([...before.classes, ...before.methods].map(nameOf));
  const isPublic = (unit: Unit | null): boolean => !unit || (unit.visibility === 'public' && isPublic(unit.owner));
  return [...now.classes, ...now.methods].some(
    (unit) =>
      !known.has(nameOf(unit)) &&
      !unit.overrides &&
      !FROM_OBJECT.test(unit.name) &&
      isPublic(unit) &&
      !PRIVATE_PACKAGE.test(unit.file.packageName) &&
      inLibrary(build, unit.path),
  );
}

/** What the release's users get, or must bring, that differs. */
export function requirementChanges(before: Build, after: Build): Pick<Release, 'dependencies' | 'jdk'> {
  const dependencies = dependencyChanges(before, after).flatMap((change) => {
    const [was, is] = [change.oldScope ?? change.scope, change.scope].map(reachesUsers);
    const versions = { before: was ? change.before : null, after: is ? change.after : null };
    // A managed version that comes or goes says nothing about what is used.
    const unused = change.scope === 'managed' && !(versions.before && versions.after);
    return versions.before === versions.after || unused || change.name === LOMBOK
      ? []
      : { name: change.name, ...versions };
  });
  const [old, now] = [requiredJdk(before), requiredJdk(after)];
  return { dependencies, jdk: old && now && old !== now ? { name: 'JDK', before: `${old}`, after: `${now}` } : null };
}
