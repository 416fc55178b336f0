// Which breaks of API a maintainer would want to be warned of. The others are only stated.
import type { Break } from '../api/types.ts';
import { moduleOf, readBuild } from '../builds/build.ts';
import { inFolder } from '../builds/paths.ts';
import type { Repository } from '../git/repository.ts';
import { parseVersion } from '../git/tag-names.ts';
import type { Ref } from '../git/types.ts';
import { hasBody } from '../java/elements.ts';
import { settingsOf } from './beyond-java/settings/compare.ts';
import { announcesBreak, promisesBehaviour } from './effects/intent.ts';
import type { CheckInput } from './types.ts';

/** A first number above this is a year, and promises nothing. */
const HIGHEST_MAJOR = 1900;

export async function unexpectedBreaks(input: CheckInput, breaks: Break[], release: Ref | undefined): Promise<Break[]> {
  if (announcesBreak(input.messages)) return [];
  const rest = breaks.filter((each) => !isPlumbing(each) && !isTheFeature(input, each));
  const allowed = new Set<string>();
  for (const path of new Set(rest.map(({ path }) => path))) {
    if (release && (await isNextMajor(input, path, release))) allowed.add(path);
  }
  return rest.filter(({ path }) => !allowed.has(path));
}

/** A class that calls itself internal, or a member of an auto-configuration, of which users name only the class. */
function isPlumbing({ key }: Break): boolean {
  return /^[^#]*Internal[A-Z]|AutoConfiguration(\.[\w.]+)?#/.test(key);
}

/** A new abstract method that a feature or fix brings with its implementation. */
function isTheFeature({ model, messages }: CheckInput, { key, isNewAbstract }: Break): boolean {
  if (!isNewAbstract || !promisesBehaviour(messages)) return false;
  return model.elements.some(
    ({ before, after }) => !before && after?.kind === 'method' && hasBody(after) && key.includes(`#${after.name}(`),
  );
}

async function isNextMajor({ repository, model }: CheckInput, path: string, release: Ref): Promise<boolean> {
  const [major, minor] = parseVersion(release.name)?.numbers ?? [];
  if (major === undefined || minor === undefined || major > HIGHEST_MAJOR) return false;
  const version = await ownVersion(repository, model.diff.after, path);
  // A version that the release had too is a placeholder, which the release process replaces.
  return !!version?.startsWith(`${major + 1}.`) && version !== (await ownVersion(repository, release.commit, path));
}

/** The version that the build gives to the module around a path. */
async function ownVersion(repository: Repository, root: string, path: string): Promise<string | undefined> {
  const module = moduleOf(await readBuild(repository, root), path);
  if (!module) return undefined;
  const shared = module.tool === 'maven' ? ['pom.xml'] : ['gradle.properties', 'build.gradle', 'build.gradle.kts'];
  for (const file of [module.file, ...shared.map((name) => inFolder(module.root, name))]) {
    const blob = await repository.findBlob(root, file);
    const settings = blob ? await settingsOf(repository, { path: file, blob }) : null;
    const version = ['version', 'allprojects.version', 'subprojects.version', 'properties.revision']
      .map((key) => /^["']?(\d[^"']*)/.exec(settings?.get(key)?.value ?? '')?.[1])
      .find(Boolean);
    if (version) return version;
  }
  return undefined;
}
