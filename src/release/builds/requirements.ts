import type { Release, VersionChange } from '../types.ts';
import { gradle } from './gradle.ts';
import { maven } from './maven.ts';
import type { BuildReader, Requirements } from './types.ts';

const READERS: BuildReader[] = [maven, gradle];

/** Builds under these folders make nothing that users depend on. */
const NOT_SHIPPED = /(^|\/)(src|buildSrc|examples?|samples?|([\w-]+-)?(tests?|its?|benchmarks?))\//;

export function isBuildFile(path: string): boolean {
  return READERS.some((reader) => reader.files.test(path)) && !NOT_SHIPPED.test(path);
}

/** Compares the build files, by path, of two releases. */
export function requirementChanges(
  before: Map<string, string>,
  after: Map<string, string>,
): Pick<Release, 'dependencies' | 'jdk'> {
  const [old, now] = [requirements(before), requirements(after)];
  const [oldVersions, versions] = [versionsByName(old), versionsByName(now)];
  const dependencies = [...new Set([...oldVersions.keys(), ...versions.keys()])]
    .sort()
    .map((name) => ({ name, before: oldVersions.get(name) ?? null, after: versions.get(name) ?? null }))
    .filter((change) => change.before !== change.after)
    .sort((a, b) => Number(isMajor(b)) - Number(isMajor(a)));
  const jdk = { name: 'JDK', before: minimumJdk(old), after: minimumJdk(now) };
  return { dependencies, jdk: jdk.before && jdk.after && jdk.before !== jdk.after ? jdk : null };
}

function requirements(files: Map<string, string>): Requirements {
  const shallowestFirst = [...files].sort(([a], [b]) => a.split('/').length - b.split('/').length);
  const all = READERS.map((reader) =>
    reader.read(new Map(shallowestFirst.filter(([path]) => reader.files.test(path)))),
  );
  return { dependencies: all.flatMap((each) => each.dependencies), jdks: all.flatMap((each) => each.jdks) };
}

function versionsByName({ dependencies }: Requirements): Map<string, string> {
  const versions = new Map<string, Set<string>>();
  for (const [name, version] of dependencies) versions.set(name, (versions.get(name) ?? new Set()).add(version));
  return new Map([...versions].map(([name, all]) => [name, [...all].sort().join(', ')]));
}

/** The root build's level: a module with its own is an option, such as an integration that needs a newer Java. */
function minimumJdk({ jdks }: Requirements): string | null {
  return jdks.map((level) => /^(?:1\.)?(\d+)$/.exec(level)?.[1]).find(Boolean) ?? null;
}

function isMajor({ before, after }: VersionChange): boolean {
  return before !== null && after !== null && before.split('.')[0] !== after.split('.')[0];
}
